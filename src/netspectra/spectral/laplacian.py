"""The smallest eigenpairs of a graph Laplacian.

Small graphs use a dense solver. Graphs with a sparse Cholesky factor use shift-invert Lanczos if they are
small or slowly mixing (road networks, meshes, trees, web graphs), and LOBPCG preconditioned by that factor if
Lanczos fails on repeated eigenvalues. All other graphs use subspace iteration followed by LOBPCG, which need
only sparse-dense products. Only this last path runs on `device`.
"""

import logging
from typing import NamedTuple

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.spectral.blocks import canonicalise_signs
from netspectra.spectral.devices import add_scaled_columns, compute_column_norms
from netspectra.spectral.filtering import build_initial_block
from netspectra.spectral.lobpcg import build_chebyshev_preconditioner, run_lobpcg
from netspectra.spectral.operators import invert_nonzero, multiply_sparse, scale_rows_and_columns
from netspectra.spectral.problem import Eigenproblem, compute_residual_tolerances
from netspectra.spectral.shift_invert import factorise_laplacian, find_fill_reducing_order, run_lanczos

OPERATORS = ("normalized", "combinatorial")
MAX_DENSE_NODES = 500
ILL_CONDITIONED_WEIGHT_RATIO = 1e4

log = logging.getLogger(__name__)


class Eigenpairs(NamedTuple):
    """Eigenvalues, eigenvectors and residual norms of a Laplacian L."""

    values: np.ndarray
    """Ascending, shape (k,)."""
    vectors: np.ndarray
    """Orthonormal float64 columns, shape (node_count, k)."""
    residuals: np.ndarray
    """`||L x - value * x||` of each eigenpair, shape (k,)."""


def build_laplacian(adjacency: sp.csr_array, operator: str) -> tuple[sp.csr_array, np.ndarray]:
    """Build the Laplacian `M^-1/2 (D - A) M^-1/2`.

    Parameters
    ----------
    adjacency
        A: symmetric, with weighted degrees D.
    operator
        "normalized" (M = D, with 1 for isolated nodes) or "combinatorial" (M = I).

    Returns
    -------
    laplacian
        Float64, shape (node_count, node_count).
    masses
        The diagonal of M.

    Raises
    ------
    UserError
        If `operator` is unknown.
    """
    if operator not in OPERATORS:
        raise make_unknown_name_error("operator", operator, OPERATORS)
    adjacency = sp.csr_array(adjacency, dtype=np.float64)
    degrees = adjacency.sum(axis=1)
    masses = np.where(degrees > 0, degrees, 1) if operator == "normalized" else np.ones(len(degrees))
    combinatorial = (sp.diags_array(degrees) - adjacency).tocsr()
    return scale_rows_and_columns(combinatorial, masses**-0.5, masses**-0.5), masses


def smallest_eigenpairs(
    adjacency: sp.csr_array,
    k: int,
    operator: str,
    seed: int = 0,
    include_trivial: bool = True,
    device: str = "cpu",
    require_convergence: bool = True,
) -> Eigenpairs:
    """Compute the k smallest eigenpairs of a graph Laplacian.

    Each connected component, including each isolated node, has one trivial eigenpair with eigenvalue 0. These
    come first, in descending order of component size.

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).
    k
        Number of eigenpairs. Fewer are returned if fewer exist.
    operator
        "normalized" or "combinatorial".
    seed
        Seed of the initial vectors.
    include_trivial
        Whether to include the trivial eigenpairs.
    device
        Device of the block solvers.
    require_convergence
        If False, log a warning and return unconverged eigenpairs instead of raising.

    Returns
    -------
    eigenpairs
        In ascending order of eigenvalue.

    Raises
    ------
    UserError
        If `operator` is unknown, or convergence is required and a residual exceeds its tolerance.

    Examples
    --------
    >>> path = sp.csr_array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    >>> smallest_eigenpairs(path, 5, "combinatorial").values.round(6).tolist()
    [0.0, 1.0, 3.0]
    """
    matrix, masses = build_laplacian(adjacency, operator)
    null_space = _build_null_space(adjacency, masses)
    node_count, component_count = null_space.shape
    trivial_count = min(k, component_count) if include_trivial else 0
    nontrivial_count = min(k - trivial_count, node_count - component_count)
    values, vectors = np.zeros(0), np.zeros((node_count, 0))
    if nontrivial_count:
        values, vectors = _compute_nontrivial_pairs(
            matrix, null_space, nontrivial_count, np.random.default_rng(seed), device
        )
    values = np.concatenate([np.zeros(trivial_count), np.maximum(values, 0)])
    vectors = canonicalise_signs(np.hstack([null_space[:, :trivial_count].toarray(), vectors]))
    residuals = compute_column_norms(add_scaled_columns(multiply_sparse(matrix, vectors), vectors, -values))
    if not (residuals <= compute_residual_tolerances(values, matrix.diagonal().max(initial=0))).all():
        message = f"The k={k} smallest eigenpairs did not converge (max residual {residuals.max():.1e})."
        if require_convergence:
            raise UserError(f"{message} {_explain_nonconvergence(adjacency.data)}")
        log.warning("%s %s", message, _explain_nonconvergence(adjacency.data))
    return Eigenpairs(values, vectors, residuals)


