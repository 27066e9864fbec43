"""Local proximity scores around a source node, at a cost independent of the graph size.

Compiled functions that call each other are in one file, because numba's cache detects changes only in the
caller's file.
"""

import numba
import numpy as np


@numba.njit(cache=True, fastmath=True)
def push_pagerank(
    indptr: np.ndarray,
    indices: np.ndarray,
    probabilities: np.ndarray,
    source: int,
    damping: float,
    tolerance: float,
    scores: np.ndarray,
    residual: np.ndarray,
    visited: np.ndarray,
) -> int:
    """Approximate personalised PageRank by forward push (Andersen, Chung and Lang).

    Parameters
    ----------
    indptr, indices, probabilities
        CSR arrays of the transition matrix.
    source
        Restart node.
    damping
        Probability of following an edge instead of restarting.
    tolerance
        A node is pushed while its residual exceeds `tolerance` times its degree.
    scores, residual
        Zero-filled buffers, shape (node_count,), that receive the estimates and the unpushed mass.
    visited
        Buffer, shape (node_count,), that receives the nodes with a non-zero score.

    Returns
    -------
    visited_count
        Number of valid entries in `visited`.
    """
    residual[source], scores[source], visited[0], visited_count = 1.0, 1 - damping, source, 1
    has_pushed = True
    while has_pushed:
        has_pushed = False
        for index in range(visited_count):
            node = visited[index]
            mass = residual[node]
            if mass > tolerance * (indptr[node + 1] - indptr[node]):
                has_pushed, residual[node] = True, 0
                for entry in range(indptr[node], indptr[node + 1]):
                    neighbour, pushed_mass = indices[entry], damping * mass * probabilities[entry]
                    if scores[neighbour] == 0 and pushed_mass > 0:
                        visited[visited_count] = neighbour
                        visited_count += 1
                    residual[neighbour] += pushed_mass
                    scores[neighbour] += (1 - damping) * pushed_mass
    return visited_count


@numba.njit(cache=True, fastmath=True)
def push_resource_allocation(
    indptr: np.ndarray, indices: np.ndarray, source: int, scores: np.ndarray, visited: np.ndarray
) -> int:
    """Compute the resource allocation index between `source` and each node two hops away.

    Parameters
    ----------
    indptr, indices
        CSR structure of the adjacency matrix.
    source
        Node index.
    scores
        Zero-filled buffer, shape (node_count,), that receives the scores.
    visited
        Buffer, shape (node_count,), that receives the nodes with a non-zero score.

    Returns
    -------
    visited_count
        Number of valid entries in `visited`.
    """
    visited_count = 0
    for neighbour in indices[indptr[source] : indptr[source + 1]]:
        contribution = 1 / (indptr[neighbour + 1] - indptr[neighbour])
        for target in indices[indptr[neighbour] : indptr[neighbour + 1]]:
            if scores[target] == 0:
                visited[visited_count] = target
                visited_count += 1
            scores[target] += contribution
    return visited_count


@numba.njit(cache=True, parallel=True)
def find_top_non_neighbours(
    indptr: np.ndarray,
    indices: np.ndarray,
    probabilities: np.ndarray,
    sources: np.ndarray,
    candidate_count: int,
    thread_count: int,
) -> np.ndarray:
    """Find the closest non-neighbours of each source, alternating resource allocation and PageRank ranks.

    Parameters
    ----------
    indptr, indices, probabilities
        CSR arrays of the transition matrix.
    sources
        Node indices, shape (source_count,).
    candidate_count
        Maximum number of nodes per source.
    thread_count
        Number of parallel chunks.

    Returns
    -------
    candidates
        Node indices padded with -1, shape (source_count, candidate_count).
    """
    node_count, candidates = len(indptr) - 1, np.full((len(sources), candidate_count), -1, np.int32)
    for thread in numba.prange(thread_count):
        scores, residual, visited = np.zeros(node_count), np.zeros(node_count), np.empty(node_count, np.int32)
        excluded_in_row = np.full(node_count, -1)
        for row in range(thread, len(sources), thread_count):
            source = sources[row]
            excluded_in_row[indices[indptr[source] : indptr[source + 1]]] = row
            excluded_in_row[source] = row
            visited_count = push_resource_allocation(indptr, indices, source, scores, visited)
            allocation_ranking = _select_top_candidates(
                scores, visited[:visited_count], excluded_in_row, row, candidate_count
            )
            visited_count = push_pagerank(
                indptr,
                indices,
                probabilities,
                source,
                0.85,
                0.0125 / candidate_count,
                scores,
                residual,
                visited,
            )
            residual[visited[:visited_count]] = 0
            pagerank_ranking = _select_top_candidates(
                scores, visited[:visited_count], excluded_in_row, row, candidate_count
            )
            output_count = 0
            for index in range(2 * candidate_count):
                ranking, rank = pagerank_ranking if index % 2 else allocation_ranking, index // 2
                if (
                    output_count < candidate_count
                    and rank < len(ranking)
                    and excluded_in_row[ranking[rank]] != row
                ):
                    candidates[row, output_count], excluded_in_row[ranking[rank]] = ranking[rank], row
                    output_count += 1
    return candidates


