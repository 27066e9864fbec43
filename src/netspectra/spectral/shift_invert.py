"""Shift-invert Lanczos (ARPACK on a SuperLU factor), for graphs with small separators."""

from collections.abc import Callable

import numba
import numpy as np
import pymetis
import scipy.sparse as sp
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh, splu

from netspectra.spectral.devices import compute_column_norms
from netspectra.spectral.filtering import is_rapidly_mixing
from netspectra.spectral.operators import multiply_sparse
from netspectra.spectral.problem import (
    ABSOLUTE_TOLERANCE,
    RELATIVE_TOLERANCE,
    Eigenproblem,
    compute_residual_tolerances,
)

MAX_MEAN_DEGREE = 50
"""Denser graphs are not ordered: their factor is rarely sparse, and iterative solvers converge fast."""
MAX_SMALL_MATRIX_ENTRIES = 70_000
"""Up to this entry count, ordering is cheap enough to try on rapidly mixing graphs too."""
SLOW_MIXING_FLOPS, RAPID_MIXING_FLOPS = 300, 10
"""Factorisation budget in operations per matrix entry and block column, by mixing rate."""
ILL_CONDITIONED_WEIGHT_RATIO, ILL_CONDITIONED_FLOPS = 1e8, 1e11
"""A larger max/min edge weight ratio can stall iterative solvers, so it gets this minimum total budget."""
MAX_RESTARTS = 30

type LinearSolver = Callable[[np.ndarray], np.ndarray]


def find_fill_reducing_order(problem: Eigenproblem) -> np.ndarray | None:
    """Compute a nested-dissection ordering if factorisation is expected to be faster than iteration.

    Parameters
    ----------
    problem
        The eigenproblem.

    Returns
    -------
    order
        Node permutation, or None if the Cholesky factor is too expensive.
    """
    matrix = problem.matrix
    adjacency = sp.diags_array(matrix.diagonal()) - matrix
    is_ill_conditioned = adjacency.data.max() > ILL_CONDITIONED_WEIGHT_RATIO * adjacency.data.min()
    if not is_ill_conditioned and matrix.nnz > MAX_MEAN_DEGREE * matrix.shape[0]:
        return None
    is_rapid = not is_ill_conditioned and is_rapidly_mixing(problem)
    if is_rapid and matrix.nnz > MAX_SMALL_MATRIX_ENTRIES:
        return None
    order = np.asarray(
        pymetis.nested_dissection(pymetis.CSRAdjacency(adjacency.indptr, adjacency.indices))[0]
    )
    permuted = adjacency[order][:, order]
    flop_budget = max(
        float((RAPID_MIXING_FLOPS if is_rapid else SLOW_MIXING_FLOPS) * matrix.nnz * problem.block_width),
        ILL_CONDITIONED_FLOPS * is_ill_conditioned,
    )
    return order if _is_factor_within_budget(permuted.indptr, permuted.indices, flop_budget) else None


@numba.njit(cache=True)
def _is_factor_within_budget(indptr: np.ndarray, indices: np.ndarray, flop_budget: float) -> bool:
    """Return whether the squared column counts of the Cholesky factor sum to at most `flop_budget`."""
    node_count = len(indptr) - 1
    parent = np.full(node_count, -1)
    last_visited_row = np.full(node_count, -1)
    column_counts = np.zeros(node_count)
    for row in range(node_count):
        for column in indices[indptr[row] : indptr[row + 1]]:
            while column < row and last_visited_row[column] != row:  # ascend the elimination tree
                last_visited_row[column] = row
                flop_budget -= 2 * float(column_counts[column]) + 1
                column_counts[column] += 1
                if parent[column] < 0:
                    parent[column] = row
                column = parent[column]
        if flop_budget < 0:
            return False
    return True


