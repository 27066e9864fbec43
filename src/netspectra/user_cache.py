"""Replace `~/.cache` where it is not writable. numba, Snakemake and the leaderboard page all write there."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

VARIABLE = "XDG_CACHE_HOME"


def ensure_user_cache() -> None:
    """Set XDG_CACHE_HOME to a private temporary directory, unless the user's cache directory is writable."""
    directory = Path(os.environ.get(VARIABLE) or os.path.expanduser("~/.cache"))  # noqa: PTH111 (it may raise)
    name = f"netspectra-cache-{os.getuid()}"
    # A cluster job inherits the replacement, and must check the directory of that name on its own node.
    if directory.name == name or not _is_writable(directory):
        with suppress(OSError):  # no temporary directory either
            os.environ[VARIABLE] = _create_private_directory(Path(tempfile.gettempdir(), name))


def _is_writable(directory: Path) -> bool:
    """Return whether `directory` is writable, or could be created."""
    existing = next((path for path in (directory, *directory.parents) if os.access(path, os.F_OK)), directory)
    return directory.is_absolute() and existing.is_dir() and os.access(existing, os.W_OK | os.X_OK)


def _create_private_directory(directory: Path) -> str:
    """numba executes what it has cached, so a directory that another user controls is not used."""
    with suppress(FileExistsError):
        directory.mkdir(mode=0o700)
    status = directory.lstat()
    if stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o022:
        return str(directory)
    return tempfile.mkdtemp(prefix="netspectra-")
