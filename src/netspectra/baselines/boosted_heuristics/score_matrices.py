"""Heuristic scores of all node pairs, as symmetric float32 matrices."""

import numpy as np
import scipy.sparse as sp
from scipy.linalg import inv

from netspectra.spectral.operators import invert_nonzero, multiply_sparse, normalise_symmetric

DAMPING = 0.85
PAGERANK_STEP_RANGE = 4, 16
MAX_PAGERANK_MULTIPLICATIONS = 2e10
BATCH_SIZE = 64


def compute_walk_matrices(adjacency: sp.csr_array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Compute the three heuristics that sum over walks.

    Parameters
    ----------
    adjacency
        The unweighted matrix A, with degrees D and at least one edge.

    Returns
    -------
    resource_allocation
        `A D^-1 A`.
    three_paths
        `A D^-1/2 A D^-1/2 A` (Kovacs et al., 2019).
    pagerank
        `sum_k (DAMPING D^-1/2 A D^-1/2)^k`, for as many steps as `MAX_PAGERANK_MULTIPLICATIONS` allows.
    """
    node_count, operator = adjacency.shape[0], DAMPING * normalise_symmetric(adjacency)
    step_count = np.clip(MAX_PAGERANK_MULTIPLICATIONS // (node_count * adjacency.nnz), *PAGERANK_STEP_RANGE)
    scale = invert_nonzero(np.sqrt(adjacency.sum(axis=1)))[:, None]
    resource_allocation, three_paths, pagerank = np.empty((3, node_count, node_count), np.float32)
    for start in range(0, node_count, BATCH_SIZE):
        rows = slice(start, start + BATCH_SIZE)
        block = scale * adjacency[rows].T.toarray(order="C")
        resource_allocation[rows] = multiply_sparse(adjacency, scale * block).T
        three_paths[rows] = multiply_sparse(adjacency, scale * multiply_sparse(adjacency, block)).T
        series = first_term = operator[rows].T.toarray(order="C")
        for _ in range(int(step_count) - 1):
            series = first_term + multiply_sparse(operator, series)
        pagerank[rows] = series.T
    return resource_allocation, three_paths, pagerank


def compute_ease_matrix(adjacency: sp.csr_array, penalty: float) -> np.ndarray:
    """Compute the scores of EASE (Steck, 2019), averaged over both directions.

    EASE regresses each column of A on the others, with a ridge penalty. For a non-edge (u, v), its prediction
    is `-(A P)[u, v] / P[v, v]`, where `P = (A A + penalty I)^-1`.

    Parameters
    ----------
    adjacency
        The unweighted matrix A.
    penalty
        The ridge penalty, above 0.

    Returns
    -------
    scores
        Shape (node_count, node_count). Only the entries of non-edges are meaningful.
    """
    node_count = adjacency.shape[0]
    batches = [slice(start, start + BATCH_SIZE) for start in range(0, node_count, BATCH_SIZE)]
    matrix = np.empty((node_count, node_count), np.float32)
    for rows in batches:
        matrix[rows] = multiply_sparse(adjacency, adjacency[rows].T.toarray(order="C")).T
    matrix[np.diag_indices(node_count)] += penalty
    matrix = inv(matrix.T, overwrite_a=True, check_finite=False, assume_a="pos").T
    factors = -0.5 / matrix.diagonal()
    for rows in batches:  # A and P commute, so each row of A P requires only that row of P
        matrix[rows] = multiply_sparse(adjacency, matrix[rows].T).T * (factors[rows, None] + factors)
    return matrix
