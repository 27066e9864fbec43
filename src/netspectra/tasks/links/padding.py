"""Unscored pairs that equalise how often nodes occur among a link split's queries.

Degree-matched and hard negatives reuse the test edges' endpoints. Without padding, a pair whose endpoints
occur often is therefore a test edge, and one whose endpoints occur once is a uniform negative.
"""

import numpy as np

from netspectra.graph import Graph, compute_pair_keys
from netspectra.tasks.links.negatives import mask_valid_negatives

BUCKETS_PER_DOUBLING = 2
ROUND_COUNT = 10


def pad_queries(
    visible_graph: Graph, query_keys: np.ndarray, edge_keys: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Add random non-edges between the queried nodes.

    Afterwards each queried node occurs about as often as the most frequent one of a similar visible degree.

    Parameters
    ----------
    visible_graph
        The graph without held-out edges.
    query_keys, edge_keys
        The sorted `compute_pair_keys` of the queries, and of all edges including the held-out ones.
    rng
        The random generator.

    Returns
    -------
    padded_keys
        A sorted superset of `query_keys`.
    """
    node_count = visible_graph.node_count

    def count_occurrences(keys: np.ndarray) -> np.ndarray:
        return np.bincount(np.concatenate(np.divmod(keys, node_count)), minlength=node_count)

    counts = count_occurrences(query_keys)
    buckets = (BUCKETS_PER_DOUBLING * np.log2(1 + visible_graph.degrees)).astype(int)
    bucket_maxima = np.zeros(buckets.max() + 1, int)
    np.maximum.at(bucket_maxima, buckets, counts)
    target_counts = bucket_maxima[buckets] * (counts > 0)
    for _ in range(ROUND_COUNT):  # each round discards its self-loops, edges and duplicates
        endpoints = rng.permutation(
            np.arange(node_count).repeat(target_counts - count_occurrences(query_keys))
        )
        pairs = endpoints[: len(endpoints) // 2 * 2].reshape(-1, 2)
        non_edges = pairs[mask_valid_negatives(pairs, visible_graph, edge_keys)]
        query_keys = np.union1d(query_keys, compute_pair_keys(non_edges, node_count))
    return query_keys
