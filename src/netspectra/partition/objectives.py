"""Partition objectives: the sum over parts of cut(part) / mass(part).

A node's mass is 1 for the ratio cut, and its weighted degree for the normalized cut.
"""

import math
from typing import NamedTuple

import numba
import numpy as np
import scipy.sparse as sp

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.spectral.operators import invert_nonzero

OPERATOR_BY_OBJECTIVE = {"ratio": "combinatorial", "normalized": "normalized"}
"""The Laplacian whose eigenpairs relax each objective."""
EXTRA_EIGENPAIR_COUNT = 4


class Level(NamedTuple):
    """One level of a multilevel hierarchy: a graph whose nodes are clusters of the original nodes."""

    adjacency: sp.csr_array
    masses: np.ndarray
    """Total mass of each cluster."""
    sizes: np.ndarray
    """Number of original nodes in each cluster."""

    def compute_objective(self, parts: np.ndarray) -> float:
        """Return the objective of `parts`, the part index of each node of this level."""
        return compute_cut_objective(self.adjacency, self.masses, parts)


def build_finest_level(adjacency: sp.csr_array, objective: str) -> Level:
    """Build the level with one cluster per node.

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).
    objective
        "ratio" or "normalized".

    Returns
    -------
    level
        Has float64 weights with mean 1, and positive masses, also for isolated nodes.
    """
    weights = adjacency.data.astype(np.float64)
    weights /= weights.mean() if len(weights) else 1
    structure = adjacency.indices.astype(np.int32), adjacency.indptr.astype(np.int32)
    adjacency = sp.csr_array((weights, *structure), shape=adjacency.shape)
    adjacency.eliminate_zeros()
    masses = compute_node_masses(adjacency, objective)
    return Level(adjacency, np.maximum(masses, masses[masses > 0].min(initial=1)), np.ones(len(masses)))


def compute_node_masses(adjacency: sp.csr_array, objective: str) -> np.ndarray:
    """Return each node's mass: 1 if `objective` is "ratio", otherwise its weighted degree."""
    ones = np.ones(adjacency.shape[0])
    return ones if objective == "ratio" else adjacency @ ones


def compute_cut_objective(adjacency: sp.csr_array, masses: np.ndarray, parts: np.ndarray) -> float:
    """Compute the sum over parts of cut(part) / mass(part).

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).
    masses, parts
        Mass and part index of each node.

    Returns
    -------
    objective
        A part with zero mass has no edges, and contributes 0.
    """
    return float(compute_part_cuts(adjacency, parts) @ invert_nonzero(np.bincount(parts, masses)))


def compute_part_cuts(adjacency: sp.csr_array, parts: np.ndarray) -> np.ndarray:
    """Compute the total weight of the edges that leave each part.

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).
    parts
        Part index of each node.

    Returns
    -------
    cuts
        Shape (part_count,).
    """
    return _sum_cut_weights(
        adjacency.indptr, adjacency.indices, adjacency.data, parts.astype(np.int32, copy=False)
    )


@numba.njit(cache=True)
def _sum_cut_weights(
    indptr: np.ndarray, indices: np.ndarray, weights: np.ndarray, parts: np.ndarray
) -> np.ndarray:
    cuts = np.zeros(parts.max() + 1)
    for node, part in enumerate(parts):
        for entry in range(indptr[node], indptr[node + 1]):
            if parts[indices[entry]] != part:
                cuts[part] += weights[entry]
    return cuts


def compute_max_part_size(node_count: int, k: int, balance: float | None) -> int:
    """Compute the maximum node count of a part.

    Parameters
    ----------
    node_count, k
        Number of nodes and of parts.
    balance
        Allowed relative excess over the mean part size, or None for no constraint.

    Returns
    -------
    max_part_size
        `floor((1 + balance) * node_count / k)`, clipped to [ceil(node_count / k), node_count].
    """
    if balance is None:
        return node_count
    return max(math.floor(min((1 + balance) * node_count / k + 1e-9, node_count)), -(-node_count // k))


def count_required_eigenpairs(k: int) -> int:
    """Return k, which the lower bound requires, plus the extra eigenpairs that the sweeps use."""
    return k + EXTRA_EIGENPAIR_COUNT


def check_partition_parameters(node_count: int, k: int, objective: str, balance: float | None) -> None:
    """Validate the parameters of a partitioning problem.

    Parameters
    ----------
    node_count
        Number of nodes.
    k
        Number of parts: an integer in [1, node_count].
    objective
        "ratio" or "normalized".
    balance
        Non-negative, or None.

    Raises
    ------
    UserError
        If `k`, `objective` or `balance` is invalid.
    """
    if objective not in OPERATOR_BY_OBJECTIVE:
        raise make_unknown_name_error("objective", objective, OPERATOR_BY_OBJECTIVE)
    if not isinstance(k, int | np.integer) or not 1 <= k <= node_count:
        raise UserError(f"k must be an integer from 1 to the graph's {node_count:,} nodes; got {k}.")
    if balance is not None and not balance >= 0:
        raise UserError(
            f"balance must be 0 or more; got {balance}. For example, 0.03 allows 3% above the mean part size."
        )
