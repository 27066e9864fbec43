"""The dataset loader for a user's graph that is declared in the config."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from netspectra.graph import UNUSED, Graph
from netspectra.io.assembly import assemble_graph, attach_labels, get_node_indices
from netspectra.io.graphs import read_graph
from netspectra.io.node_tables import NodeReferences, read_labels, read_splits


def load(
    directory: Path,
    edges: str,
    labels: str | None = None,
    attributes: str | None = None,
    splits: str | None = None,
    multilabel: bool = False,
    isolated_nodes: Sequence[str] = (),
    **reader_options: Any,
) -> Graph:
    """Load a graph with its optional labels, attributes and splits.

    Parameters
    ----------
    directory
        The directory of the entry's downloaded `files`.
    edges, labels, attributes, splits
        Paths relative to `directory` if they exist there, or else to the working directory.
    multilabel
        Whether a node may have several labels.
    isolated_nodes
        The names of nodes to add if the edges omit them.
    **reader_options
        The fields of ReaderOptions.

    Returns
    -------
    Graph
        With its nodes sorted by name.
    """

    def resolve_path(name: str) -> Path:
        return directory / name if (directory / name).exists() else Path(name)

    parsed = read_graph(resolve_path(edges), **reader_options)
    node_labels = read_labels(resolve_path(labels), parsed, multilabel) if labels else None
    split_nodes, split_codes = read_splits(resolve_path(splits), parsed) if splits else (None, None)
    reference_groups = [
        references for references in (node_labels and node_labels.references, split_nodes) if references
    ]
    if isolated_nodes:
        reference_groups.append(NodeReferences(np.array(isolated_nodes), np.array(isolated_nodes, object)))
    parsed = assemble_graph(parsed, reference_groups, resolve_path(attributes) if attributes else None)
    graph = attach_labels(parsed, node_labels, multilabel) if node_labels else parsed.graph
    if split_nodes is None or split_codes is None:
        return graph
    codes = np.full((len(split_codes), graph.node_count), UNUSED, np.int8)
    codes[:, get_node_indices(parsed, split_nodes)] = split_codes
    return replace(graph, splits=codes)
