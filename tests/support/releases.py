"""What each release promised, as its own code recorded it. Never regenerate those files."""

import json
from functools import cache
from pathlib import Path

import yaml

FOLDER = Path(__file__).parents[1] / "releases"
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/openapi.yaml"))


def contract_path(release):
    return FOLDER / release / "openapi.yaml"


@cache
def read_document(path):
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def contract(release):
    return read_document(contract_path(release))


def recorded(release, name):
    return json.loads((FOLDER / release / f"{name}.json").read_text(encoding="utf-8"))
