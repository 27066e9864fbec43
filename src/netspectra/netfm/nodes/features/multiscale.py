"""Multiscale spectral embedding: leading eigenvectors under increasing amounts of smoothing.

Every step is equivariant to rotations of the columns, so only inner products between rows are meaningful.
"""

from collections.abc import Mapping

import numpy as np
import scipy.sparse as sp

from netspectra.netfm.nodes.features.projections import compute_principal_axes
from netspectra.spectral.blocks import orthonormalise_columns
from netspectra.spectral.operators import multiply_sparse, normalise_rows_l2, normalise_symmetric
from netspectra.spectral.product import TiledMatrix

EMBEDDING_WIDTH = 128
SCALE_WIDTHS = {0: EMBEDDING_WIDTH, 2: EMBEDDING_WIDTH, 6: 96, 16: 48, 40: 32, 100: 16}
"""Number of columns kept, by cumulative smoothing iterations."""
PASSBAND = 0.3
FILTER_DEGREE = 6
FILTER_ITERATIONS = 3


def compute_scale_embeddings(
    adjacency: sp.csr_array, initial_vectors: np.ndarray, widths: Mapping[int, int] = SCALE_WIDTHS
) -> dict[int, np.ndarray]:
    """Smooth node vectors by repeated centring, neighbour averaging and row normalisation.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).
    initial_vectors
        Shape (nodes, dimensions).
    widths
        Number of columns to keep, by increasing iteration count.

    Returns
    -------
    embeddings
        Centred unit rows by iteration count. Isolated nodes have zero rows.
    """
    strengths = adjacency.sum(axis=1)
    non_isolated = (strengths > 0).astype(np.float32)
    walk = TiledMatrix(
        normalise_symmetric(
            (adjacency + sp.diags_array(non_isolated)).tocsr(), _compute_regulariser(adjacency)
        )
    )
    stationary = strengths / max(strengths.sum(), 1)
    rows, completed, embeddings = normalise_rows_l2(initial_vectors * non_isolated[:, None]), 0, {}
    for iterations, width in widths.items():
        if width < rows.shape[1]:
            rows = rows @ compute_principal_axes(rows)[0][:, :width]
        for _ in range(iterations - completed):
            rows -= stationary @ rows  # prevents collapse to one direction
            rows = normalise_rows_l2(walk @ rows)
        completed = iterations
        embeddings[iterations] = normalise_rows_l2(
            (rows - non_isolated @ rows / max(non_isolated.sum(), 1)) * non_isolated[:, None]
        )
    return embeddings


def compute_leading_eigenvectors(adjacency: sp.csr_array, rng: np.random.Generator) -> np.ndarray:
    """Approximate the leading eigenvectors of the regularised, normalised adjacency matrix.

    Chebyshev-filtered subspace iteration runs a fixed number of times. The trailing eigenvectors do not
    converge, but smoothing suppresses them.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).
    rng
        Random number generator.

    Returns
    -------
    eigenvectors
        At most `EMBEDDING_WIDTH` columns by decreasing eigenvalue, each scaled by its squared eigenvalue.
    """
    node_count, walk = adjacency.shape[0], normalise_symmetric(adjacency, _compute_regulariser(adjacency))
    if not walk.nnz:
        return np.zeros((node_count, 1), np.float32)
    leading = np.ones(node_count, np.float32)
    for _ in range(20):
        leading += walk @ leading
        leading /= np.linalg.norm(leading)
    walk = walk / np.linalg.norm(walk @ leading)
    # Map the eigenvalues in [-1, PASSBAND] to the interval that the Chebyshev recurrence damps.
    shift = sp.eye_array(node_count, dtype=np.float32) * ((1 - PASSBAND) / 2)
    chebyshev_operator = TiledMatrix(((walk + shift) * (4 / (1 + PASSBAND))).tocsr())
    block = rng.random((node_count, min(EMBEDDING_WIDTH, node_count)), np.float32) - 0.5
    for _ in range(FILTER_ITERATIONS):
        previous, current = block, chebyshev_operator @ block / 2
        for _ in range(FILTER_DEGREE - 1):
            previous, current = current, np.subtract(chebyshev_operator @ current, previous, out=previous)
        block = orthonormalise_columns(current)
    values, rotation = np.linalg.eigh(block.T @ multiply_sparse(walk, block))
    return block @ (rotation * values.clip(0) ** 2)[:, ::-1]


def _compute_regulariser(adjacency: sp.csr_array) -> float:
    """Return the mean strength of non-isolated nodes; adding it prevents localised eigenvectors."""
    return float(adjacency.sum() / max(np.count_nonzero(np.diff(adjacency.indptr)), 1))
