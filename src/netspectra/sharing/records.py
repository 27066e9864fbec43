"""The JSON files through which the processes that use a cache know of each other."""

import getpass
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from netspectra.errors import UserError
from netspectra.sharing.permissions import create_directory, share_files
from netspectra.store import FORMAT_VERSION, load_json, write_atomically


def save_record(cache: Path, path: Path, content: Mapping[str, Any]) -> None:
    """Write `content` to `path` in `cache`. The group of a shared cache can read it once it exists."""
    create_directory(cache, path.parent)
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(json.dumps({"format": FORMAT_VERSION, **content}), encoding="utf-8")
        share_files(cache, temporary_path)


def load_records(directory: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yield each record's path and content. Raise UserError for one that is unreadable."""
    try:
        # Unlike glob, iterdir does not hide a PermissionError.
        paths = sorted(path for path in directory.iterdir() if path.match("[!.]*.json"))
    except FileNotFoundError:
        return
    for path in paths:
        try:
            yield path, load_json(path)
        except FileNotFoundError:  # removed since it was listed
            continue
        except (OSError, ValueError) as error:
            raise UserError(f"cannot read {path} ({error}). Delete it if its run has ended.") from None


def get_user_name() -> str:
    """Return the login name, or the uid where it has none, as in some containers."""
    try:
        return getpass.getuser()
    except OSError:
        return str(os.getuid())
