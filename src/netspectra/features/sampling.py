"""Neighbour sampling (Hamilton, Ying and Leskovec, 2017)."""

from collections.abc import Sequence

import numba
import numpy as np
import scipy.sparse as sp

MAX_FULL_BATCH_NODES, MAX_FULL_BATCH_EDGES = 200_000, 2_000_000


def needs_neighbour_sampling(adjacency: sp.csr_array) -> bool:
    """Return whether the graph exceeds `MAX_FULL_BATCH_NODES` or `MAX_FULL_BATCH_EDGES`."""
    return bool(adjacency.shape[0] > MAX_FULL_BATCH_NODES or adjacency.nnz > 2 * MAX_FULL_BATCH_EDGES)


def sample_neighbours(
    adjacency: sp.csr_array, roots: np.ndarray, fan_out: Sequence[int], rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Sample a multi-hop neighbourhood, without replacement at each node.

    Parameters
    ----------
    adjacency
        Shape (node_count, node_count).
    roots
        Indices of the start nodes.
    fan_out
        For each hop, the maximum number of edges sampled per newly visited node.
    rng
        Random number generator.

    Returns
    -------
    nodes
        Sorted indices of the visited nodes.
    edges
        Sampled edges as indices into `nodes`, shape (edge_count, 2).
    """
    is_visited, edges = np.zeros(adjacency.shape[0], bool), []
    is_visited[roots] = True
    frontier = np.flatnonzero(is_visited)
    for sample_size in fan_out:
        entry_indices, sample_counts = _sample_entry_indices(adjacency.indptr, frontier, sample_size, rng)
        edges.append(np.column_stack([frontier.repeat(sample_counts), adjacency.indices[entry_indices]]))
        was_visited = is_visited.copy()
        is_visited[edges[-1][:, 1]] = True
        frontier = np.flatnonzero(is_visited > was_visited)
    nodes, local_indices = np.flatnonzero(is_visited), np.empty(len(is_visited), np.int64)
    local_indices[nodes] = np.arange(len(nodes))
    return nodes, local_indices[np.concatenate(edges)]


def sample_row_entries(
    matrix: sp.csr_array, rows: np.ndarray, sample_size: int, rng: np.random.Generator
) -> sp.csr_array:
    """Sample an unbiased estimate of `matrix[rows]` with at most `sample_size` entries per row.

    Parameters
    ----------
    matrix
        Shape (m, n).
    rows
        Row indices.
    sample_size
        Maximum number of entries per row, sampled without replacement.
    rng
        Random number generator.

    Returns
    -------
    sample
        Shape (len(rows), n). Entries are divided by their inclusion probability.
    """
    entry_indices, sample_counts = _sample_entry_indices(matrix.indptr, rows, sample_size, rng)
    scale = ((matrix.indptr[rows + 1] - matrix.indptr[rows]) / sample_counts.clip(1)).astype(matrix.dtype)
    indptr = np.append(0, sample_counts.cumsum()).astype(matrix.indptr.dtype)
    values = matrix.data[entry_indices] * scale.repeat(sample_counts)
    return sp.csr_array((values, matrix.indices[entry_indices], indptr), shape=(len(rows), matrix.shape[1]))


@numba.njit(cache=True)
def _sample_entry_indices(
    indptr: np.ndarray, nodes: np.ndarray, sample_size: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return the CSR indices of the sampled entries, and the number of entries sampled per node."""
    entry_indices, output_count = np.empty(len(nodes) * sample_size, np.int64), 0
    for node in nodes:
        remaining_count = sample_size
        for entry in range(indptr[node], indptr[node + 1]):  # selection sampling
            if rng.random() * (indptr[node + 1] - entry) < remaining_count:
                entry_indices[output_count] = entry
                output_count, remaining_count = output_count + 1, remaining_count - 1
    return entry_indices[:output_count], np.minimum(indptr[nodes + 1] - indptr[nodes], sample_size)
