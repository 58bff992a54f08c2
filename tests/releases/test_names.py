"""Release 1.2's routes, fields, keys, functions, options and settings stay, but for the breaks."""

import re
from fnmatch import fnmatchcase

from tests.support.public_names import public_names
from tests.support.releases import recorded

# Patterns for an owner and a name. CHANGELOG.md has each break, with its upgrade step.
BREAKS = [
    ("*replay*", "*"),
    ("dreidel[-_]odds", "replay"),
    ("*odds*", "include*[='\"]margins*"),
    ("*jobs*", "include*=margins"),
    # These took `include` only for what is now always given.
    ("*luck*", "*include*"),
    ("*advice*", "*include*"),
    ("*presets*", "*include*"),
    # Events are a union by kind, in which a kind's own keys are required.
    ("POST /v1/live body.events*", "*:null"),
]


def is_kept(name, today):
    """A range may grow, and a request may come to require less."""
    if name.startswith("requires("):
        return any(each.startswith("requires(") and words(each) <= words(name) for each in today)
    if bound := re.fullmatch("(.*[≥≤])(.*)", name):
        key, old = bound[1], float(bound[2])
        limits = [float(each.removeprefix(key)) for each in today if each.startswith(key)]
        return all(new <= old if key.endswith("≥") else new >= old for new in limits)
    return name in today


def words(name):
    return set(re.findall(r"\w+", name))


def test_what_is_lost_is_just_the_listed_breaks():
    today = public_names()
    lost = {
        (owner, name)
        for owners, names in recorded("1.2", "names").items()
        for owner in owners.split(" | ")
        for name in names.split()
        if not is_kept(name, today.get(owner, ()))
    }
    broken = {
        patterns: {each for each in lost if all(map(fnmatchcase, each, patterns))}
        for patterns in BREAKS
    }
    assert sorted(lost.difference(*broken.values())) == []
    assert [patterns for patterns, found in broken.items() if not found] == []
