"""The real-world graphs that are bundled with NetworkX."""

from pathlib import Path

import networkx as nx
import numpy as np

from netspectra.graph import Graph


def load(directory: Path, function: str, label: str | None = None, weight: str | None = None) -> Graph:
    """Convert one of NetworkX's graphs.

    Parameters
    ----------
    directory
        Unused; the dataset has no files.
    function
        The NetworkX function that returns the graph, such as `karate_club_graph`.
    label
        The node attribute that holds the class.
    weight
        The edge attribute that holds the weight.

    Returns
    -------
    Graph
        With its nodes in sorted order.
    """
    source = getattr(nx, function)()
    nodes = sorted(source)
    adjacency = nx.to_scipy_sparse_array(source, nodes, weight=weight, format="coo")
    fields = {"names": np.array([str(node) for node in nodes])}
    if label:
        classes = [source.nodes[node][label] for node in nodes]
        fields["class_names"], fields["labels"] = np.unique(classes, return_inverse=True)
    return Graph.from_edges(np.column_stack(adjacency.coords), len(nodes), adjacency.data, **fields)
