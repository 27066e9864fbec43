"""Local channel: hop distance by bounded bidirectional breadth-first search."""

import numba
import numpy as np

from netspectra.graph import Graph
from netspectra.netfm.links.features.columns import FeatureColumns

SEARCH_EDGE_BUDGET = 2048
"""Maximum number of edges that one search visits, excluding those incident to the endpoints."""
REFERENCE_EDGE_COUNT = 2000
DISTANCE_BIN_EDGES = np.array([3, 4, 5, 7, 11])
"""Lower bound of each distance bin after the first. BUDGET_EXCEEDED and DISCONNECTED add one bin each."""
FOUND, BUDGET_EXCEEDED, DISCONNECTED = range(3)


class DistanceFeatures:
    """Hop distance, shortest-path count, and the frequency of that distance among the graph's edges.

    Parameters
    ----------
    graph
        Input graph.
    rng
        Random number generator.
    """

    column_counts = 13, 0

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        self.adjacency = graph.adjacency
        edges = graph.edges()
        sampled_edges = edges[rng.choice(len(edges), min(REFERENCE_EDGE_COUNT, len(edges)), replace=False)]
        counts = (
            np.bincount(self._search_pairs(sampled_edges.T)[0], minlength=len(DISTANCE_BIN_EDGES) + 3) + 1
        )
        self.edge_bin_frequencies = counts / counts.sum()
        """Fraction of edges in each distance bin when the search excludes the edge itself."""

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        bin_index, hops, path_counts, outcome = self._search_pairs(endpoints)
        columns = [
            np.log(hops),
            np.log1p(path_counts),
            outcome == BUDGET_EXCEEDED,
            hops % 2 * (outcome == FOUND),
        ]
        return FeatureColumns(
            [*columns, np.log(self.edge_bin_frequencies[bin_index]), *np.sqrt(self.edge_bin_frequencies)]
        )

    def _search_pairs(self, endpoints: np.ndarray) -> tuple[np.ndarray, ...]:
        first, second = np.sort(endpoints, axis=0)
        csr_arrays = self.adjacency.indptr, self.adjacency.indices
        hops, path_counts, outcome = _search_pairs_parallel(
            *csr_arrays, first, second, numba.get_num_threads()
        )
        bin_index = np.where(
            outcome == FOUND,
            np.searchsorted(DISTANCE_BIN_EDGES, hops, "right"),
            len(DISTANCE_BIN_EDGES) + outcome,
        )
        return bin_index.astype(np.int64), np.where(outcome == DISCONNECTED, 64, hops), path_counts, outcome


@numba.njit(parallel=True, cache=True)
def _search_pairs_parallel(
    indptr: np.ndarray, indices: np.ndarray, first: np.ndarray, second: np.ndarray, thread_count: int
) -> np.ndarray:
    results, node_count = np.empty((3, len(first))), len(indptr) - 1
    for thread in numba.prange(thread_count):
        path_counts, queue = np.empty((2, node_count), np.float32), np.empty((2, node_count), np.int32)
        depth = np.empty((2, node_count), np.int32)
        for node in range(node_count):
            depth[0, node] = depth[1, node] = -1
        for pair in range(thread, len(first), thread_count):
            result = _search_pair(indptr, indices, first[pair], second[pair], depth, path_counts, queue)
            results[0, pair], results[1, pair], results[2, pair] = result
    return results


@numba.njit(cache=True)
def _search_pair(
    indptr: np.ndarray,
    indices: np.ndarray,
    first: int,
    second: int,
    depth: np.ndarray,
    path_counts: np.ndarray,
    queue: np.ndarray,
) -> tuple[int, float, int]:
    """Return the hop count (a lower bound if over budget), the shortest-path count and the outcome.

    Whole levels are expanded, cheaper side first, so node order matters only in ties.
    """
    state = np.zeros((4, 2), np.int64)
    start, stop, level, cost = state[0], state[1], state[2], state[3]
    for side, node in enumerate((first, second)):
        queue[side, 0], depth[side, node], path_counts[side, node] = node, 0, 1
        stop[side], cost[side] = 1, indptr[node + 1] - indptr[node]
    budget, shortest_path_count, outcome = SEARCH_EDGE_BUDGET + cost[0] + cost[1], 0.0, FOUND
    while shortest_path_count == 0:
        side = 0 if cost[0] <= cost[1] else 1
        budget -= cost[side]
        if cost[side] == 0 or budget < 0:
            outcome = BUDGET_EXCEEDED if cost[side] else DISCONNECTED
            break
        level[side] += 1
        begin, end, volume = start[side], stop[side], 0
        start[side] = end
        own_depth = depth[side]
        opposite_depth = depth[1 - side]
        counts = path_counts[side]
        current_level = level[side]
        for node in queue[side, begin:end]:
            for neighbour in indices[indptr[node] : indptr[node + 1]]:
                if current_level == 1 and opposite_depth[neighbour] == 0:
                    continue  # skip the direct edge between the endpoints
                if own_depth[neighbour] < 0:
                    queue[side, end], own_depth[neighbour], counts[neighbour] = neighbour, current_level, 0
                    end += 1
                    volume += indptr[neighbour + 1] - indptr[neighbour]
                if own_depth[neighbour] == current_level:
                    counts[neighbour] += counts[node]
                    if opposite_depth[neighbour] >= 0:
                        shortest_path_count += counts[node] * path_counts[1 - side, neighbour]
        stop[side], cost[side] = end, volume
    for side in range(2):
        for node in queue[side, : stop[side]]:
            depth[side, node] = -1
    return level[0] + level[1] + (outcome != FOUND), shortest_path_count, outcome
