"""The truncated SVD of a symmetric matrix, by Chebyshev-filtered subspace iteration (Zhou and Saad, 2007)."""

import logging

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import reverse_cuthill_mckee

from netspectra.spectral.blocks import canonicalise_signs, multiply_dense_into
from netspectra.spectral.devices import (
    Block,
    DeviceMatrix,
    convert_like,
    convert_to_numpy,
    move_to_device,
    select_columns,
)
from netspectra.spectral.subspace import (
    apply_chebyshev_filter,
    apply_rayleigh_ritz,
    compute_residual_norms,
    iterate_panels,
)

VALUE_TOLERANCE = 0.005
"""Relative error of each singular value. Residuals may be larger, as the error is quadratic in them."""
RESIDUAL_TOLERANCE = 0.02
ABSOLUTE_TOLERANCE = 1e-5
"""Resolution of float32, relative to the largest singular value."""
MAX_GAIN = 1e7
"""Maximum filter amplification. Beyond it, rounding error dominates the less amplified directions."""
MAX_DEGREE = 16
MAX_ITERATIONS = 100

log = logging.getLogger(__name__)


def compute_truncated_svd(
    matrix: sp.csr_array, rank: int, seed: int = 0, device: str = "cpu"
) -> tuple[np.ndarray, np.ndarray]:
    """Compute the eigenpairs of largest magnitude of a symmetric matrix, which give its truncated SVD.

    Parameters
    ----------
    matrix
        Symmetric, shape (n, n).
    rank
        Number of eigenpairs, capped at n.
    seed
        Seed of the initial block.
    device
        Device of the subspace iteration.

    Returns
    -------
    vectors
        Orthonormal float32 columns, shape (n, rank).
    values
        Signed float32 eigenvalues in descending order of magnitude, shape (rank,).

    Raises
    ------
    ArithmeticError
        If the iteration does not converge within `MAX_ITERATIONS`.

    Examples
    --------
    >>> compute_truncated_svd(sp.csr_array(1 - np.eye(3)), 2)[1].round(3).tolist()
    [2.0, -1.0]
    """
    node_count = matrix.shape[0]
    rank = min(rank, node_count)
    if rank == 0 or not matrix.data.any():
        return np.eye(node_count, rank, dtype=np.float32), np.zeros(rank, np.float32)
    block_width, scale = rank + max(rank // 4, 16), float(np.abs(matrix.data).max())
    matrix = (matrix / scale).astype(np.float32)
    if node_count <= max(3 * block_width, 300):
        values, vectors = np.linalg.eigh(matrix.toarray().astype(np.float64))
        leading_indices = np.argsort(-np.abs(values), kind="stable")[:rank]
        values, vectors = values[leading_indices], vectors.take(leading_indices, axis=1).astype(np.float32)
    else:
        order = reverse_cuthill_mckee(matrix, symmetric_mode=True)  # improves cache locality
        matrix = matrix[order][:, order]
        block = move_to_device(
            np.random.default_rng(seed).random((node_count, block_width), np.float32), device
        )
        block -= 0.5
        values = _run_subspace_iteration(matrix, rank, block)[:rank]
        vectors = convert_to_numpy(block[:, :rank])[np.argsort(order)]
    return canonicalise_signs(vectors), (scale * values).astype(np.float32)


def _run_subspace_iteration(host_matrix: sp.csr_array, rank: int, block: Block) -> np.ndarray:
    """Overwrite `block` with the eigenvectors, and return their eigenvalues."""
    matrix, previous_gains = DeviceMatrix(host_matrix, block), np.zeros(rank)
    for column_slice, panel, product in iterate_panels(block):
        block[:, column_slice] = matrix.multiply_into(product, panel)
    for _ in range(MAX_ITERATIONS):
        values = apply_rayleigh_ritz(matrix, block, lambda values: -np.abs(values))
        residuals = compute_residual_norms(matrix, block, values)
        gains = np.hypot(values, residuals)  # ||Ax||: unlike in x'Ax, eigenvalues +v and -v do not cancel
        noise_floor = ABSOLUTE_TOLERANCE * gains[0]
        sorted_gains = np.sort(gains)[::-1]
        has_gap = (
            sorted_gains[-1]
            < (1 - RESIDUAL_TOLERANCE) * sorted_gains[rank - 1]
            < (1 + RESIDUAL_TOLERANCE) * previous_gains[-1]
        )
        is_converged = residuals <= (RESIDUAL_TOLERANCE if has_gap else VALUE_TOLERANCE) * gains + noise_floor
        if (
            is_converged[:rank].all()
            and gains[rank:].max() <= (1 + VALUE_TOLERANCE) * gains[rank - 1] + noise_floor
        ):
            return values
        if np.allclose(sorted_gains[:rank], previous_gains, rtol=VALUE_TOLERANCE / 10, atol=noise_floor):
            # The filter's magnitude is even, so it cannot separate eigenvalues +v and -v whose total
            # multiplicity exceeds the block width. A shifted power step does.
            shifts = np.copysign(gains + noise_floor, values)
            norms = np.hypot(residuals, values + shifts)
            for column_slice, panel, product in iterate_panels(block):
                matrix.multiply_into(product, panel)
                block[:, column_slice] = (
                    product + panel * convert_like(block, shifts[column_slice])
                ) / convert_like(block, norms[column_slice])
        previous_gains = sorted_gains[:rank]
        cutoff = max(min(sorted_gains[-1], 0.98 * sorted_gains[rank - 1]), noise_floor)
        is_dominant = (residuals <= 10 * ABSOLUTE_TOLERANCE * gains) & (gains > 3 * cutoff)
        locked_count = int(np.cumprod(is_dominant[: max(len(values) // 8, 8)]).sum())
        max_gain = max(gains[locked_count:].max(), np.linalg.norm(residuals[:locked_count]))
        growth_rate = np.arccosh(max(max_gain / cutoff, 1.01))
        degree = int(np.clip(np.log(MAX_GAIN) / growth_rate, 1, MAX_DEGREE))
        log.debug("%d of %d singular values converged", is_converged[:rank].sum(), rank)
        _apply_deflated_filter(
            DeviceMatrix(host_matrix * (2 / cutoff), block),
            block,
            values[:locked_count] * (2 / cutoff),
            degree,
        )
    raise ArithmeticError(
        f"The truncated SVD with rank={rank} did not converge in {MAX_ITERATIONS} iterations."
    )


def _apply_deflated_filter(
    operator: DeviceMatrix, block: Block, locked_values: np.ndarray, degree: int
) -> None:
    """Apply `T_degree(operator / 2)` in place, deflating the first `len(locked_values)` columns."""
    locked_vectors = select_columns(block, np.arange(len(locked_values)))

    def multiply_deflated(out: Block, panel: Block, beta: float) -> None:
        operator.multiply_into(out, panel, beta)
        if len(locked_values):
            multiply_dense_into(
                out,
                locked_vectors,
                -locked_values[:, None] * convert_to_numpy(locked_vectors.T @ panel),
                accumulate=True,
            )

    apply_chebyshev_filter(multiply_deflated, block[:, len(locked_values) :], degree)
