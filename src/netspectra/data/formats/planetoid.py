"""Planetoid's citation graphs with their public split (Yang, Cohen, Salakhutdinov 2016)."""

import pickle
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from netspectra.data.formats.arrays import convert_attributes, encode_splits
from netspectra.errors import UserError
from netspectra.graph import UNLABELLED, Graph

_rebuild_array = np.empty(0).__reduce__()[0]
ALLOWED_GLOBALS = {
    "__builtin__.list": list,
    "collections.defaultdict": defaultdict,
    "numpy.dtype": np.dtype,
    "numpy.ndarray": np.ndarray,
    "numpy.core.multiarray._reconstruct": _rebuild_array,
    "numpy._core.multiarray._reconstruct": _rebuild_array,
    "scipy.sparse.csr.csr_matrix": sp.csr_matrix,
    "scipy.sparse._csr.csr_matrix": sp.csr_matrix,
}


class _RestrictedUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" not in ALLOWED_GLOBALS:
            raise pickle.UnpicklingError(f"the global {module}.{name} is not allowed")
        return ALLOWED_GLOBALS[f"{module}.{name}"]


def load_restricted_pickle(path: Path) -> Any:
    """Unpickle the file at `path`. Raise UserError if it references a global outside ALLOWED_GLOBALS."""
    try:
        with path.open("rb") as file:
            return _RestrictedUnpickler(file, encoding="latin1").load()
    except pickle.UnpicklingError as error:
        raise UserError(
            f"{path} is not a Planetoid file: {error}. Delete it to download it again."
        ) from error


def load(directory: Path, name: str, validation: int = 500) -> Graph:
    """Load the files `ind.<name>.*`.

    Parameters
    ----------
    directory
        The dataset's directory.
    name
        The dataset's name in the file names, such as `cora`.
    validation
        The number of validation nodes, which follow the training nodes.

    Returns
    -------
    Graph
        With labels, attributes and the public split.
    """
    y, allx, ally, tx, ty, adjacency_lists = (
        load_restricted_pickle(directory / f"ind.{name}.{part}")
        for part in ("y", "allx", "ally", "tx", "ty", "graph")
    )
    test_nodes = np.loadtxt(directory / f"ind.{name}.test.index", dtype=np.int64)
    # Some CiteSeer nodes have no row; they remain unlabelled, with all-zero attributes.
    node_count = len(adjacency_lists)
    row_nodes = np.concatenate([np.arange(len(ally)), test_nodes])
    labels = np.full(node_count, UNLABELLED)
    labels[row_nodes] = np.vstack([ally, ty]).argmax(axis=1)
    rows = sp.vstack([allx, tx], format="coo")
    attributes = sp.coo_array((rows.data, (row_nodes[rows.row], rows.col)), shape=(node_count, rows.shape[1]))
    return Graph.from_edges(
        [(node, neighbour) for node, neighbours in adjacency_lists.items() for neighbour in neighbours],
        node_count,
        labels=labels,
        attributes=convert_attributes(attributes),
        splits=encode_splits(
            (1, node_count), np.s_[0, : len(y)], np.s_[0, len(y) : len(y) + validation], np.s_[0, test_nodes]
        ),
    )
