"""The default candidate pairs for a list of the most likely missing links."""

import numpy as np

from netspectra.graph import Graph
from netspectra.tasks.links.negatives import find_nearest_non_neighbours


def generate_candidates(graph: Graph, sources: np.ndarray, count_per_node: int) -> np.ndarray:
    """Pair each source with its nearest non-neighbours, padded with the nodes of highest degree.

    Parameters
    ----------
    graph
        The graph.
    sources
        Node indices.
    count_per_node
        The maximum number of candidates per source.

    Returns
    -------
    pairs
        Shape (pair_count, 2), grouped by source.
    """
    targets = find_nearest_non_neighbours(graph, sources, count_per_node)
    nodes_by_degree = np.argsort(-graph.degrees, kind="stable")
    indptr, neighbours = graph.adjacency.indptr, graph.adjacency.indices
    for row in np.flatnonzero(targets[:, -1] < 0):
        source, nearest = sources[row], targets[row][targets[row] >= 0]
        excluded = np.concatenate([[source], nearest, neighbours[indptr[source] : indptr[source + 1]]])
        hubs = nodes_by_degree[: count_per_node + len(excluded)]
        padding = np.setdiff1d(hubs, excluded, assume_unique=True)[: count_per_node - len(nearest)]
        targets[row, len(nearest) : len(nearest) + len(padding)] = padding
    return np.column_stack([sources.repeat(count_per_node), targets.ravel()])[targets.ravel() >= 0]
