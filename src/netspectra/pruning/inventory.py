"""List a cache's files, and recognise those that the pipeline wrote."""

import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from netspectra.data.file_sources import STATE_DIRECTORY
from netspectra.digests import compute_file_digest
from netspectra.errors import UserError
from netspectra.sharing.claims import CLAIMS
from netspectra.sharing.kept_runs import RUNS
from netspectra.store import load_json
from netspectra.workflow.plan import MANIFEST, OUTPUTS, RESUME
from netspectra.workflow.stage import COSTS

MIRROR, OLD_RELEASE, UPLOADS, RECORDS, FOREIGN = (
    "mirror",
    "release 0.1",
    "uploads",
    "run records",
    "other files",
)
"""Categories, besides the stages."""

_DIGEST, _SEEDS = "[0-9a-f]{12}", r"\d+(?:_\d+)*(?:-\d+)?"
_ARTIFACT, _TEMPORARY = f"[^/]*-{_DIGEST}", r"(?:\.[0-9a-f]{8}\.)*"
_OLD_STAGES = (
    "download|graph|component|visible|split|features|pretrain|curves|tune|embed|train|predict|score|exhibit"
)
_OLD_FILES = (
    r"(?:graph|arrays|answers)\.npz|(?:cost|result|metrics|settings|exhibit)\.json"
    r"|curves\.png|model\.safetensors"
)
_EXPLORER = r"explorer(?:-\d+)?"


def _list_patterns() -> Iterator[tuple[str, str]]:
    """Yield each category with a pattern of paths. Its group, if it has one, is the removable entry."""
    for stage, outputs in OUTPUTS.items():
        names = "|".join(map(re.escape, [*outputs, MANIFEST, COSTS]))
        yield stage, rf"({stage}/{_ARTIFACT}/{_SEEDS})(?:/{_TEMPORARY}(?:{names})|\.(?:log|tsv|failed|lock))"
    yield "pretrain", f"(pretrain/{_ARTIFACT})/{_TEMPORARY}{re.escape(RESUME)}"
    yield "trials", rf"(trials/{_ARTIFACT})/{_TEMPORARY}\d+\.json"
    yield "isolated_nodes", "isolated_nodes/.+"  # planning reads them, and a plan does not list them
    old_files = (
        rf"(?:\d+|\.partial-\d+-\w+/output)/{_TEMPORARY}(?:{_OLD_FILES})|{_SEEDS}\.(?:done|log|failed)"
    )
    yield OLD_RELEASE, f"((?:{_OLD_STAGES})/{_ARTIFACT})/(?:{old_files})"
    yield (
        MIRROR,
        rf"(mirror/[^/]+)/{re.escape(STATE_DIRECTORY)}/.+/parts/{_TEMPORARY}{_DIGEST}\.(?:part|json)",
    )
    kinds = "graphs|samples|layouts|statistics|predictions"
    yield "explorer", rf"({_EXPLORER}/(?:{kinds}))/(?:[^/]*-)?{_TEMPORARY}{_DIGEST}\.npz"
    yield UPLOADS, f"{_EXPLORER}/uploads/.+"  # possibly the only copy, which any config may name
    yield "timings", "timings/.+"  # later runs' time requests are learned from them
    yield RECORDS, f"(?:{RUNS}|{CLAIMS})/[^/]+"


_PATTERNS = [(category, re.compile(pattern)) for category, pattern in _list_patterns()]


@dataclass(frozen=True)
class CacheFile:
    """A file in a cache."""

    path: str
    """Relative to the cache."""
    byte_count: int
    category: str
    entry: str | None = None
    """The job, artifact or dataset with which it may be removed. None if it is never removed."""


def list_files(cache: Path) -> Iterator[CacheFile]:
    """Yield every file under `cache`. Symbolic links are not followed."""
    old_artifacts = set()
    for directory, _, names in cache.walk():
        if any(name.endswith(".done") for name in names):
            old_artifacts.add(directory)
        is_old = not old_artifacts.isdisjoint([directory, directory.parent])
        for name in names:
            with suppress(FileNotFoundError, PermissionError):  # a running job's temporary file
                status, path = (directory / name).lstat(), str((directory / name).relative_to(cache))
                category, entry = _classify(cache, path) if stat.S_ISREG(status.st_mode) else (FOREIGN, None)
                if is_old and entry:  # both releases have files such as graph/<artifact>/0/graph.npz
                    category, entry = OLD_RELEASE, "/".join(Path(path).parts[:2])
                yield CacheFile(path, status.st_size, category, entry)


def is_replaceable(cache: Path, file: CacheFile) -> bool:
    """Return False for a dataset's file that the user replaced or copied here, or that has no URL."""
    if file.category != MIRROR or STATE_DIRECTORY in Path(file.path).parts:
        return True
    with suppress(OSError, ValueError, KeyError, UserError):
        origin, path = load_json(get_origin_path(cache, file.path)), (cache / file.path).resolve()
        if origin["has_urls"] and origin["path"] == str(path):  # a copied mirror has its records too
            return bool(origin["content"] == compute_file_digest(path))
    return False


def get_origin_path(cache: Path, path: str) -> Path:
    """Return the record that a download keeps of the file at `path`, which is `mirror/<dataset>/<name>`."""
    parts = Path(path).parts
    return Path(cache, *parts[:2], STATE_DIRECTORY, *parts[2:], "origin.json")


def _classify(cache: Path, path: str) -> tuple[str, str | None]:
    for category, pattern in _PATTERNS:
        if match := pattern.fullmatch(path):
            return category, match[1] if pattern.groups else None
    if (parts := Path(path).parts)[0] != MIRROR:
        return FOREIGN, None
    # A file without an origin was copied here by the user, or by release 0.1.
    return MIRROR, "/".join(parts[:2]) if get_origin_path(cache, path).exists() else None