@numba.njit(cache=True)
def _select_top_candidates(
    scores: np.ndarray, visited: np.ndarray, excluded_in_row: np.ndarray, row: int, candidate_count: int
) -> np.ndarray:
    """Return the highest-scoring visited nodes that are not excluded in `row`, and reset `scores` to 0."""
    candidates = visited[excluded_in_row[visited] != row]
    negated_scores = -scores[candidates]
    scores[visited] = 0
    if len(candidates) > candidate_count:
        is_top = negated_scores <= np.partition(negated_scores, candidate_count - 1)[candidate_count - 1]
        candidates, negated_scores = candidates[is_top], negated_scores[is_top]
    return candidates[np.argsort(negated_scores, kind="mergesort")[:candidate_count]]


@numba.njit(cache=True, parallel=True)
def compute_pair_pagerank(
    indptr: np.ndarray,
    indices: np.ndarray,
    probabilities: np.ndarray,
    weighted_degrees: np.ndarray,
    pairs: np.ndarray,
    damping: float,
    tolerance: float,
    thread_count: int,
) -> np.ndarray:
    """Estimate personalised PageRank for node pairs by bidirectional push (Lofgren et al., 2016).

    In a dense graph, a push from one endpoint alone would terminate at that endpoint's neighbours.

    Parameters
    ----------
    indptr, indices, probabilities
        CSR arrays of the transition matrix.
    weighted_degrees
        Shape (node_count,).
    pairs
        (source, target) rows, shape (pair_count, 2).
    damping, tolerance
        As in `push_pagerank`.
    thread_count
        Number of parallel chunks.

    Returns
    -------
    pair_scores
        PageRank of each target with restarts at its source, shape (pair_count,).
    """
    node_count, pair_scores = len(indptr) - 1, np.zeros(len(pairs))
    for thread in numba.prange(thread_count):
        scores, residual = np.zeros((2, node_count), np.float32), np.zeros((2, node_count), np.float32)
        visited, visited_count = np.empty((2, node_count), np.int32), np.empty(2, np.int64)
        for row in range(thread, len(pairs), thread_count):
            for side, endpoint in enumerate(pairs[row]):
                # The cap guarantees at least one push from a high-degree endpoint.
                endpoint_tolerance = min(tolerance, 0.5 / max(indptr[endpoint + 1] - indptr[endpoint], 1))
                visited_count[side] = push_pagerank(
                    indptr,
                    indices,
                    probabilities,
                    endpoint,
                    damping,
                    endpoint_tolerance,
                    scores[side],
                    residual[side],
                    visited[side],
                )
            target = pairs[row, 1]
            pair_scores[row] = scores[0, target] - (1 - damping) * residual[0, target]
            for node in visited[0, : visited_count[0]]:
                if scores[1, node]:
                    pair_scores[row] += (
                        residual[0, node]
                        * scores[1, node]
                        * weighted_degrees[target]
                        / weighted_degrees[node]
                    )
            for side in range(2):
                for node in visited[side, : visited_count[side]]:
                    scores[side, node] = residual[side, node] = 0
    return pair_scores


@numba.njit(cache=True, fastmath=True)
def compute_pair_resource_allocation(
    indptr: np.ndarray, indices: np.ndarray, pairs: np.ndarray
) -> np.ndarray:
    """Compute the resource allocation index of node pairs: the sum of 1 / degree over common neighbours.

    Parameters
    ----------
    indptr, indices
        CSR structure of the adjacency matrix, with sorted indices.
    pairs
        Node indices, shape (pair_count, 2).

    Returns
    -------
    pair_scores
        Shape (pair_count,).
    """
    pair_scores = np.zeros(len(pairs))
    for row, (source, target) in enumerate(pairs):
        source_entry, target_entry = indptr[source], indptr[target]
        while source_entry < indptr[source + 1] and target_entry < indptr[target + 1]:
            left, right = indices[source_entry], indices[target_entry]
            if left == right:
                pair_scores[row] += 1 / (indptr[left + 1] - indptr[left])
            source_entry, target_entry = source_entry + (left <= right), target_entry + (right <= left)
    return pair_scores