def _explain_nonconvergence(weights: np.ndarray) -> str:
    min_weight, max_weight = float(weights.min()), float(weights.max())
    if max_weight > ILL_CONDITIONED_WEIGHT_RATIO * min_weight:
        return f"Edge weights range from {min_weight:g} to {max_weight:g}; log-transform or remove them."
    return "The usual cause is a cluster of nearly equal eigenvalues, such as a high-degree node produces."


def _build_null_space(adjacency: sp.csr_array, masses: np.ndarray) -> sp.csr_array:
    """Return an orthonormal basis of the null space, with one sparse column per connected component."""
    component_count, component_labels = connected_components(adjacency, directed=False)
    column_indices = np.argsort(np.argsort(-np.bincount(component_labels), kind="stable"))[component_labels]
    entries = np.sqrt(masses * invert_nonzero(np.bincount(column_indices, masses))[column_indices])
    return sp.csr_array(
        (entries, column_indices, np.arange(len(masses) + 1)), shape=(len(masses), component_count)
    )


def _compute_nontrivial_pairs(
    matrix: sp.csr_array, null_space: sp.csr_array, k: int, rng: np.random.Generator, device: str
) -> tuple[np.ndarray, np.ndarray]:
    diagonal = matrix.diagonal()
    order = reverse_cuthill_mckee(matrix, symmetric_mode=True)  # improves cache locality
    order = order[diagonal[order] > 0]
    problem = Eigenproblem(matrix[order][:, order] / diagonal.max(), null_space[order], k)
    values, permuted_vectors = _solve_eigenproblem(problem, rng, device)
    vectors = np.zeros((len(diagonal), k))
    vectors[order] = permuted_vectors
    return values * diagonal.max(), vectors


def _solve_eigenproblem(
    problem: Eigenproblem, rng: np.random.Generator, device: str
) -> tuple[np.ndarray, np.ndarray]:
    """Select a solver, and return its eigenvalues and eigenvectors."""
    node_count = problem.matrix.shape[0]
    if node_count <= max(MAX_DENSE_NODES, 8 * problem.block_width):
        # The spectrum lies in [0, 2], so a shift of 3 sorts the null space last.
        deflated = (problem.matrix + 3 * problem.null_space @ problem.null_space.T).toarray()
        values, vectors = scipy.linalg.eigh(deflated, driver="evd")
        return values[: problem.k], vectors[:, : problem.k]
    log.info("Computing %d eigenpairs of %d nodes", problem.k, node_count)
    order = find_fill_reducing_order(problem)
    if order is None:
        initial_block = build_initial_block(problem, rng, device)
        return run_lobpcg(
            problem, build_chebyshev_preconditioner(problem.matrix, initial_block), initial_block
        )
    solve = factorise_laplacian(problem, order)
    return run_lanczos(problem, solve, rng) or run_lobpcg(
        problem,
        lambda residuals, *_: np.column_stack([solve(column) for column in residuals.T]),
        rng.standard_normal((node_count, problem.block_width)),
    )
