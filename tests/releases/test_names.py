"""Python's names, keywords and attributes, the commands, their options and the settings stay."""

import pytest

from tests.support.public_names import public_names
from tests.support.releases import RELEASES, recorded


@pytest.mark.parametrize("release", RELEASES[1:])  # the first had no library, and no such record
def test_no_public_name_is_lost(release):
    today = public_names()
    lost = {
        owner: missing
        for owner, names in recorded(release, "names").items()
        if (missing := set(names.split()) - set(today.get(owner, ())))
    }
    assert lost == {}
