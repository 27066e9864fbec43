"""Sample connected subgraphs of a large graph for drawing."""

import random

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import breadth_first_order

from netspectra.baselines import leiden
from netspectra.graph import Graph
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

RESTART_PROBABILITY = 0.15
REGION_SIZE_FACTOR = 10
"""Community sampling clusters only the nearest `REGION_SIZE_FACTOR * size` nodes, to bound its run time."""


def sample_nodes(graph: Graph, sampler: str, size: int, centre: int, seed: int) -> np.ndarray:
    """Sample a connected set of nodes around a centre.

    Parameters
    ----------
    graph
        The full graph.
    sampler
        A key of `options.SAMPLES`.
    size
        Maximum number of nodes.
    centre
        Index of the start node.
    seed
        Random seed.

    Returns
    -------
    ndarray
        All node indices in order if `graph.node_count <= size`. Otherwise `size` nodes, or the entire
        component of `centre` if it is smaller, starting with `centre`.
    """
    if graph.node_count <= size:
        return np.arange(graph.node_count)
    bfs_order = breadth_first_order(graph.adjacency, centre, return_predecessors=False).astype(np.int64)
    if sampler == "ego" or len(bfs_order) <= size:
        return bfs_order[:size]
    if sampler == "walk":
        return _sample_random_walk(graph, size, centre, seed)
    region = bfs_order[: REGION_SIZE_FACTOR * size]
    return region[_sample_communities(graph.subgraph(region), size, seed)]


def detect_communities(graph: Graph, seed: int) -> np.ndarray:
    """Detect communities with the Leiden algorithm.

    Parameters
    ----------
    graph
        The graph to cluster.
    seed
        Random seed.

    Returns
    -------
    ndarray
        Community index of each node. Communities are numbered by decreasing size.
    """
    communities = leiden.communities(View(graph), Context(seed, {"match_k": False}))
    return np.argsort(np.argsort(-np.bincount(communities), kind="stable"))[communities]


def count_group_edges(graph: Graph, groups: np.ndarray) -> sp.csr_array:
    """Count the edges between each pair of node groups.

    Parameters
    ----------
    graph
        Its edge weights are ignored.
    groups
        Group index of each node.

    Returns
    -------
    csr_array
        Symmetric counts, shape (group_count, group_count). Intra-group edges are counted twice.
    """
    endpoint_groups = groups[np.array(graph.adjacency.nonzero())]
    ones = np.ones(endpoint_groups.shape[1])
    return sp.csr_array((ones, tuple(endpoint_groups)), shape=(groups.max() + 1,) * 2)


def _sample_random_walk(graph: Graph, size: int, centre: int, seed: int) -> np.ndarray:
    """Walk with restarts biased to recent nodes, which avoids stalling in dense cores and long paths."""
    rng, indptr, indices = random.Random(seed), graph.adjacency.indptr, graph.adjacency.indices
    visit_order, visited, node = [centre], {centre}, centre
    while len(visit_order) < size:
        if rng.random() < RESTART_PROBABILITY:
            node = visit_order[-int(len(visit_order) ** rng.random() + 0.5)]
        node = int(indices[rng.randrange(indptr[node], indptr[node + 1])])
        if node not in visited:
            visited.add(node)
            visit_order.append(node)
    return np.array(visit_order)


def _sample_communities(region: Graph, size: int, seed: int) -> np.ndarray:
    """Start from node 0's community, greedily add the most densely connected one, and truncate the last."""
    communities = detect_communities(region, seed)
    edge_counts, community_sizes = count_group_edges(region, communities), np.bincount(communities)
    is_selected = np.arange(len(community_sizes)) == communities[0]
    is_complete = np.zeros(len(community_sizes), bool)
    while community_sizes[is_selected].sum() < size:
        is_complete = is_selected.copy()
        is_selected[np.where(is_selected, -1, edge_counts @ is_selected / community_sizes).argmax()] = True
    members = np.flatnonzero(is_selected[communities])
    bfs_order = members[breadth_first_order(region.subgraph(members).adjacency, 0, return_predecessors=False)]
    # Truncating the last community in breadth-first order keeps the sample connected.
    keep_mask = is_complete[communities[bfs_order]]
    keep_mask[np.flatnonzero(~keep_mask)[: size - keep_mask.sum()]] = True
    return bfs_order[keep_mask]
