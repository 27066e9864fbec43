"""The cache's list of the runs that use it, whose study directories may be private or on other hosts."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from netspectra.digests import compute_digest
from netspectra.sharing.records import load_records, save_record

RUNS = "runs"


@dataclass(frozen=True)
class KeptRun:
    """What the latest plan of a run needs, as paths relative to the cache."""

    directory: str
    """The absolute path of `outputs/<name>`."""
    user: str
    needs: list[str]
    """Its artifacts, jobs, datasets and other entries."""
    named_paths: list[str]
    """The files and directories in the cache that its config names."""

    def is_deleted(self) -> bool:
        """Return whether `outputs/` lacks the run. A missing `outputs/` may only be moved or unmounted."""
        with suppress(OSError):
            return Path(self.directory).name not in (
                path.name for path in Path(self.directory).parent.iterdir()
            )
        return False


def register_run(cache: Path, run: KeptRun) -> None:
    """Add `run` to the list in `cache`, or replace its entry."""
    save_record(cache, cache / RUNS / f"{compute_digest([run.user, run.directory])}.json", asdict(run))


def load_runs(cache: Path) -> dict[Path, KeptRun]:
    """Return the registered runs, by the path of their records."""
    return {path: KeptRun(**record) for path, record in load_records(cache / RUNS)}


def find_named_paths(cache: Path, config: Any, study_directory: Path) -> list[str]:
    """Return the paths inside `cache` that the strings in `config` name, relative to `cache`."""
    root, paths = cache.resolve(), set()
    for text in set(_list_strings(config)):
        with suppress(ValueError, OSError, RuntimeError):  # not a path, or outside the cache
            path = study_directory / Path(os.path.expandvars(text)).expanduser()
            if path.exists():
                paths.add(str(path.resolve().relative_to(root)))
    return sorted(paths - {"."})


def _list_strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from {value, *value.split()}  # a method's command has several words
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _list_strings(each)
