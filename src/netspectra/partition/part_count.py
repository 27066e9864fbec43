"""Operations that change the number of parts of a partition."""

import numpy as np
import scipy.sparse as sp

from netspectra.partition.objectives import Level, compute_part_cuts


def renumber_labels(labels: np.ndarray) -> np.ndarray:
    """Map non-negative `labels` to the consecutive integers from 0, preserving their order."""
    return (np.cumsum(np.bincount(labels) > 0, dtype=np.int32) - 1)[labels]


def contract_clusters(level: Level, clusters: np.ndarray) -> Level:
    """Build the quotient graph, with one node per cluster.

    Parameters
    ----------
    level
        Graph to contract.
    clusters
        Consecutive cluster index of each node.

    Returns
    -------
    coarse_level
        Graph with summed edge weights, masses and sizes, and without self-loops.
    """
    cluster_count, fine_adjacency = clusters.max() + 1, level.adjacency
    rows, columns = np.repeat(clusters, np.diff(fine_adjacency.indptr)), clusters[fine_adjacency.indices]
    is_inter_cluster = rows != columns
    adjacency = sp.csr_array(
        (fine_adjacency.data[is_inter_cluster], (rows[is_inter_cluster], columns[is_inter_cluster])),
        shape=(cluster_count, cluster_count),
    )
    return Level(adjacency, np.bincount(clusters, level.masses), np.bincount(clusters, level.sizes))


def add_singleton_parts(level: Level, labels: np.ndarray, k: int) -> np.ndarray:
    """Increase the part count to k by moving single nodes into new parts.

    Nodes are moved in ascending order of weighted degree / mass. Each existing part retains at least one
    node.

    Parameters
    ----------
    level
        The graph.
    labels
        Non-negative label of each node.
    k
        Minimum number of parts.

    Returns
    -------
    parts
        Consecutive part index of each node.
    """
    parts = renumber_labels(labels)
    part_count = parts.max() + 1
    if part_count < k:
        nodes_by_cost = np.argsort(level.adjacency.sum(axis=1) / level.masses, kind="stable")
        retained_ranks = np.zeros(part_count, int)
        np.maximum.at(retained_ranks, parts[nodes_by_cost], np.arange(len(parts)))
        parts[np.delete(nodes_by_cost, retained_ranks)[: k - part_count]] = np.arange(part_count, k)
    return parts


def merge_parts(level: Level, parts: np.ndarray, k: int) -> np.ndarray:
    """Reduce the part count to k by greedily merging the pair that lowers the objective most.

    Parameters
    ----------
    level
        The graph.
    parts
        Consecutive part index of each node.
    k
        Number of parts in the result.

    Returns
    -------
    parts
        Consecutive part index of each node.
    """
    quotient = contract_clusters(level, parts)
    pair_weights = quotient.adjacency.toarray()
    masses = quotient.masses
    cuts = compute_part_cuts(level.adjacency, parts)
    representatives = np.arange(len(masses))

    def compute_merge_deltas(part: int) -> np.ndarray:
        ratios = cuts / masses
        deltas = (
            (cuts + cuts[part] - 2 * pair_weights[part]) / (masses + masses[part]) - ratios - ratios[part]
        )
        return np.where(
            (representatives == np.arange(len(representatives))) & (representatives != part), deltas, np.inf
        )

    delta_matrix = np.array([compute_merge_deltas(part) for part in range(len(masses))])
    for _ in range(len(masses) - k):
        target, source = divmod(int(delta_matrix.argmin()), len(masses))
        cuts[target] += cuts[source] - 2 * pair_weights[target, source]
        masses[target] += masses[source]
        pair_weights[target] = pair_weights[:, target] = pair_weights[target] + pair_weights[source]
        representatives[representatives == source] = target
        delta_matrix[target] = delta_matrix[:, target] = compute_merge_deltas(target)
        delta_matrix[source] = delta_matrix[:, source] = np.inf
    return renumber_labels(representatives[parts])
