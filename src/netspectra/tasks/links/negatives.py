"""Negative sampling for link prediction.

Each sampler returns one non-edge per positive pair. Draws are independent, so pairs can repeat.
"""

from collections.abc import Callable

import numba
import numpy as np

from netspectra.errors import UserError
from netspectra.features.local_push import find_top_non_neighbours
from netspectra.graph import Graph, compute_pair_keys

HARD_POOL_SIZE = 250
"""HeaRT's number of candidates per endpoint."""
MAX_ROUNDS = 2000
SOURCE_BATCH_SIZE = 50_000


def sample_uniform_negatives(
    graph: Graph, positives: np.ndarray, excluded_keys: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Sample non-edges uniformly at random.

    Parameters
    ----------
    graph
        The visible graph.
    positives
        Edges of shape (pair_count, 2).
    excluded_keys
        The sorted `compute_pair_keys` of the pairs that must not be sampled.
    rng
        The random generator.

    Returns
    -------
    negatives
        Shape (pair_count, 2), with the smaller node index first.

    Raises
    ------
    UserError
        If the graph has too few non-edges.
    """
    return _sample_by_rejection(
        lambda rows: rng.integers(graph.node_count, size=(len(rows), 2)), graph, positives, excluded_keys
    )


def sample_degree_matched_negatives(
    graph: Graph, positives: np.ndarray, excluded_keys: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Sample non-edges among the positives' endpoints, so that degree does not separate the two.

    Parameters
    ----------
    graph, positives, excluded_keys, rng
        See `sample_uniform_negatives`.

    Returns
    -------
    negatives
        Shape (pair_count, 2).
    """
    return _sample_by_rejection(
        lambda rows: rng.choice(positives.ravel(), size=(len(rows), 2)), graph, positives, excluded_keys
    )


def sample_hard_negatives(
    graph: Graph, positives: np.ndarray, excluded_keys: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Pair an endpoint of each positive with one of its `HARD_POOL_SIZE` nearest non-neighbours (HeaRT).

    An endpoint without such a candidate is paired with a random node.

    Parameters
    ----------
    graph, positives, excluded_keys, rng
        See `sample_uniform_negatives`.

    Returns
    -------
    negatives
        Shape (pair_count, 2).
    """
    anchors = positives[np.arange(len(positives)), rng.integers(2, size=len(positives))]
    partners = np.full(len(anchors), -1)
    for rows in np.array_split(np.argsort(anchors, kind="stable"), 1 + len(anchors) // SOURCE_BATCH_SIZE):
        sources, source_indices = np.unique(anchors[rows], return_inverse=True)
        pools = find_nearest_non_neighbours(graph, sources, HARD_POOL_SIZE)
        pairs = np.column_stack([np.repeat(sources, HARD_POOL_SIZE), pools.ravel()])
        is_usable = (pools >= 0) & mask_valid_negatives(pairs, graph, excluded_keys).reshape(pools.shape)
        pools = np.take_along_axis(
            np.where(is_usable, pools, -1), np.argsort(~is_usable, kind="stable"), axis=1
        )
        partners[rows] = pools[source_indices, rng.integers(is_usable.sum(axis=1).clip(1)[source_indices])]

    def propose_pairs(rows: np.ndarray) -> np.ndarray:
        # An endpoint adjacent to every node has no non-edge, so each round resamples the endpoint.
        resampled_anchors = positives[rows, rng.integers(2, size=len(rows))]
        random_pairs = np.column_stack([resampled_anchors, rng.integers(graph.node_count, size=len(rows))])
        return np.where(
            partners[rows, None] >= 0, np.column_stack([anchors[rows], partners[rows]]), random_pairs
        )

    return _sample_by_rejection(propose_pairs, graph, positives, excluded_keys)


SAMPLERS = {
    "uniform": sample_uniform_negatives,
    "degree_matched": sample_degree_matched_negatives,
    "hard": sample_hard_negatives,
}


def find_nearest_non_neighbours(graph: Graph, sources: np.ndarray, candidate_count: int) -> np.ndarray:
    """Find the top non-neighbours, interleaving the resource allocation and personalised PageRank rankings.

    Parameters
    ----------
    graph
        The visible graph.
    sources
        Node indices.
    candidate_count
        The number of non-neighbours per source.

    Returns
    -------
    candidates
        Shape (len(sources), candidate_count), nearest first and padded with -1.
    """
    adjacency = graph.adjacency
    transition_probabilities = adjacency.data / np.repeat(adjacency.sum(axis=1), graph.degrees)
    return find_top_non_neighbours(
        adjacency.indptr,
        adjacency.indices,
        transition_probabilities,
        sources,
        candidate_count,
        numba.get_num_threads(),
    )


def mask_valid_negatives(pairs: np.ndarray, graph: Graph, excluded_keys: np.ndarray) -> np.ndarray:
    """Test which pairs may serve as negatives.

    Parameters
    ----------
    pairs
        Shape (pair_count, 2).
    graph
        The graph whose `node_count` defines the keys.
    excluded_keys
        See `sample_uniform_negatives`.

    Returns
    -------
    mask
        True for each pair that is neither a self-loop nor excluded.
    """
    keys = compute_pair_keys(pairs, graph.node_count)
    return (pairs[:, 0] != pairs[:, 1]) & (
        excluded_keys.take(np.searchsorted(excluded_keys, keys), mode="clip") != keys
    )


def _sample_by_rejection(
    propose_pairs: Callable[[np.ndarray], np.ndarray],
    graph: Graph,
    positives: np.ndarray,
    excluded_keys: np.ndarray,
) -> np.ndarray:
    pairs, pending_rows = np.empty((len(positives), 2), np.int64), np.arange(len(positives))
    for _ in range(MAX_ROUNDS):
        pairs[pending_rows] = propose_pairs(pending_rows)
        pending_rows = pending_rows[~mask_valid_negatives(pairs[pending_rows], graph, excluded_keys)]
        if not len(pending_rows):
            return np.sort(pairs, axis=1)
    raise UserError(
        "The graph is too small or too dense for negative sampling "
        f"(node_count={graph.node_count}, edge_count={graph.edge_count}): {len(pending_rows)} of "
        f"{len(positives)} pairs found no non-edge in {MAX_ROUNDS} rounds. Use a larger or sparser graph."
    )
