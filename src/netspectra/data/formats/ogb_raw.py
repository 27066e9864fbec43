"""The Open Graph Benchmark's raw layout (Hu et al. 2020), with its official splits.

The package's dataset classes prompt, download and pickle, so only their underlying raw readers are called.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
import pandas as pd

from netspectra.data.formats.arrays import convert_attributes, encode_splits
from netspectra.data.ogb_package import import_ogb_module
from netspectra.graph import Graph


def load_unpacked(directory: Path) -> Graph:
    """Load only the edges, from the extracted files in `directory/raw`."""
    (raw,) = import_ogb_module("io.read_graph_raw").read_csv_graph_raw(str(directory / "raw"))
    return Graph.from_edges(raw["edge_index"].T, raw["num_nodes"])


def load(directory: Path, file: str, split: str) -> Graph:
    """Load a homogeneous node classification archive.

    Parameters
    ----------
    directory
        The dataset's directory.
    file
        The zip archive.
    split
        The name of the official split, such as `time`.

    Returns
    -------
    Graph
        With labels, the split and any node attributes.
    """
    with _extract_archive(directory / file) as root:
        (raw,) = import_ogb_module("io.read_graph_raw").read_csv_graph_raw(str(root / "raw"))
        labels = _read_csv_array(root / "raw" / "node-label.csv.gz")
        split_indices = [
            _read_csv_array(root / "split" / split / f"{part}.csv.gz") for part in ("train", "valid", "test")
        ]
    return _build_graph(raw["edge_index"], raw["node_feat"], labels, split_indices)


def load_relation(directory: Path, file: str, split: str, node: str, relation: str) -> Graph:
    """Load one relation of a heterogeneous node classification archive.

    Parameters
    ----------
    directory
        The dataset's directory.
    file
        The zip archive.
    split
        The name of the official split, such as `time`.
    node
        The labelled node type, such as `paper`.
    relation
        An edge type between nodes of that type, such as `cites`.

    Returns
    -------
    Graph
        With labels, the split and any node attributes.
    """
    readers = import_ogb_module("io.read_graph_raw")
    with _extract_archive(directory / file) as root:
        (raw,) = readers.read_csv_heterograph_raw(str(root / "raw"))
        labels = readers.read_node_label_hetero(str(root / "raw"))[node]
        split_indices = [
            part[node] for part in readers.read_nodesplitidx_split_hetero(str(root / "split" / split))
        ]
    attributes = (raw["node_feat_dict"] or {}).get(node)
    return _build_graph(raw["edge_index_dict"][node, relation, node], attributes, labels, split_indices)


@contextmanager
def _extract_archive(path: Path) -> Iterator[Path]:
    with TemporaryDirectory() as temporary_directory, ZipFile(path) as archive:
        # Edge attributes are unused and take gigabytes. `extractall` prevents path traversal.
        archive.extractall(
            temporary_directory, [name for name in archive.namelist() if "edge-feat" not in name]
        )
        root = Path(temporary_directory, path.stem)
        if not (root / "raw").is_dir():
            raise ValueError(f"{path.name} has no directory {path.stem}/raw")
        yield root


def _read_csv_array(path: Path) -> np.ndarray:
    return pd.read_csv(path, header=None).to_numpy()


def _build_graph(
    edges: np.ndarray, attributes: np.ndarray | None, labels: np.ndarray, split_indices: list
) -> Graph:
    return Graph.from_edges(
        edges.T,
        len(labels),
        labels=labels[:, 0].astype(np.int64) if labels.shape[1] == 1 else np.ascontiguousarray(labels > 0),
        attributes=None if attributes is None else convert_attributes(attributes),
        splits=encode_splits((1, len(labels)), *((0, part.ravel()) for part in split_indices)),
    )
