"""Rounding of k eigenvectors to k parts by pivoted QR, without k-means (Damle, Minden and Ying, 2019)."""

import numpy as np
import scipy.linalg


def round_eigenvectors(vectors: np.ndarray) -> np.ndarray:
    """Select k pivot nodes with nearly orthogonal rows, and assign each node to the best-aligned pivot.

    Parameters
    ----------
    vectors
        Eigenvectors, shape (node_count, k).

    Returns
    -------
    parts
        Part index of each node. Some parts may be empty.
    """
    k = vectors.shape[1]
    squared_norms, basis, pivots = np.einsum("ij,ij->i", vectors, vectors), np.zeros((k, k)), []
    for step in range(k):  # LAPACK's pivoted QR would copy the vectors, and update all of them at each step
        pivots.append(squared_norms.argmax())
        row = vectors[pivots[-1]]
        row = row - basis.T @ (basis @ row)
        basis[step] = row / np.linalg.norm(row)
        squared_norms -= (vectors @ basis[step]) ** 2
    rotated = vectors @ scipy.linalg.polar(vectors[pivots].T)[0]
    return np.abs(rotated, out=rotated).argmax(axis=1)
