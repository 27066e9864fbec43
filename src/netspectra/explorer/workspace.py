"""The explorer's working directory: its config, its datasets and the explorer's cache."""

import hashlib
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from netspectra.data.catalog import Dataset, catalog
from netspectra.data.download import fetch
from netspectra.data.load import load_dataset
from netspectra.digests import compute_digest
from netspectra.errors import UserError
from netspectra.explorer.validation import validate_choice
from netspectra.graph import Graph
from netspectra.preflight.arguments import RunArguments, read_config
from netspectra.sharing.permissions import is_shared, share_files
from netspectra.store import load_arrays, load_graph, save_arrays, save_graph, write_atomically
from netspectra.studies.config import OwnGraph
from netspectra.workflow.builder import get_artifact_id, sanitise_name
from netspectra.workflow.config import validate_config
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.fingerprint import Fingerprints
from netspectra.workflow.manifest import find_damaged_files
from netspectra.workflow.planner import OWN_FILES, Planner

type Arrays = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class LoadedDataset:
    """A dataset whose graph is in memory.

    Attributes
    ----------
    name
        Name in the catalog or the config.
    graph
        The full graph.
    cache_key
        Changes with the dataset's files and with the code that reads them.
    path
        The cached .npz file of `graph`.
    credit
        Attribution text.
    """

    name: str
    graph: Graph
    cache_key: str
    path: Path
    credit: str


