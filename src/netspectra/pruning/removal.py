"""Remove the files that no run needs, while runs may start at any time."""

import logging
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from netspectra.pruning.inventory import MIRROR, CacheFile, get_origin_path, is_replaceable, list_files
from netspectra.pruning.retention import Retention, find_retention
from netspectra.sharing.claims import HEARTBEAT_SECONDS, Access, Claim
from netspectra.sharing.kept_runs import load_runs
from netspectra.workflow.plan import MANIFEST

log = logging.getLogger(__name__)


class Pruner:
    """Reads `cache` without changing it, until `remove_files` is called.

    Parameters
    ----------
    cache
        The cache directory.
    forgotten
        The absolute directories of runs that no longer count as kept.
    """

    def __init__(self, cache: Path, forgotten: Collection[str] = ()) -> None:
        self.cache, self._forgotten = cache.resolve(), forgotten
        self._claim = Claim(self.cache, "netspectra cache --prune")
        self.files, self.retention = list(list_files(self.cache)), self._find_retention()
        unneeded = self.retention.list_unneeded(self.files)
        self.unneeded = [file for file in unneeded if is_replaceable(self.cache, file)]

    def remove_files(self) -> list[CacheFile]:
        """Remove those of `unneeded` that still are, and the records of dropped runs. Return the former."""
        access, removed = Access(frozenset(str(file.entry) for file in self.unneeded)), []
        try:
            self._claim.publish(access)
            renewed = time.monotonic()
            # A run that has started since the listing is found now. A later one waits for the claim.
            files = self._find_retention().list_unneeded(self.unneeded)
            for file in sorted(files, key=lambda file: not file.path.endswith(MANIFEST)):
                if self._remove_file(file):
                    removed.append(file)
                if time.monotonic() - renewed > HEARTBEAT_SECONDS:
                    self._claim.publish(access)
                    renewed = time.monotonic()
            # A renamed run has no record, and is found only through that of its study's dropped run.
            studies = {Path(run.directory).parents[1] for run in self.retention.runs if not run.user}
            for path, run in load_runs(self.cache).items():
                is_dropped = run.directory in self._forgotten or run.is_deleted()
                if is_dropped and Path(run.directory).parents[1] not in studies:
                    path.unlink(missing_ok=True)
            self._claim.remove_expired()
        finally:
            self._claim.withdraw()
        return removed

    def _find_retention(self) -> Retention:
        return find_retention(self.cache, self._claim, self._forgotten)

    def _remove_file(self, file: CacheFile) -> bool:
        paths = [self.cache / file.path]
        paths += [get_origin_path(self.cache, file.path)] * (file.category == MIRROR)
        for path in paths:
            try:
                path.unlink(missing_ok=True)
            except PermissionError:
                log.warning("no permission to remove %s", path)
                return False
            with suppress(OSError):  # at the first that is not empty
                for parent in path.relative_to(self.cache).parents[:-1]:
                    (self.cache / parent).rmdir()
        return True
