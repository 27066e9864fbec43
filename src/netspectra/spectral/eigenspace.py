"""GraphSpec's eigenspace transform: the Laplacian's eigenvectors within the span of the attributes.

Let Z be the standardised attributes, Q an orthonormal basis of its columns, L the normalised Laplacian, and
`Q'LQ = V diag(l) V'`. The features are the leading columns of `U = QV`, scaled by a strategy. U is linear in
Z, so only an (attribute_count, rank) matrix is stored. It also transforms unseen nodes, and memory is linear
in the node count.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np
import scipy.sparse as sp
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.spectral.operators import invert_nonzero, normalise_symmetric

RANK_TOLERANCE = 1e-10
"""Squared singular values below this fraction of the largest are treated as float32 rounding error."""
CHUNK_COLUMN_COUNT = 128
EIGENVALUE_SHIFT = 0.1


class Standardiser(NamedTuple):
    """Column-wise z-score transform of sparse attributes."""

    means: np.ndarray
    scales: np.ndarray
    """Reciprocal of each column's standard deviation; 0 for a constant column."""

    @classmethod
    def fit(cls, attributes: sp.csr_array) -> Self:
        """Estimate the column means and scales.

        Parameters
        ----------
        attributes
            Shape (node_count, attribute_count).

        Returns
        -------
        standardiser
            The fitted transform.
        """
        attributes_float64 = attributes.astype(np.float64)
        means, mean_squares = attributes_float64.mean(axis=0), attributes_float64.power(2).mean(axis=0)
        variances = mean_squares - means**2
        return cls(means, invert_nonzero(np.sqrt(np.where(variances > 1e-12 * mean_squares, variances, 0))))

    def __call__(self, attributes: sp.csr_array) -> LinearOperator:
        """Return Z as a linear operator, since centring would make the sparse `attributes` dense."""
        ones, offsets = np.ones((attributes.shape[0], 1)), (self.means * self.scales)[None]
        scaled = aslinearoperator(attributes @ sp.diags_array(self.scales))
        return scaled - aslinearoperator(ones) @ aslinearoperator(offsets)


class Eigenspace(NamedTuple):
    """Eigendecomposition of the Laplacian projected onto the column space of Z."""

    eigenvalues: np.ndarray
    """l in ascending order, shape (rank,), where rank is the rank of Z."""
    directions: np.ndarray
    """Shape (attribute_count, rank), with `U = Z @ directions`."""
    rotation: np.ndarray
    """V in attribute coordinates, where Q is the orthonormal basis nearest to Z."""
    rotated_lengths: np.ndarray
    """L2 norms of the columns of `Z @ rotation`."""


def fit_eigenspace(standardised: LinearOperator, adjacency: sp.csr_array) -> Eigenspace:
    """Diagonalise the normalised Laplacian within the column space of Z.

    Parameters
    ----------
    standardised
        Z, shape (node_count, attribute_count).
    adjacency
        Symmetric, shape (node_count, node_count).

    Returns
    -------
    eigenspace
        One eigenpair per dimension of the column space.

    Raises
    ------
    UserError
        If all attribute columns are constant.
    """
    axes, singular_values = _compute_principal_axes(standardised)
    to_basis = axes / singular_values
    normalised_adjacency = aslinearoperator(normalise_symmetric(adjacency.astype(np.float64)))
    similarities, vectors = eigh(
        to_basis.T @ _multiply_in_chunks(standardised.T @ normalised_adjacency @ standardised, to_basis),
        driver="evd",
    )
    eigenvalues, vectors = (1 - similarities[::-1]).clip(0, 2), np.ascontiguousarray(vectors[:, ::-1])
    norms = np.linalg.norm(singular_values[:, None] * vectors, axis=0)
    return Eigenspace(eigenvalues, to_basis @ vectors, axes @ vectors, norms)


