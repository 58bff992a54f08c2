"""Names for this release of the code."""

import hashlib
from importlib.metadata import version
from pathlib import Path

VERSION = version("dreidel-odds")


def source_digest(*patterns: str) -> str:
    """A short hash of the package's files that match the glob patterns."""
    digest = hashlib.sha256()
    for pattern in patterns:
        for path in sorted(Path(__file__).parents[1].glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
