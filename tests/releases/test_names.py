"""Python's names, keywords and attributes, the commands, their options and the settings stay."""

import re

import pytest

from tests.support.public_names import public_names
from tests.support.releases import RELEASES, recorded


def is_lost(name, today):
    """A function may come to require fewer keywords, but no other one."""
    if not name.startswith("requires("):
        return name not in today
    return not any(each.startswith("requires(") and words(each) <= words(name) for each in today)


def words(name):
    return set(re.findall(r"\w+", name))


@pytest.mark.parametrize("release", RELEASES[1:])  # the first had no library, and no such record
def test_no_public_name_is_lost(release):
    today = public_names()
    lost = {
        owner: missing
        for owner, names in recorded(release, "names").items()
        if (missing := [name for name in names.split() if is_lost(name, today.get(owner, ()))])
    }
    assert lost == {}
