"""Give the group access to new files in a cache whose owner has set it up as shared.

The umask stays as it is, since it would also apply to the study directory and to compiled code.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from netspectra.errors import UserError

SHARED_BITS = stat.S_ISGID | stat.S_IWGRP


def is_shared(cache: Path) -> bool:
    """Return whether `cache` is a setgid, group-writable directory."""
    return cache.is_dir() and cache.stat().st_mode & SHARED_BITS == SHARED_BITS


def create_directory(cache: Path, directory: Path) -> None:
    """Create `directory` in `cache`, writable by the group if that is shared. Raise UserError if denied."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except PermissionError as error:
        raise _make_permission_error(cache, Path(error.filename).parent) from None
    if is_shared(cache):
        for path in directory, *directory.parents[: len(directory.relative_to(cache).parts) - 1]:
            _add_group_access(path)
    if not os.access(directory, os.W_OK | os.X_OK):
        raise _make_permission_error(cache, directory)


def share_files(cache: Path, path: Path) -> None:
    """If `cache` is shared, give its group access to this user's files at and under `path`."""
    if is_shared(cache):
        for each in path, *path.rglob("*"):
            _add_group_access(each)


@contextmanager
def relax_umask(cache: Path) -> Iterator[None]:
    """If `cache` is shared, create files with group access, which then survives a SIGKILL."""
    previous = os.umask(0o077)
    os.umask(previous & ~stat.S_IRWXG if is_shared(cache) else previous)
    try:
        yield
    finally:
        os.umask(previous)


def _add_group_access(path: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):  # removed since it was listed, or another user's
        status = path.lstat()
        bits = stat.S_IRWXG if stat.S_ISDIR(status.st_mode) else stat.S_IRGRP | stat.S_IWGRP
        if status.st_uid == os.getuid() and status.st_mode & bits != bits and not path.is_symlink():
            path.chmod(stat.S_IMODE(status.st_mode) | bits)


def _make_permission_error(cache: Path, directory: Path) -> UserError:
    return UserError(
        f"cannot write to {directory}. Set site.cache to another directory, or ask its owner to share it: "
        f"chgrp -R GROUP {cache} && chmod -R g+rwX {cache} && find {cache} -type d -exec chmod g+s {{}} +"
    )
