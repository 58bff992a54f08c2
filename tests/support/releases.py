"""What each release promised and stored, as its own code recorded it. Never regenerate that."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "releases"
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/jobs.json"))


def recorded(release, name):
    return json.loads((FOLDER / release / f"{name}.json").read_text(encoding="utf-8"))
