"""Fetch a dataset's files from a mirror or their URLs, and validate them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from netspectra.data.catalog import Dataset, DatasetFile, catalog
from netspectra.data.file_sources import SOURCE_ERRORS, STATE_DIRECTORY, FileSources, verify_file
from netspectra.data.load import load_dataset
from netspectra.errors import UserError

RETRY_SECONDS = 900.0
MAX_SMALL_EDGES, MAX_SMALL_BYTES = 250_000, 10_000_000
MIN_BYTES_PER_EDGE = 4

log = logging.getLogger(__name__)


def fetch(
    name: str,
    dataset: Dataset,
    directory: Path,
    mirror: Path | None = None,
    *,
    retry_seconds: float = RETRY_SECONDS,
    load_large_graphs: bool = True,
) -> None:
    r"""Copy or download each file of a dataset, trying its sources in order until one is valid.

    A valid file in `directory` is kept, and an interrupted download is resumed.

    Parameters
    ----------
    name
        The dataset's name, which is also its subdirectory in `mirror`.
    dataset
        The catalog entry.
    directory
        The destination. Each file is written atomically to `directory/<file>`.
    mirror
        A local directory. `mirror/<name>/<file>` is tried before the file's URLs.
    retry_seconds
        The limit on a file's total backoff after transient failures.
    load_large_graphs
        Files without a matching checksum are validated by loading the graph and checking its counts.
        If false, that check is left to `load_dataset` for a large graph.

    Raises
    ------
    UserError
        If every source of a file fails. The message lists each source and its error.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> loader = "netspectra.data.formats.edge_list:load"
    >>> dataset = Dataset(loader=loader, options={"edges": "edges.txt"}, files=[{"name": "edges.txt"}])
    >>> with TemporaryDirectory() as root:
    ...     mirror, directory = Path(root, "mirror"), Path(root, "data", "path")
    ...     (mirror / "path").mkdir(parents=True)
    ...     _ = (mirror / "path" / "edges.txt").write_text("0 1\n1 2")
    ...     fetch("path", dataset, directory, mirror)
    ...     load_dataset(dataset, directory).edges().tolist()
    [[0, 1], [1, 2]]
    """
    try:
        # This needs no lock, so it also works in a read-only directory.
        if not (files := [file for file in dataset.files if not _matches_checksum(file, directory)]):
            return
        is_builtin = _is_builtin(name, dataset)
        with _lock_directory(directory):
            pending = [FileSources(name, file, directory, mirror, is_builtin) for file in files]
            while pending := [sources for sources in pending if not sources.fetch_file(retry_seconds)]:
                if not load_large_graphs and _is_large(dataset, directory):
                    log.info("%s: the counts are checked when the graph is loaded", name)
                    return
                if not (load_error := _find_load_error(dataset, directory)):
                    return
                for sources in pending:
                    sources.reject_file(load_error)
    except OSError as error:
        raise UserError(f"cannot store dataset '{name}' in {directory}: {error}") from error


def find_local_files(
    name: str, dataset: Dataset, directory: Path, mirror: Path | None
) -> Iterator[tuple[DatasetFile, Path | None]]:
    """Yield each file of `dataset`, with the copy that `fetch` would use instead of a URL, or None."""
    for file in dataset.files:
        yield file, FileSources(name, file, directory, mirror, _is_builtin(name, dataset)).find_local_file()


def _is_builtin(name: str, dataset: Dataset) -> bool:
    entry = catalog().get(name)
    return entry is not None and (entry.files, entry.nodes) == (dataset.files, dataset.nodes)


def _matches_checksum(file: DatasetFile, directory: Path) -> bool:
    try:
        return file.sha256 is not None and verify_file(file, directory / file.name)
    except (FileNotFoundError, *SOURCE_ERRORS):
        return False


@contextmanager
def _lock_directory(directory: Path) -> Iterator[None]:
    """Exclude other processes that share the cache, which would append to the same partial files."""
    (directory / STATE_DIRECTORY).mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(directory / STATE_DIRECTORY / ".lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        log.warning("waiting for another process that is downloading to %s", directory)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _is_large(dataset: Dataset, directory: Path) -> bool:
    """Use the files' size as well as the entry, since a wrong file may contain a much larger graph."""
    byte_count = sum((directory / file.name).stat().st_size for file in dataset.files)
    edge_count = byte_count // MIN_BYTES_PER_EDGE if dataset.edges is None else dataset.edges
    return edge_count > MAX_SMALL_EDGES or byte_count > MAX_SMALL_BYTES


def _find_load_error(dataset: Dataset, directory: Path) -> str | None:
    try:
        load_dataset(dataset, directory)
    except UserError as error:
        return str(error).partition(". Delete")[0]
    return None
