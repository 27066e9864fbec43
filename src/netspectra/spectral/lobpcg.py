"""LOBPCG (Knyazev, 2001), and a polynomial preconditioner for graphs without a sparse Cholesky factor.

SciPy's implementation has a single absolute tolerance, requires the guard vectors to converge too, and does
not pass the current Ritz values to the preconditioner, which needs them here.
"""

import logging
from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from netspectra.spectral.blocks import multiply_dense_into
from netspectra.spectral.devices import (
    Block,
    DeviceMatrix,
    add_scaled_columns,
    allocate_block,
    compute_column_norms,
    convert_like,
    convert_to_numpy,
    select_columns,
)
from netspectra.spectral.filtering import build_chebyshev_operator, scale_to_unit_diagonal
from netspectra.spectral.operators import invert_nonzero
from netspectra.spectral.problem import Eigenproblem, compute_residual_tolerances
from netspectra.spectral.subspace import apply_rayleigh_ritz

MAX_ITERATIONS = 300
MAX_DEGREE = 1000
INDEPENDENCE_TOLERANCE = 1e-9
"""Eigenvalues of the search directions' normalised Gram matrix below this count as linear dependence."""

type Preconditioner = Callable[[Block, np.ndarray, Block], Block]
"""Maps (residuals, their Ritz values, the current block) to search directions. May overwrite residuals."""


def run_lobpcg(
    problem: Eigenproblem, precondition: Preconditioner, block: Block
) -> tuple[np.ndarray, np.ndarray]:
    """Run at most `MAX_ITERATIONS` LOBPCG iterations. The caller checks convergence.

    Parameters
    ----------
    problem
        The eigenproblem.
    precondition
        Maps residuals to search directions.
    block
        Initial vectors, shape (node_count, problem.block_width). Overwritten.

    Returns
    -------
    values
        Ritz values, ascending, shape (problem.k,).
    vectors
        Ritz vectors on the host, shape (node_count, problem.k).
    """
    matrix, project, k = DeviceMatrix(problem.matrix, block), problem.build_projector(block), problem.k
    values, momentum = apply_rayleigh_ritz(matrix, project(block)), None
    for iteration in range(MAX_ITERATIONS):
        residuals = add_scaled_columns(matrix @ block, block, -values)
        active = np.flatnonzero(compute_column_norms(residuals) > compute_residual_tolerances(values) / 2)
        if not (active < k).any():
            break
        logging.getLogger(__name__).debug(
            "Iteration %d: %d of %d eigenpairs unconverged", iteration, (active < k).sum(), k
        )
        residuals = select_columns(residuals, active)
        directions = allocate_block(block, len(active) * (1 if momentum is None else 2))
        directions[:, : len(active)] = project(precondition(residuals, values[active], block))
        del residuals
        if momentum is None:
            momentum = allocate_block(block, problem.block_width)
        else:
            directions[:, len(active) :] = select_columns(momentum, active)
        values, block_coefficients, direction_coefficients = _solve_projected_problem(
            matrix, values, block, directions
        )
        multiply_dense_into(momentum, directions, direction_coefficients)
        del directions
        multiply_dense_into(block, block, block_coefficients)
        block += momentum
    if momentum is not None:
        values = apply_rayleigh_ritz(matrix, project(block))
    return values[:k], convert_to_numpy(block[:, :k])


def _solve_projected_problem(
    matrix: DeviceMatrix, values: np.ndarray, block: Block, directions: Block
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Apply Rayleigh-Ritz to [block, directions]; return the lowest values and both coefficient sets."""
    multiply_dense_into(directions, block, -convert_to_numpy(block.T @ directions), accumulate=True)
    gram, product = convert_to_numpy(directions.T @ directions), matrix @ directions
    scale = invert_nonzero(np.sqrt(gram.diagonal()))
    gram_values, gram_vectors = np.linalg.eigh(gram * np.outer(scale, scale))
    is_independent = gram_values > INDEPENDENCE_TOLERANCE
    whitening = scale[:, None] * gram_vectors[:, is_independent] / np.sqrt(gram_values[is_independent])
    coupling = convert_to_numpy(block.T @ product) @ whitening
    inner = whitening.T @ convert_to_numpy(directions.T @ product) @ whitening
    ritz_values, coefficients = np.linalg.eigh(np.block([[np.diag(values), coupling], [coupling.T, inner]]))
    block_width = len(values)
    return (
        ritz_values[:block_width],
        coefficients[:block_width, :block_width],
        whitening @ coefficients[block_width:, :block_width],
    )


def build_chebyshev_preconditioner(matrix: sp.csr_array, template: Block) -> Preconditioner:
    """Build a float32 polynomial in `D^-1 L` that approximates `(L - value I)^-1` above the Ritz values.

    Parameters
    ----------
    matrix
        The Laplacian L, with diagonal D.
    template
        Block that determines the device and precision of the residuals.

    Returns
    -------
    precondition
        Preconditioner for `run_lobpcg`.
    """
    diagonal, normalised_matrix = matrix.diagonal(), scale_to_unit_diagonal(matrix)
    scale = convert_like(template, diagonal[:, None] ** -0.5)

    def precondition(residuals: Block, values: np.ndarray, block: Block) -> Block:
        last_vector = convert_to_numpy(block[:, -1])
        cutoff = float(
            np.clip(last_vector @ (matrix @ last_vector) / (last_vector @ (diagonal * last_vector)), 1e-12, 1)
        )
        angles = np.arccosh(np.maximum((2 + cutoff - 2 * values) / (2 - cutoff), 1))
        residuals *= scale
        residuals /= convert_like(residuals, compute_column_norms(residuals))
        right_hand_side, previous, current = (
            allocate_block(residuals, len(values), itemsize=4) for _ in range(3)
        )
        right_hand_side[:] = residuals
        previous[:], current[:] = 0, right_hand_side
        operator = build_chebyshev_operator(normalised_matrix, cutoff, right_hand_side)
        # A high degree helps only if the shift is accurate. It is exact for a constant diagonal.
        degree_factor = 1.5 + 3 * min(values.max() / cutoff, 1)
        for degree in range(1, min(int(degree_factor * np.sqrt(2 / cutoff)), MAX_DEGREE)):
            previous, current = (
                current,
                add_scaled_columns(
                    operator.multiply_into(previous, current, -1),
                    right_hand_side,
                    2 * np.cosh(degree * angles),
                ),
            )
        residuals[:] = current
        residuals *= scale
        return residuals

    return precondition
