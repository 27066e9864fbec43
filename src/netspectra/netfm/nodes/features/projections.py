"""Normalisation and low-dimensional projection of node feature matrices."""

import numpy as np
import scipy.sparse as sp

from netspectra.spectral.blocks import orthonormalise_columns
from netspectra.spectral.operators import invert_nonzero, multiply_sparse, scale_rows_and_columns

POWER_ITERATIONS = 2


def compute_squared_norms(rows: np.ndarray) -> np.ndarray:
    """Compute the squared Euclidean norm of each row.

    Parameters
    ----------
    rows
        Shape (nodes, dimensions).

    Returns
    -------
    squared_norms
        Shape (nodes,).
    """
    return np.einsum("ij,ij->i", rows, rows)


def compute_principal_axes(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Compute the eigendecomposition of the uncentred second-moment matrix.

    Parameters
    ----------
    rows
        Shape (nodes, dimensions).

    Returns
    -------
    axes
        Eigenvectors as columns, by decreasing eigenvalue.
    mean_squares
        Mean squared projection on each axis.
    """
    mean_squares, axes = np.linalg.eigh(rows.T @ rows / len(rows))
    return np.ascontiguousarray(axes[:, ::-1]), mean_squares[::-1].clip(0)


def centre_and_scale(rows: np.ndarray) -> np.ndarray:
    """Centre the rows and scale them to a mean squared norm of 1.

    Parameters
    ----------
    rows
        Shape (nodes, dimensions).

    Returns
    -------
    centred
        Same shape as `rows`; all zero if the rows differ only by rounding error.
    """
    centred = rows - rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    variance = float(compute_squared_norms(centred).mean())
    centred *= variance**-0.5 if variance > 1e-9 * compute_squared_norms(rows).mean() else 0
    return centred


def compute_principal_components(
    rows: sp.csr_array, component_count: int, rng: np.random.Generator
) -> np.ndarray:
    """Project sparse rows on their leading principal axes by randomised SVD.

    Parameters
    ----------
    rows
        Shape (nodes, dimensions).
    component_count
        Maximum number of output columns. A matrix with no more columns than this is not projected.
    rng
        Random number generator.

    Returns
    -------
    components
        Dense rows, normalised by `centre_and_scale`.
    """
    if rows.shape[1] <= component_count:
        return centre_and_scale(rows.toarray())
    column_means, transposed = rows.mean(axis=0), rows.T.tocsr()
    projected = rng.random((rows.shape[0], min(component_count, rows.shape[0])), np.float32) - 0.5
    projected -= projected.mean(axis=0)
    for _ in range(POWER_ITERATIONS + 1):
        axes = orthonormalise_columns(multiply_sparse(transposed, projected))
        projected = multiply_sparse(rows, axes) - column_means @ axes
    return centre_and_scale(projected)


def normalise_attributes(attributes: sp.csr_array) -> sp.csr_array:
    """Scale columns to unit variance, weight them by inverse frequency and softly normalise the rows.

    Parameters
    ----------
    attributes
        Shape (nodes, attributes), in any units.

    Returns
    -------
    normalised
        Sparse float32 matrix of the same shape. Constant columns are zero.
    """
    columns = attributes.tocsc().astype(np.float64)
    columns.eliminate_zeros()
    counts = np.diff(columns.indptr)
    density, mean = counts / columns.shape[0], columns.mean(axis=0)
    # Centre only the fully dense columns, such as a year, which keeps the sparsity pattern.
    shift = np.where(density == 1, mean, 0)
    columns.data -= shift.repeat(counts)
    deviations = np.sqrt(((columns**2).mean(axis=0) - (mean - shift) ** 2).clip(0))
    deviations[deviations <= 1e-7 * np.abs(mean)] = 0
    idf_weights = np.sqrt(density) * (1 - np.log(density.clip(1e-9)))
    columns.data *= (idf_weights * invert_nonzero(deviations)).repeat(counts)
    squared_norms = (columns**2).sum(axis=1)
    # The offset preserves part of the row norm, which is the only signal of a single column.
    row_scales = invert_nonzero(np.sqrt(squared_norms + squared_norms.mean() / min(columns.shape[1], 16)))
    return scale_rows_and_columns(columns.tocsr(), row_scales, np.ones(columns.shape[1])).astype(np.float32)


def compute_rbf_features(
    rows: np.ndarray, gamma: float, landmark_count: int, rng: np.random.Generator
) -> np.ndarray:
    """Compute Nystrom features of the RBF kernel `exp(-gamma |x - y|^2)`.

    Parameters
    ----------
    rows
        Shape (nodes, dimensions).
    gamma
        Inverse squared length scale.
    landmark_count
        Maximum number of rows sampled as landmarks.
    rng
        Random number generator.

    Returns
    -------
    features
        Shape (nodes, landmarks), normalised by `centre_and_scale`.
    """
    landmarks = rng.permutation(len(rows))[:landmark_count]
    squared_norms = gamma * compute_squared_norms(rows)
    kernel = rows @ (2 * gamma * rows[landmarks].T)
    kernel -= squared_norms[:, None]
    kernel -= squared_norms[landmarks]
    np.exp(kernel.clip(-30, 0, out=kernel), out=kernel)
    values, axes = np.linalg.eigh(kernel[landmarks])
    return centre_and_scale(kernel @ (axes / np.sqrt(values.clip(0) + 0.01)))
