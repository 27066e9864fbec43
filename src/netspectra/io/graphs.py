"""Read a graph from a file or a Python object, and log a one-line summary of the changes made."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.io import containers
from netspectra.io.edge_list import BenchmarkHeader, EdgeList
from netspectra.io.edge_table import parse_edge_table
from netspectra.io.names import argsort_names, format_count
from netspectra.io.reader_options import ReaderOptions
from netspectra.io.table import get_format_suffix, is_path, log_read_summary, read_table

READERS_BY_SUFFIX = {
    ".mtx": containers.read_matrix_market,
    ".graphml": containers.read_graphml,
    ".npz": containers.read_npz,
}
MIN_WEIGHT, MAX_WEIGHT = 1e-30, 1e30
"""Outside this range, sums of float32 weights underflow or overflow."""


@dataclass(frozen=True, eq=False)
class ParsedGraph:
    """A graph with the mapping back to the caller's nodes.

    Parameters
    ----------
    graph
        The graph, with its nodes sorted by name unless the source was a Graph.
    nodes
        Shape (node_count,): strings from a file, or the caller's own objects from memory.
    summary
        One line that describes what was read, dropped and merged.
    benchmark_header
        The file's first line, if it has that form.
    encoding
        The encoding of the graph's file, which also applies to the files that refer to its nodes.
    """

    graph: Graph
    nodes: np.ndarray
    summary: str
    benchmark_header: BenchmarkHeader | None = None
    encoding: str = "utf-8"

    @cached_property
    def index(self) -> pd.Index:
        """The node names, for look-up."""
        return pd.Index(self.graph.names, dtype="string")

    def get_node_column(self, rows: np.ndarray | slice = slice(None)) -> pd.Series:
        """Return `nodes[rows]` as a column for a result table."""
        return pd.Series(self.nodes[rows]).infer_objects()


def read_graph(source: Any, **reader_options: Any) -> ParsedGraph:
    """Read a graph and make it simple and undirected.

    Parameters
    ----------
    source
        A path, a SciPy or NumPy adjacency matrix, a NetworkX graph, a pandas edge table, a
        torch-geometric Data or a Graph.
    **reader_options
        The fields of ReaderOptions.

    Returns
    -------
    ParsedGraph
        Without labels or splits.

    Raises
    ------
    UserError
        If the source is unreadable or ambiguous, or has no edges or an invalid weight.

    Examples
    --------
    >>> read_graph(pd.DataFrame({"source": ["b", "a", "a"], "target": ["a", "b", "a"]})).summary
    'the edge table: 2 nodes, 1 edge, unweighted; dropped 1 loop; merged the two directions of 1 edge'
    """
    if isinstance(source, Graph):
        return ParsedGraph(replace(source, labels=None, class_names=None, splits=None), source.names, "")
    options = ReaderOptions.from_options(reader_options)
    edges = _read_edge_list(source, options)
    if not options.weights:
        is_stored = slice(None) if edges.weights is None else edges.weights != 0
        edges = replace(edges, pairs=edges.pairs[is_stored], weights=None)
    parsed = replace(_simplify_edge_list(edges), encoding=options.encoding)
    log_read_summary(parsed.summary)
    if not parsed.graph.edge_count:
        raise UserError(f"{edges.origin} has no edges between distinct nodes; at least 1 is required.")
    return parsed


def _read_edge_list(source: Any, options: ReaderOptions) -> EdgeList:
    if is_path(source) and get_format_suffix(Path(source)) in READERS_BY_SUFFIX:
        return replace(READERS_BY_SUFFIX[get_format_suffix(Path(source))](Path(source), options), nodes=None)
    if is_path(source) or isinstance(source, pd.DataFrame):
        return parse_edge_table(read_table(source, "the edge table", options), options)
    if sp.issparse(source) or isinstance(source, np.ndarray):
        return containers.convert_matrix("the matrix", source)
    if hasattr(source, "is_multigraph"):
        return containers.convert_networkx("the NetworkX graph", source)
    if hasattr(source, "num_nodes"):
        return containers.convert_geometric("the Data object", source)
    raise UserError(
        f"graph has the unsupported type {type(source).__name__}. "
        "Pass a path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data."
    )


def _simplify_edge_list(edges: EdgeList) -> ParsedGraph:
    """Sort the nodes, drop self-loops and zero weights, merge duplicates, and summarise the changes."""
    order = argsort_names(edges.names)
    names, pairs = edges.names[order], np.argsort(order)[edges.pairs]
    weights = np.ones(len(pairs)) if edges.weights is None else edges.weights
    is_zero, is_loop = weights == 0, (pairs[:, 0] == pairs[:, 1]) & (weights != 0)
    is_kept = ~is_zero & ~is_loop
    pairs, weights = pairs[is_kept], weights[is_kept]
    if (is_invalid := ~((weights >= MIN_WEIGHT) & (weights <= MAX_WEIGHT))).any():
        source, target = names[pairs[is_invalid.argmax()]]
        raise UserError(
            f"{edges.origin}: the edge from '{source}' to '{target}' has weight {weights[is_invalid][0]:g}. "
            f"Weights must be from {MIN_WEIGHT:g} to {MAX_WEIGHT:g}, or 0 for no edge. "
            "Convert them, or pass --no-weights."
        )
    attributes = None if edges.attributes is None else edges.attributes[order]
    graph = Graph.from_edges(pairs, len(names), weights, names=names, attributes=attributes)
    arc_count = len(pd.unique(pairs[:, 0] * len(names) + pairs[:, 1]))
    unreciprocated_count = 2 * graph.edge_count - arc_count
    changes = {
        "dropped {}": (is_loop.sum(), "loop"),
        "dropped {} of weight 0": (is_zero.sum(), "edge"),
        "merged {}": (len(pairs) - arc_count, "repeat"),
        "merged the two directions of {}": (arc_count - graph.edge_count, "edge"),
        "made {} undirected": (unreciprocated_count * (arc_count > graph.edge_count), "directed edge"),
        "kept {}": ((graph.degrees == 0).sum(), "isolated node"),
    }
    notes = [
        template.format(format_count(int(count), noun))
        for template, (count, noun) in changes.items()
        if count
    ]
    weight_text = f"weights {weights.min():g} to {weights.max():g}" if graph.weighted else "unweighted"
    if graph.weighted and len(pairs) > graph.edge_count:
        weight_text += " (the largest, where merged)"
    if edges.benchmark_header and edges.benchmark_header.node_count != len(names):
        notes.append(f"its first line declares {format_count(edges.benchmark_header.node_count, 'node')}")
    size_text = f"{format_count(len(names), 'node')}, {format_count(graph.edge_count, 'edge')}"
    headline = f"{edges.origin}: {size_text}, {weight_text}"
    nodes = names if edges.nodes is None else edges.nodes[order]
    return ParsedGraph(graph, nodes, "; ".join([headline, *notes, *edges.notes]), edges.benchmark_header)
