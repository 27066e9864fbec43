"""Short content hashes, which name cached files and key saved settings."""

import hashlib
import json
from pathlib import Path


def compute_digest(value: object) -> str:
    """Return a short hash of the JSON form of `value`."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def compute_file_digest(path: Path) -> str:
    """Return a short hash of the bytes at `path`."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]