class Workspace:
    """The config that `snakemake` would read in the working directory, with its datasets and cache.

    Parameters
    ----------
    configfiles
        YAML files merged over the default config and the study directory's config, in order.
    mirror
        Directory of dataset files; overrides the config's `mirror`.
    checkpoint
        An additional checkpoint for the model view.

    Attributes
    ----------
    default_config, raw_config
        The packaged config and the merged config, as dictionaries.
    config
        The validated `raw_config`. `add_graph` adds entries to its `graphs`.
    cache_directory
        The explorer's cache directory.
    fingerprint_code
        Fingerprints the code reachable from `module:function` entry points.
    compute_lock
        Held during computation: igraph has one global random generator, and numba's thread pool does not
        support concurrent callers.

    Raises
    ------
    UserError
        If a config file is invalid.
    """

    def __init__(
        self, configfiles: Sequence[Path] = (), mirror: Path | None = None, checkpoint: Path | None = None
    ) -> None:
        self.default_config = read_config(PIPELINE / "config.yaml")
        self.raw_config = RunArguments(configfiles).resolve_config()
        self.raw_config |= {"mirror": str(mirror)} if mirror else {}
        self.config, self.checkpoint = validate_config(self.raw_config), checkpoint
        cache = Path(self.config.site.cache)
        self.cache_directory = cache / (f"explorer-{os.getuid()}" if is_shared(cache) else "explorer")
        self.fingerprint_code = Fingerprints().fingerprint_code
        self.compute_lock = threading.RLock()
        self._read_dataset_cached = lru_cache(maxsize=3)(self._read_dataset)

    def list_datasets(self) -> dict[str, Dataset | None]:
        """Return all catalog entries by name, preceded by the user's graphs, which map to None."""
        return {**dict.fromkeys(self.config.graphs), **self.config.datasets, **catalog()}

    def is_available_locally(self, name: str, dataset: Dataset) -> bool:
        """Check whether a dataset can be loaded without a download.

        Parameters
        ----------
        name, dataset
            An item of `datasets()`.

        Returns
        -------
        bool
            True if the cache or the mirror contains all of its files.
        """
        directories = [f"{self.config.site.cache}/mirror", *filter(None, [self.config.mirror])]
        return any(
            all(Path(directory, name, file.name).exists() for file in dataset.files)
            for directory in directories
        )

    def add_graph(self, edges_path: Path, **options: Any) -> str:
        """Register a user's file as a dataset, as an entry of the config's `graphs` would.

        Parameters
        ----------
        edges_path
            The graph file.
        **options
            Other keys of the `graphs` entry.

        Returns
        -------
        str
            The dataset name: the sanitised file stem, with a numeric suffix if another dataset has it.
        """
        name = stem = sanitise_name(edges_path.name.lstrip(".").split(".")[0])[:50].lstrip("_=") or "graph"
        options = {key: str(value) if isinstance(value, Path) else value for key, value in options.items()}
        entry, suffix = OwnGraph.model_construct(edges=str(edges_path), **options), 1
        while name in self.list_datasets() and self.config.graphs.get(name) != entry:
            suffix += 1
            name = f"{stem}-{suffix}"
        self.config.graphs[name] = entry
        return name

    def add_labels(self, name: str, labels_path: Path) -> str:
        """Register a labelled copy of a user's graph.

        Parameters
        ----------
        name
            A key of the config's `graphs`.
        labels_path
            The label file.

        Returns
        -------
        str
            The name of the labelled dataset.

        Raises
        ------
        UserError
            If `name` is not a user's graph.
        """
        if name not in self.config.graphs:
            raise UserError(
                f"Labels can be added only to your own graphs; got dataset '{name}'. Open a graph file first."
            )
        options = self.config.graphs[name].model_dump() | {"labels": labels_path, "splits": None}
        return self.add_graph(Path(str(options.pop("edges"))), **options)

    def save_upload(self, filename: str, content: bytes) -> Path:
        """Save an uploaded file in the cache.

        Parameters
        ----------
        filename
            Untrusted filename. Sanitising preserves its extension, which determines the file format.
        content
            The file's bytes.

        Returns
        -------
        Path
            The saved file, in a directory named by the hash of `content`.
        """
        directory = self.cache_directory / "uploads" / hashlib.sha256(content).hexdigest()[:12]
        path = directory / (sanitise_name(filename[-100:]) or "upload")
        with write_atomically(path) as temporary_path:
            temporary_path.write_bytes(content)
        return path

    def open_dataset(self, name: Any) -> LoadedDataset:
        """Load a dataset, downloading its files if necessary.

        Parameters
        ----------
        name
            Untrusted dataset name.

        Returns
        -------
        LoadedDataset
            The dataset. A user's graph is reloaded when the modification time of one of its files changes.

        Raises
        ------
        UserError
            If `name` is unknown or a file is invalid.
        """
        entry = self.config.graphs.get(validate_choice("dataset", name, self.list_datasets()))
        paths = [Path(getattr(entry, key)) for key in OWN_FILES if getattr(entry, key, None)]
        with self.compute_lock:
            mtimes_ns = tuple(path.stat().st_mtime_ns for path in paths if path.exists())
            return self._read_dataset_cached(name, mtimes_ns)

    def load_or_compute(
        self, namespace: str, cache_key: object, compute_arrays: Callable[[], Mapping[str, Any]]
    ) -> Arrays:
        """Load arrays from the disk cache, computing them on a cache miss.

        Parameters
        ----------
        namespace
            Subdirectory of the cache.
        cache_key
            Must cover every input of `compute_arrays`, including its code.
        compute_arrays
            Called under `compute_lock`.

        Returns
        -------
        dict
            The cached arrays by name.
        """
        path = self.cache_directory / namespace / f"{compute_digest(cache_key)}.npz"
        if not path.exists():
            with self.compute_lock:
                if not path.exists():
                    save_arrays(path, compute_arrays())
        return load_arrays(path)

    def _read_dataset(self, name: str, _mtimes_ns: tuple[int, ...]) -> LoadedDataset:
        """Read the graph from the pipeline's cache, which only jobs write, or else from the explorer's."""
        artifact, dataset = Planner(self.config).plan_graph(name), self.config.get_dataset(name)
        cache_key, path = get_artifact_id(artifact), Path(artifact.directory, "0/graph.npz")
        if find_damaged_files(str(path.parent)):
            path = self.cache_directory / "graphs" / f"{cache_key}.npz"
        if not path.exists():
            directory = Path(self.config.site.cache, "mirror", name)
            mirror = Path(self.config.mirror) if self.config.mirror else None
            try:
                fetch(name, dataset, directory, mirror, retry_seconds=3)  # the page waits for this call
            finally:
                share_files(Path(self.config.site.cache), directory.parent)
            save_graph(path, load_dataset(dataset, directory))
        return LoadedDataset(name, load_graph(path), cache_key, path, dataset.credit)
