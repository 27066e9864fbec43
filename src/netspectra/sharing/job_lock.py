"""Exclude a second attempt at a job, such as one that outlived its Snakemake process."""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from netspectra.sharing.permissions import share_files

log = logging.getLogger(__name__)


@contextmanager
def lock_job(cache: Path, directory: Path) -> Iterator[None]:
    """Lock a job's `directory` in `cache`, and remove the temporary files of killed attempts."""
    directory.mkdir(parents=True, exist_ok=True)
    with (path := Path(f"{directory}.lock")).open("a") as file:
        share_files(cache, path)
        with suppress(OSError):  # some parallel file systems have no locks
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                log.warning("waiting for another process that is writing to %s", directory)
                fcntl.flock(file, fcntl.LOCK_EX)
        for leftover in directory.glob(".*"):
            leftover.unlink(missing_ok=True)
        yield
