"""Extract edge lists from matrices, NetworkX graphs, torch-geometric Data and their file formats."""

import gzip
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.io import mmread

from netspectra.errors import UserError
from netspectra.io.edge_list import EdgeList
from netspectra.io.edge_table import parse_edge_table
from netspectra.io.names import format_count, format_node_name
from netspectra.io.reader_options import ReaderOptions
from netspectra.io.table import read_table, translate_read_errors

MAX_NODE_COUNT = 200_000_000
CSR_PARTS = ("data", "indices", "indptr", "shape")


def convert_matrix(origin: str, matrix: Any, first_id: int = 0) -> EdgeList:
    """Convert an adjacency matrix. As in SciPy, duplicate entries are summed.

    Parameters
    ----------
    origin
        The name of the source, for messages.
    matrix
        Dense or sparse, real and square.
    first_id
        The id of the node in row 0.

    Returns
    -------
    EdgeList
        One weighted pair per stored entry.
    """
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or matrix.dtype.kind not in "biuf":
        raise UserError(
            f"{origin} must be a real square adjacency matrix; got shape={matrix.shape}, "
            f"dtype={matrix.dtype}. Pass an edge list as a table."
        )
    entries = sp.coo_array(matrix.astype(np.float64))
    entries.sum_duplicates()
    return _create_numbered_edge_list(
        origin, matrix.shape[0], np.column_stack(entries.coords), entries.data, first_id
    )


def convert_networkx(origin: str, graph: Any) -> EdgeList:
    """Convert a NetworkX graph. As in NetworkX, an edge's weight defaults to 1."""
    node_indices = {node: index for index, node in enumerate(graph)}
    names = pd.Index([format_node_name(node) for node in node_indices])
    if names.has_duplicates:
        raise UserError(f"{origin} has two nodes with the name '{names[names.duplicated()][0]}'. Rename one.")
    edges = list(graph.edges(data=True))
    pairs = np.array([(node_indices[source], node_indices[target]) for source, target, _ in edges], np.int64)
    weights = pd.Series([data.get("weight", data.get("Weight", 1)) for *_, data in edges], dtype=object)
    unweighted_count = sum(not data.keys() & {"weight", "Weight"} for *_, data in edges)
    return EdgeList(
        origin,
        names.to_numpy(str),
        pairs.reshape(-1, 2),
        pd.to_numeric(weights, errors="coerce").to_numpy(np.float64),
        [f"weight 1 for {format_count(unweighted_count, 'edge')} without one"]
        if 0 < unweighted_count < len(edges)
        else [],
        np.fromiter(node_indices, object, len(node_indices)),
    )


def convert_geometric(origin: str, data: Any) -> EdgeList:
    """Convert the `edge_index`, `edge_weight` and `x` of a torch-geometric Data object."""
    pairs, weights, x = (
        None if (tensor := getattr(data, key, None)) is None else tensor.detach().cpu().to_dense().numpy()
        for key in ("edge_index", "edge_weight", "x")
    )
    if pairs is None:
        raise UserError(f"{origin} has no edge_index. Pass a homogeneous graph with an edge_index.")
    edges = _create_numbered_edge_list(
        origin, data.num_nodes, pairs.T, None if weights is None else weights.ravel()
    )
    if getattr(data, "edge_attr", None) is not None:
        edges.notes.append("ignored edge_attr (weights come from edge_weight)")
    if x is None:
        return edges
    if not np.isfinite(x).all():
        raise UserError(f"{origin}: x contains NaN or infinity. Impute these values.")
    edges.notes.append("attributes from x")
    return replace(edges, attributes=sp.csr_array(x.reshape(len(x), -1), dtype=np.float32))


def read_graphml(path: Path, options: ReaderOptions) -> EdgeList:
    """Read a GraphML file, applying its default edge weight. `options` is unused."""
    import networkx as nx  # imported lazily: it is slow, and only this format requires it

    with translate_read_errors(path, ParseError, nx.NetworkXError):
        graph = nx.read_graphml(path)
    if "weight" in (defaults := graph.graph.get("edge_default", {})):
        for *_, data in graph.edges(data=True):
            data.setdefault("weight", defaults["weight"])
    return convert_networkx(str(path), graph)


def read_matrix_market(path: Path, options: ReaderOptions) -> EdgeList:
    """Read a Matrix Market file, optionally gzipped, with 1-based node ids. `options` is unused."""
    with (
        translate_read_errors(path, OverflowError),
        (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file,
    ):
        matrix = mmread(file, spmatrix=False)
    edges = convert_matrix(str(path), matrix, first_id=1)
    edges.notes.append("nodes are numbered from 1")
    return edges


def read_npz(path: Path, options: ReaderOptions) -> EdgeList:
    """Read an npz file without unpickling.

    It may hold a SciPy sparse matrix, CSR parts prefixed `adj_` or `adjacency_`, or an array `edges` or
    `edge_index`. `options` applies to the last two.
    """
    with translate_read_errors(path, TypeError), np.load(path) as archive:
        if prefix := next((name for name in ("adj", "adjacency") if f"{name}_indptr" in archive), None):
            used_keys = [f"{prefix}_{part}" for part in CSR_PARTS]
            matrix = sp.csr_array(
                tuple(archive[key] for key in used_keys[:3]), shape=tuple(archive[used_keys[3]])
            )
            edges = convert_matrix(str(path), validate_sparse_matrix(matrix))
            if prefix == "adjacency" and "names" in archive:
                edges, used_keys = (
                    replace(edges, names=archive["names"].astype(str)),
                    [*used_keys, "names", "format"],
                )
        elif used_keys := [key for key in ("edges", "edge_index") if key in archive][:1]:
            frame = pd.DataFrame(archive["edges"] if used_keys == ["edges"] else archive["edge_index"].T)
            if weight_keys := [key for key in ("weights", "edge_weight") if key in archive][:1]:
                frame[frame.shape[1]], used_keys = archive[weight_keys[0]], used_keys + weight_keys
            edges = parse_edge_table(read_table(frame, str(path), options), options)
        elif "format" in archive:
            edges, used_keys = (
                convert_matrix(str(path), validate_sparse_matrix(sp.load_npz(path))),
                list(archive),
            )
        else:
            raise UserError(
                f"{path} contains no graph. Save one with scipy.sparse.save_npz, or as an array `edges`."
            )
        if unused_keys := [key for key in archive if key not in used_keys]:
            edges.notes.append(f"ignored {', '.join(unused_keys)}")
    return edges


def validate_sparse_matrix(matrix: Any) -> Any:
    """Bounds-check and return `matrix`. SciPy would otherwise read out of bounds on corrupt indices."""
    if matrix.format in ("csr", "csc", "bsr"):
        matrix.check_format()
    return matrix


def _create_numbered_edge_list(
    origin: str, node_count: int, pairs: np.ndarray, weights: np.ndarray | None, first_id: int = 0
) -> EdgeList:
    if node_count > MAX_NODE_COUNT:
        raise UserError(
            f"{origin} has {node_count:,} rows; the maximum is {MAX_NODE_COUNT:,}. "
            "Use an edge list for large ids."
        )
    if len(pairs) and not 0 <= pairs.min() <= pairs.max() < node_count:
        raise UserError(
            f"{origin} has node indices from {pairs.min()} to {pairs.max()}, out of range for "
            f"{node_count} nodes. Correct the number of nodes."
        )
    nodes = np.arange(first_id, first_id + node_count)
    return EdgeList(
        origin, nodes.astype(f"U{len(str(node_count))}"), pairs.astype(np.int64), weights, nodes=nodes
    )
