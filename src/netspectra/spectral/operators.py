"""Normalised adjacency matrices, and sparse-dense matrix multiplication."""

import numpy as np
import scipy.sparse as sp

from netspectra.spectral.product import TiledMatrix


def multiply_sparse(matrix: sp.csr_array, block: np.ndarray) -> np.ndarray:
    """Compute `matrix @ block` in parallel. The result is independent of the thread count.

    Parameters
    ----------
    matrix
        Shape (m, n).
    block
        Shape (n, k).

    Returns
    -------
    product
        Shape (m, k), with the dtype of `block`.
    """
    return TiledMatrix(matrix, repeated=False) @ block


def invert_nonzero(values: np.ndarray) -> np.ndarray:
    """Return the element-wise reciprocal of `values`, with 0 where a value is 0."""
    return np.divide(1, values, out=np.zeros_like(values), where=values != 0)


def normalise_rows_l2(block: np.ndarray) -> np.ndarray:
    """Return a copy of `block` with each non-zero row scaled to unit L2 norm."""
    return block * invert_nonzero(np.sqrt(np.einsum("ij,ij->i", block, block)))[:, None]


def scale_rows_and_columns(
    matrix: sp.csr_array, row_factors: np.ndarray, column_factors: np.ndarray
) -> sp.csr_array:
    """Compute `diag(row_factors) @ matrix @ diag(column_factors)`.

    Parameters
    ----------
    matrix
        Shape (m, n).
    row_factors, column_factors
        Shapes (m,) and (n,).

    Returns
    -------
    scaled
        Shares its index arrays with `matrix`.
    """
    data = matrix.data * np.repeat(row_factors, np.diff(matrix.indptr)) * column_factors[matrix.indices]
    return sp.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def normalise_symmetric(adjacency: sp.csr_array, regulariser: float = 0.0) -> sp.csr_array:
    """Compute the symmetrically normalised adjacency matrix `D^-1/2 A D^-1/2`.

    Parameters
    ----------
    adjacency
        A, with weighted degrees D.
    regulariser
        Constant added to each degree.

    Returns
    -------
    normalised
        Has the sparsity pattern of `adjacency`.
    """
    scale = invert_nonzero(np.sqrt(adjacency.sum(axis=1) + regulariser))
    return scale_rows_and_columns(adjacency, scale, scale)


def build_transition_matrix(adjacency: sp.csr_array) -> sp.csr_array:
    """Compute the random-walk transition matrix `D^-1 A`, which averages over neighbours.

    Parameters
    ----------
    adjacency
        A, with weighted degrees D.

    Returns
    -------
    transition
        Row-stochastic, except that isolated nodes have zero rows.
    """
    return scale_rows_and_columns(
        adjacency, invert_nonzero(adjacency.sum(axis=1)), np.ones(adjacency.shape[1], adjacency.dtype)
    )


def add_self_loops(adjacency: sp.csr_array) -> sp.csr_array:
    """Return `adjacency + w I`, where w is the mean edge weight, or 1 if there are no edges."""
    loop_weight = adjacency.data.mean() if adjacency.nnz else 1
    return adjacency + loop_weight * sp.eye_array(adjacency.shape[0], dtype=adjacency.dtype, format="csr")
