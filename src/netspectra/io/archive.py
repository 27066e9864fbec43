"""Move stale files aside instead of deleting them."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path


def archive_files(root: Path, paths: Iterable[Path]) -> None:
    """Move `paths` to `<root>/archive/<UTC time>/`, and remove the directories that this leaves empty."""
    destination = root / "archive" / datetime.now(UTC).strftime("%Y%m%dT%H%M%S.%fZ")
    for path in paths:
        relative = path.relative_to(root)
        (destination / relative).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, destination / relative)
        with suppress(OSError):  # rmdir refuses a directory that is not empty
            for parent in relative.parents[:-1]:
                (root / parent).rmdir()