def _compute_principal_axes(standardised: LinearOperator) -> tuple[np.ndarray, np.ndarray]:
    """Return the right singular vectors and the non-zero singular values, from the smaller Gram matrix."""
    is_wide = standardised.shape[1] > standardised.shape[0]
    gram = standardised @ standardised.T if is_wide else standardised.T @ standardised
    squared_values, vectors = eigh(_multiply_in_chunks(gram, np.eye(gram.shape[0])), driver="evd")
    if not (is_nonzero := squared_values > max(RANK_TOLERANCE * squared_values[-1], 1e-6)).any():
        raise UserError(
            f"All {standardised.shape[1]} attribute columns are constant, so there is nothing to project. "
            "Provide attributes that vary between nodes."
        )
    singular_values, vectors = np.sqrt(squared_values[is_nonzero]), vectors[:, is_nonzero]
    return standardised.T @ vectors / singular_values if is_wide else vectors, singular_values


def _multiply_in_chunks(operator: LinearOperator, block: np.ndarray) -> np.ndarray:
    starts = range(0, block.shape[1], CHUNK_COLUMN_COUNT)
    return np.hstack([operator @ block[:, start : start + CHUNK_COLUMN_COUNT] for start in starts])


STRATEGIES: dict[str, Callable[[np.ndarray, int], np.ndarray]] = {
    "inverse_eigenvalue": lambda eigenvalues, node_count: 1 / (eigenvalues + EIGENVALUE_SHIFT),
    "direct_weighting": lambda eigenvalues, node_count: 1 / (eigenvalues + EIGENVALUE_SHIFT),
    "no_scaling": lambda eigenvalues, node_count: np.ones_like(eigenvalues),
    "match_input_std": lambda eigenvalues, node_count: np.ones_like(eigenvalues),
    # The columns of U have zero mean and unit norm, so these two strategies are equivalent.
    "standardize": lambda eigenvalues, node_count: np.full_like(eigenvalues, node_count**0.5),
    "sqrt_n": lambda eigenvalues, node_count: np.full_like(eigenvalues, node_count**0.5),
    "sqrt_eigenvalue": lambda eigenvalues, node_count: np.sqrt(eigenvalues),
}
"""Column weights of each scaling strategy."""
VARIANCE_MATCHED_STRATEGIES = ("inverse_eigenvalue", "direct_weighting", "match_input_std", "sqrt_eigenvalue")
"""Strategies whose output is rescaled to the overall standard deviation of Z before truncation."""


def build_projection_matrix(
    eigenspace: Eigenspace, standardiser: Standardiser, node_count: int, strategy: str, ratio: float
) -> np.ndarray:
    """Build the matrix that maps standardised attributes to features.

    Parameters
    ----------
    eigenspace
        Result of `fit_eigenspace`.
    standardiser
        The transform that produced Z.
    node_count
        Number of rows of Z.
    strategy
        Key of `STRATEGIES`.
    ratio
        Output columns per attribute.

    Returns
    -------
    projection
        Shape (attribute_count, column_count), where column_count is at most the rank of Z.

    Raises
    ------
    UserError
        If `strategy` is unknown or `ratio` is not positive.
    """
    if strategy not in STRATEGIES:
        raise make_unknown_name_error("strategy", strategy, STRATEGIES)
    weights = STRATEGIES[strategy](eigenspace.eigenvalues, node_count)
    is_direct = strategy == "direct_weighting"
    if strategy in VARIANCE_MATCHED_STRATEGIES:
        variance = np.mean((weights * (eigenspace.rotated_lengths if is_direct else 1)) ** 2) / node_count
        weights = weights * np.sqrt(np.mean(standardiser.scales > 0) / (variance or 1))
    retained = slice(count_output_columns(ratio, len(eigenspace.directions)))
    return (eigenspace.rotation if is_direct else eigenspace.directions)[:, retained] * weights[retained]


def count_output_columns(ratio: float, attribute_count: int) -> int:
    """Compute the requested number of feature columns.

    Parameters
    ----------
    ratio
        Output columns per attribute.
    attribute_count
        Number of input columns.

    Returns
    -------
    column_count
        `ratio * attribute_count` rounded down, and at least 1.

    Raises
    ------
    UserError
        If `ratio` is not positive.
    """
    if not ratio > 0:
        raise UserError(f"ratio (output columns per attribute) must be > 0; got {ratio}.")
    return max(int(ratio * attribute_count), 1)
