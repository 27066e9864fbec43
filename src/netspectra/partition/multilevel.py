"""Multilevel refinement: cluster the nodes within their parts, then move clusters, from coarse to fine."""

import numba
import numpy as np

from netspectra.partition.annealing import anneal_partition
from netspectra.partition.objectives import Level
from netspectra.partition.part_count import contract_clusters, renumber_labels

SWEEPS_PER_LEVEL = 16
CLUSTER_GROWTH_FACTOR = 4
"""Ratio of the maximum cluster sizes of consecutive levels."""
INITIAL_OVERLOAD_FRACTION, FINAL_OVERLOAD_FRACTION = 0.1, 0.002
"""Excess size / `max_part_size` at which one more node costs about objective / node_count."""
MEAN_SLACK_NODES = 5
"""Mean of the random slack added to the initial overload, which small parts need to exchange nodes."""
MAX_CLUSTER_FRACTION = 0.25


def refine_partition(
    level: Level, parts: np.ndarray, max_part_size: int, temperature: float, rng: np.random.Generator
) -> np.ndarray:
    """Refine a partition with one multilevel V-cycle of simulated annealing.

    Parameters
    ----------
    level
        The graph.
    parts
        Initial part index of each node.
    max_part_size
        Maximum node count of a part in the result.
    temperature
        Initial temperature at each level, relative to its mean edge weight.
    rng
        Random number generator.

    Returns
    -------
    parts
        New part index of each node. The objective may increase if `temperature` > 0 or the size constraint is
        active.
    """
    node_count, k = len(parts), parts.max() + 1
    objective_per_node = max(level.compute_objective(parts), 1 / level.masses.sum()) / node_count
    levels, clusterings = [level], []
    max_cluster_size = CLUSTER_GROWTH_FACTOR * rng.uniform(0.5, 1.5)
    while max_cluster_size <= MAX_CLUSTER_FRACTION * node_count / k:
        clusters = _cluster_nodes(levels[-1], parts, max_cluster_size, rng)
        max_cluster_size *= CLUSTER_GROWTH_FACTOR
        if clusters.max() < 0.9 * len(clusters):
            levels.append(contract_clusters(levels[-1], clusters))
            clusterings.append(clusters)
            coarse_parts = np.empty(clusters.max() + 1, np.int32)
            coarse_parts[clusters] = parts
            parts = coarse_parts
    # The initial penalty is low, so that full parts can exchange nodes by exceeding max_part_size.
    initial_overload = INITIAL_OVERLOAD_FRACTION * max_part_size + rng.exponential(MEAN_SLACK_NODES)
    penalties = objective_per_node / np.geomspace(
        initial_overload, FINAL_OVERLOAD_FRACTION * max_part_size, len(levels) * SWEEPS_PER_LEVEL
    ).reshape(-1, SWEEPS_PER_LEVEL)
    temperatures = temperature * np.linspace(1, -0.2, SWEEPS_PER_LEVEL).clip(0)
    for current_level, level_penalties in zip(reversed(levels), penalties, strict=True):
        mean_weight = current_level.adjacency.data.mean() if current_level.adjacency.nnz else 1.0
        parts = anneal_partition(
            current_level,
            parts,
            max_part_size,
            temperatures * mean_weight,
            level_penalties,
            int(rng.integers(2**31)),
        )
        if clusterings:
            parts = parts[clusterings.pop()]
    return _enforce_max_part_size(level, parts, max_part_size, penalties[-1, -1])


def _enforce_max_part_size(level: Level, parts: np.ndarray, max_part_size: int, penalty: float) -> np.ndarray:
    """Double the penalty until no part is oversized, so that the lowest-cost moves happen first."""
    while np.bincount(parts).max() > max_part_size:
        penalties = penalty * 2.0 ** np.arange(1, 9)
        parts = anneal_partition(level, parts, max_part_size, np.zeros(8), penalties, 0)
        penalty = penalties[-1]
    return parts


def _cluster_nodes(
    level: Level, parts: np.ndarray, max_cluster_size: float, rng: np.random.Generator
) -> np.ndarray:
    adjacency = level.adjacency
    order = np.argsort(np.diff(adjacency.indptr) + 2 * rng.random(len(parts), np.float32))
    graph_arrays = adjacency.indptr, adjacency.indices, adjacency.data, level.sizes
    return renumber_labels(_propagate_labels(*graph_arrays, parts, order, max_cluster_size))


@numba.njit(cache=True)
def _propagate_labels(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    sizes: np.ndarray,
    parts: np.ndarray,
    order: np.ndarray,
    max_cluster_size: float,
) -> np.ndarray:
    """Run size-constrained label propagation (Meyerhenke, Sanders and Schulz, 2014) within each part."""
    clusters = np.arange(len(parts)).astype(np.int32)
    cluster_sizes = sizes.copy()
    weight_to_cluster = np.zeros(len(parts))
    for _ in range(2):
        for node in order:
            best = source = clusters[node]
            cluster_sizes[source] -= sizes[node]
            for entry in range(indptr[node], indptr[node + 1]):
                if parts[indices[entry]] == parts[node]:
                    cluster = clusters[indices[entry]]
                    weight_to_cluster[cluster] += weights[entry]
                    is_better = weight_to_cluster[cluster] > weight_to_cluster[best] or (
                        weight_to_cluster[cluster] == weight_to_cluster[best]
                        and cluster_sizes[cluster] < cluster_sizes[best]
                    )
                    if is_better and (
                        cluster_sizes[cluster] + sizes[node] <= max_cluster_size or cluster == source
                    ):
                        best = cluster
            for entry in range(indptr[node], indptr[node + 1]):
                weight_to_cluster[clusters[indices[entry]]] = 0
            clusters[node] = best
            cluster_sizes[best] += sizes[node]
    return clusters