def factorise_laplacian(problem: Eigenproblem, order: np.ndarray) -> LinearSolver:
    """Factorise the Laplacian, shifted by `ABSOLUTE_TOLERANCE` to make it non-singular.

    Parameters
    ----------
    problem
        The eigenproblem.
    order
        Fill-reducing node permutation.

    Returns
    -------
    solve
        Function that applies the Laplacian's pseudo-inverse, up to the shift, to one vector.
    """
    shifted = problem.matrix + ABSOLUTE_TOLERANCE * sp.eye_array(len(order))
    factor = splu(
        shifted[order][:, order].tocsc(), "NATURAL", diag_pivot_thresh=0, options={"SymmetricMode": True}
    )
    order = order[np.argsort(factor.perm_c)].astype(np.uint32)
    lower, pivots, null_space = sp.tril(factor.L, -1, "csc"), factor.U.diagonal(), problem.null_space[order]
    indptr, row_indices, component_labels = (
        array.astype(np.uint32) for array in (lower.indptr, lower.indices, null_space.indices)
    )
    return lambda vector: _solve_ldl(
        np.ascontiguousarray(vector),
        order,
        indptr,
        row_indices,
        lower.data,
        pivots,
        component_labels,
        null_space.data,
    )


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def _solve_ldl(
    vector: np.ndarray,
    order: np.ndarray,
    indptr: np.ndarray,
    row_indices: np.ndarray,
    lower: np.ndarray,
    pivots: np.ndarray,
    component_labels: np.ndarray,
    null_space: np.ndarray,
) -> np.ndarray:
    """Solve with the L D L' factorisation, which reads half as much memory as SuperLU's LU solve."""
    permuted, solution = vector[order], np.empty_like(vector)
    _project_out_null_space(permuted, component_labels, null_space)
    for column in range(len(permuted)):
        solved_entry = permuted[column]
        for entry in range(indptr[column], indptr[column + 1]):
            permuted[row_indices[entry]] -= lower[entry] * solved_entry
    for column in range(len(permuted) - 1, -1, -1):
        total = permuted[column] / pivots[column]
        for entry in range(indptr[column], indptr[column + 1]):
            total -= lower[entry] * permuted[row_indices[entry]]
        permuted[column] = total
    _project_out_null_space(permuted, component_labels, null_space)
    for index, node in enumerate(order):
        solution[node] = permuted[index]
    return solution


@numba.njit(cache=True)
def _project_out_null_space(vector: np.ndarray, component_labels: np.ndarray, null_space: np.ndarray) -> None:
    coefficients = np.zeros(component_labels.max() + 1)
    for node, component in enumerate(component_labels):
        coefficients[component] += null_space[node] * vector[node]
    for node, component in enumerate(component_labels):
        vector[node] -= null_space[node] * coefficients[component]


def run_lanczos(
    problem: Eigenproblem, solve: LinearSolver, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray] | None:
    """Compute the smallest eigenpairs by shift-invert Lanczos.

    A single run can miss copies of a repeated eigenvalue despite small residuals. The search therefore
    restarts from a new random vector, orthogonal to the current eigenvectors, until it finds no smaller
    eigenvalue.

    Parameters
    ----------
    problem
        The eigenproblem.
    solve
        Result of `factorise_laplacian`.
    rng
        Source of the initial vectors.

    Returns
    -------
    eigenpairs
        (values, vectors), or None if ARPACK fails, a residual is too large, or restarts keep finding smaller
        eigenvalues.
    """
    try:
        values, vectors = _run_deflated_arpack(solve, np.zeros((problem.matrix.shape[0], 0)), problem.k, rng)
        for _ in range(4):
            min_remaining_value = _run_deflated_arpack(solve, vectors, 1, rng, RELATIVE_TOLERANCE)[0][0]
            displaced_count = int(
                (values - compute_residual_tolerances(values) / 100 > min_remaining_value).sum()
            )
            if not displaced_count:
                residuals = compute_column_norms(multiply_sparse(problem.matrix, vectors) - vectors * values)
                return (
                    (values, vectors)
                    if (residuals <= compute_residual_tolerances(values) / 2).all()
                    else None
                )
            extra_values, extra_vectors = _run_deflated_arpack(solve, vectors, displaced_count, rng)
            values = np.concatenate([values, extra_values])
            smallest_indices = np.argsort(values, kind="stable")[: problem.k]
            values = values[smallest_indices]
            vectors = np.hstack([vectors, extra_vectors]).take(smallest_indices, axis=1)
    except ArpackError:
        pass
    return None


def _run_deflated_arpack(
    solve: LinearSolver, locked_vectors: np.ndarray, k: int, rng: np.random.Generator, tolerance: float = 1e-9
) -> tuple[np.ndarray, np.ndarray]:
    """Return the k smallest eigenpairs orthogonal to `locked_vectors`."""

    def deflate_vector(vector: np.ndarray) -> np.ndarray:
        return vector - locked_vectors @ (locked_vectors.T @ vector) if locked_vectors.size else vector

    def apply_inverse(vector: np.ndarray) -> np.ndarray:
        return deflate_vector(solve(vector))  # the locked subspace is invariant: one projection suffices

    node_count = len(locked_vectors)
    operator = LinearOperator((node_count, node_count), apply_inverse, dtype=np.float64)
    initial_vector = apply_inverse(deflate_vector(rng.standard_normal(node_count)))
    inverse_values, vectors = eigsh(
        operator, k, v0=initial_vector, tol=tolerance, maxiter=MAX_RESTARTS, rng=rng
    )
    return 1 / inverse_values[::-1] - ABSOLUTE_TOLERANCE, np.ascontiguousarray(vectors[:, ::-1])
