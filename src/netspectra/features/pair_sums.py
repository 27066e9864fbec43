"""Exact sums over the walks, or the vector components, of node pairs."""

import numba
import numpy as np
import scipy.sparse as sp

from netspectra.spectral.operators import multiply_sparse

SOURCE_BATCH_SIZE = 64


def sum_matrix_powers(operator: sp.csr_array, pairs: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """Compute the entries at `pairs` of one or more power series of a matrix.

    Parameters
    ----------
    operator
        A symmetric matrix.
    pairs
        Shape (pair_count, 2), in any order.
    coefficients
        Shape (step_count, series_count). Row k multiplies `operator^(k + 1)`.

    Returns
    -------
    sums
        Shape (series_count, pair_count).
    """
    sums, order = np.zeros((coefficients.shape[1], len(pairs))), np.argsort(pairs[:, 0])
    sources, source_indices = np.unique(pairs[order, 0], return_inverse=True)
    for start in range(0, len(sources), SOURCE_BATCH_SIZE):
        batch = sources[start : start + SOURCE_BATCH_SIZE]
        rows = slice(*np.searchsorted(source_indices, [start, start + len(batch)]))
        entries = pairs[order[rows], 1], source_indices[rows] - start
        block = np.zeros((operator.shape[0], len(batch)), np.float32)
        block[batch, np.arange(len(batch))] = 1
        for step_coefficients in coefficients:
            block = multiply_sparse(operator, block)
            sums[:, order[rows]] += np.outer(step_coefficients, block[entries])
    return sums


def sum_short_walks(
    adjacency: sp.csr_array, pairs: np.ndarray, node_weights: np.ndarray, max_length: int
) -> np.ndarray:
    """Sum the walks between the nodes of each pair, by length.

    A walk counts as the product of the weights of its edges and of its inner nodes.

    Parameters
    ----------
    adjacency
        A symmetric matrix A.
    pairs
        Shape (pair_count, 2).
    node_weights
        The diagonal of W, shape (node_count,).
    max_length
        2 or 3.

    Returns
    -------
    sums
        Shape (max_length, pair_count): the pairs' entries of A, AWA and AWAWA.
    """
    degrees = np.diff(adjacency.indptr)
    # The source is expanded once for all its pairs, so it is the endpoint of higher degree.
    is_swapped = degrees[pairs[:, 0]] < degrees[pairs[:, 1]]
    sources, targets = np.where(is_swapped, pairs.T[::-1], pairs.T).astype(np.int64)
    order = np.argsort(sources, kind="stable")
    sums = np.empty((max_length, len(pairs)))
    sums[:, order] = _sum_grouped_walks(
        adjacency.indptr,
        adjacency.indices,
        adjacency.data.astype(np.float64),
        node_weights.astype(np.float64),
        np.searchsorted(sources[order], np.arange(len(degrees) + 1)),
        targets[order],
        max_length,
        numba.get_num_threads(),
    )
    return sums


@numba.njit(cache=True, parallel=True)
def compute_pair_dot_products(vectors: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Return the dot product of the two rows of `vectors` that each row of `pairs` indexes."""
    products = np.empty(len(pairs))
    for row in numba.prange(len(pairs)):
        first, second, total = vectors[pairs[row, 0]], vectors[pairs[row, 1]], 0.0
        for column in range(len(first)):
            total += first[column] * second[column]
        products[row] = total
    return products


@numba.njit(cache=True, parallel=True)
def _sum_grouped_walks(
    indptr: np.ndarray,
    indices: np.ndarray,
    edge_weights: np.ndarray,
    node_weights: np.ndarray,
    target_offsets: np.ndarray,
    targets: np.ndarray,
    max_length: int,
    thread_count: int,
) -> np.ndarray:
    """Sum the walks from each source to `targets[target_offsets[source] : target_offsets[source + 1]]`."""
    node_count, sums = len(node_weights), np.zeros((max_length, len(targets)))
    for thread in numba.prange(thread_count):
        # Row k holds the sums of the source's walks of length k + 1, by their last node.
        frontiers = np.zeros((2, node_count))
        for source in range(thread, node_count, thread_count):
            if target_offsets[source] == target_offsets[source + 1]:
                continue
            for entry in range(indptr[source], indptr[source + 1]):
                middle = indices[entry]
                frontiers[0, middle] = edge_weights[entry]
                if max_length == 3:
                    weight = edge_weights[entry] * node_weights[middle]
                    for next_entry in range(indptr[middle], indptr[middle + 1]):
                        frontiers[1, indices[next_entry]] += weight * edge_weights[next_entry]
            for row in range(target_offsets[source], target_offsets[source + 1]):
                target = targets[row]
                sums[0, row] = frontiers[0, target]
                for length in range(1, max_length):
                    total = 0.0
                    for entry in range(indptr[target], indptr[target + 1]):
                        middle = indices[entry]
                        total += frontiers[length - 1, middle] * node_weights[middle] * edge_weights[entry]
                    sums[length, row] = total
            for middle in indices[indptr[source] : indptr[source + 1]]:
                frontiers[0, middle] = 0
                if max_length == 3:
                    for next_entry in range(indptr[middle], indptr[middle + 1]):
                        frontiers[1, indices[next_entry]] = 0
    return sums
