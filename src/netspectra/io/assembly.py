"""Join a parsed graph with the labels, attributes and splits that refer to its nodes."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.sparse as sp

from netspectra.graph import UNLABELLED, Graph
from netspectra.io.attributes import read_attributes
from netspectra.io.graphs import ParsedGraph
from netspectra.io.names import argsort_names, format_count
from netspectra.io.node_tables import NodeLabels, NodeReferences

log = logging.getLogger(__name__)


def assemble_graph(
    parsed: ParsedGraph, reference_groups: Sequence[NodeReferences] = (), attributes: Any = None
) -> ParsedGraph:
    """Attach attributes to a graph, and add each referenced node that it lacks as an isolated node.

    Parameters
    ----------
    parsed
        The graph.
    reference_groups
        The nodes that other inputs refer to.
    attributes
        A source for `read_attributes`. Nodes without a row get zeros.

    Returns
    -------
    ParsedGraph
        The extended graph. Node indices change if nodes are added.
    """
    if attributes is None:
        return _add_isolated_nodes(parsed, reference_groups)
    attribute_nodes, values = read_attributes(attributes, parsed)
    parsed = _add_isolated_nodes(parsed, [*reference_groups, attribute_nodes])
    if missing_count := parsed.graph.node_count - len(attribute_nodes.names):
        log.warning("attributes are missing for %s; using zeros", format_count(missing_count, "node"))
    aligned = _scatter_rows(values, get_node_indices(parsed, attribute_nodes), parsed.graph.node_count)
    return replace(parsed, graph=replace(parsed.graph, attributes=aligned))


def get_node_indices(parsed: ParsedGraph, references: NodeReferences) -> np.ndarray:
    """Return the index in `parsed` of each of `references.names`, in the same shape; -1 if absent."""
    return parsed.index.get_indexer(references.names.ravel()).reshape(references.names.shape).astype(np.int64)


def attach_labels(parsed: ParsedGraph, labels: NodeLabels, multilabel: bool) -> Graph:
    """Set the labels of a graph.

    Parameters
    ----------
    parsed
        A graph that contains every node in `labels`.
    labels
        The output of `read_labels`.
    multilabel
        Whether to build a boolean (node_count, class_count) matrix instead of class indices.

    Returns
    -------
    Graph
        A copy with `labels` and `class_names`.
    """
    has_label, node_count = labels.classes >= 0, parsed.graph.node_count
    nodes, classes = get_node_indices(parsed, labels.references)[has_label], labels.classes[has_label]
    if multilabel:
        targets: np.ndarray = np.zeros((node_count, len(labels.class_names)), bool)
        targets[nodes, classes] = True
    else:
        targets = np.full(node_count, UNLABELLED)
        targets[nodes] = classes
    return replace(parsed.graph, labels=targets, class_names=labels.class_names)


def _add_isolated_nodes(parsed: ParsedGraph, reference_groups: Sequence[NodeReferences]) -> ParsedGraph:
    missing: dict[str, Any] = {}
    for references in reference_groups:
        is_missing = get_node_indices(parsed, references) < 0
        missing |= dict(zip(references.names[is_missing].tolist(), references.nodes[is_missing], strict=True))
    if not missing:
        return parsed
    count_text = format_count(len(missing), "node")
    log.warning("added %s not in the graph as isolated, such as '%s'", count_text, next(iter(missing)))
    graph = parsed.graph
    names = np.concatenate([graph.names, list(missing)])
    nodes = np.concatenate([parsed.nodes.astype(object), np.fromiter(missing.values(), "O")])
    order = argsort_names(names)
    new_indices = np.argsort(order)[: graph.node_count]
    attributes = (
        None if graph.attributes is None else _scatter_rows(graph.attributes, new_indices, len(names))
    )
    extended = Graph.from_edges(
        new_indices[graph.edges()], len(names), graph.weights(), names=names[order], attributes=attributes
    )
    return replace(parsed, graph=extended, nodes=nodes[order])


def _scatter_rows(values: sp.csr_array, rows: np.ndarray, node_count: int) -> sp.csr_array:
    """Move row i of `values` to row `rows[i]` of a zero matrix with `node_count` rows."""
    entries = values.tocoo()
    coordinates = rows[entries.row].astype(np.int32), entries.col.astype(np.int32)
    return sp.csr_array((entries.data, coordinates), shape=(node_count, values.shape[1]))
