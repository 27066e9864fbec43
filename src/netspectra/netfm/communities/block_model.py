"""Community detection: k-means at several scales, refined and ranked by a degree-corrected block model."""

import warnings

import numpy as np
import scipy.sparse as sp
from scipy.special import xlogy
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from netspectra.graph import Graph
from netspectra.netfm.edge_weights import compress_weights
from netspectra.netfm.nodes.features.embedding import compute_embedding_blocks
from netspectra.netfm.nodes.features.representations import compute_component_sizes
from netspectra.spectral.operators import normalise_rows_l2

SCALE_WINDOWS = ((0, 2), (0, 3), (1, 4), (2, 5))
"""Slices of the scales. Dense graphs with many communities need the first; sparse ones with few, the last."""
KMEANS_RESTARTS = 4
KMEANS_SAMPLE_SIZE = 6000
REFINEMENT_ITERATIONS = 5
MOVE_THRESHOLD = 1.0
"""Log-odds by which another community must exceed a node's current one for the node to move."""
MAX_REFINED_COMMUNITIES = 2000
"""Refinement is skipped above this count, because the block model has one rate per pair of communities."""
MAX_SCORES_PER_BATCH = 2**23


def find_communities(
    graph: Graph, community_count: int, excluded_channel: str | None, rng: np.random.Generator
) -> np.ndarray:
    """Cluster each window of scales, refine it, and select the partition of highest likelihood.

    Parameters
    ----------
    graph
        Input graph.
    community_count
        Number of communities.
    excluded_channel
        Name of the input channel to omit, or None.
    rng
        Random number generator.

    Returns
    -------
    communities
        Shape (nodes,). Every index below `min(community_count, nodes)` occurs.
    """
    node_count, adjacency = graph.node_count, compress_weights(graph.adjacency)
    if community_count == 1 or community_count >= node_count:
        return np.arange(node_count) % community_count
    # Down-weight components much smaller than an average community when fitting the centroids.
    sample_weights = np.minimum(4 * community_count * compute_component_sizes(adjacency) / node_count, 1)
    scales, attributes = compute_embedding_blocks(graph, excluded_channel, rng)
    should_refine = excluded_channel != "local" and community_count <= MAX_REFINED_COMMUNITIES
    candidates = []
    for window in filter(None, (scales[start:stop] for start, stop in SCALE_WINDOWS)):
        communities = _run_k_means(
            normalise_rows_l2(np.hstack([*window, attributes * len(window) ** 0.5])),
            community_count,
            sample_weights,
            rng,
        )
        for _ in range(REFINEMENT_ITERATIONS * should_refine):
            communities = _reassign_nodes(adjacency, communities, community_count)
        candidates.append(communities)
    return _fill_empty_communities(
        max(
            candidates,
            key=lambda communities: _compute_log_likelihood(adjacency, communities, community_count),
        ),
        community_count,
    )


def _build_membership_matrix(communities: np.ndarray, community_count: int) -> sp.csr_array:
    nodes = np.arange(len(communities))
    return sp.csr_array((np.ones(len(nodes)), (nodes, communities)), shape=(len(nodes), community_count))


def _compute_log_likelihood(adjacency: sp.csr_array, communities: np.ndarray, community_count: int) -> float:
    """Compute Karrer and Newman's (2011) log-likelihood plus the log prior of the assignments."""
    membership = _build_membership_matrix(communities, community_count)
    block_weights, sizes = membership.T @ adjacency @ membership, membership.sum(axis=0)
    volumes = block_weights.sum(axis=1)
    return float(
        xlogy(block_weights.data, block_weights.data).sum() / 2
        - xlogy(volumes, volumes).sum()
        + xlogy(sizes, sizes).sum()
    )


def _run_k_means(
    points: np.ndarray, community_count: int, sample_weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    sample = rng.permutation(len(points))[: max(KMEANS_SAMPLE_SIZE, 10 * community_count)]
    restarts = KMEANS_RESTARTS if community_count <= 100 else 1
    model = KMeans(community_count, n_init=restarts, max_iter=50, random_state=int(rng.integers(2**31)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # too few distinct points
        return np.asarray(model.fit(points[sample], sample_weight=sample_weights[sample]).predict(points))


def _reassign_nodes(adjacency: sp.csr_array, communities: np.ndarray, community_count: int) -> np.ndarray:
    """Move each node to its most probable community, given its neighbours and the block rates."""
    nodes, membership = np.arange(len(communities)), _build_membership_matrix(communities, community_count)
    community_weights = adjacency @ membership
    block_weights = (membership.T @ community_weights).toarray() + 0.1
    volumes = block_weights.sum(axis=1)
    affinity = np.log(block_weights * volumes.sum() / np.outer(volumes, volumes))
    prior = np.log(membership.sum(axis=0) + 1e-9)
    batches = np.array_split(nodes, 1 + len(nodes) * community_count // MAX_SCORES_PER_BATCH)
    reassigned = np.concatenate(
        [
            (community_weights[rows] @ affinity + prior + MOVE_THRESHOLD * membership[rows]).argmax(axis=1)
            for rows in batches
        ]
    )
    # Isolated nodes, and members of a community that would become empty, keep their assignment.
    return np.where(
        (community_weights.sum(axis=1) > 0) & np.isin(communities, reassigned), reassigned, communities
    )


def _fill_empty_communities(communities: np.ndarray, community_count: int) -> np.ndarray:
    """Move one node from the largest community to each empty one, in place."""
    for empty in np.setdiff1d(np.arange(community_count), communities):
        communities[np.argmax(communities == np.bincount(communities).argmax())] = empty
    return communities
