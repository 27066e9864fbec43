"""Balanced minimum edge-cut partitioning with METIS."""

import numpy as np
import pymetis

from netspectra.partition.objectives import Level
from netspectra.partition.part_count import add_singleton_parts

DEFAULT_BALANCE = 0.03
MIN_NODES_PER_PART = 8
"""Below this mean part size, only recursive bisection with a tight balance avoids empty parts."""


def partition_with_metis(level: Level, k: int, seed: int, balance: float = DEFAULT_BALANCE) -> np.ndarray:
    """Partition a graph into exactly k non-empty parts of approximately equal size.

    Parameters
    ----------
    level
        The graph.
    k
        Number of parts.
    seed
        Seed of METIS.
    balance
        Allowed relative excess over the mean part size. METIS may exceed it slightly.

    Returns
    -------
    parts
        Part index of each node, shape (node_count,).
    """
    adjacency, node_count = level.adjacency, len(level.sizes)
    weights = adjacency.data
    integer_weights = (
        None if (weights == 1).all() else np.ceil(100 * weights / weights.mean()).astype(np.int64)
    )
    has_small_parts = node_count < MIN_NODES_PER_PART * k
    balance = min(balance, DEFAULT_BALANCE) if has_small_parts else balance
    options = pymetis.Options(seed=seed % 2**31, ufactor=int(np.clip(1000 * balance, 1, 1000 * k)))
    result = pymetis.part_graph(
        k,
        pymetis.CSRAdjacency(adjacency.indptr, adjacency.indices),
        eweights=integer_weights,
        recursive=has_small_parts,
        options=options,
    )
    return add_singleton_parts(level, np.asarray(result[1]), k)
