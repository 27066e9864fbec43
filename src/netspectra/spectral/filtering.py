"""Float32 Chebyshev low-pass filters of a Laplacian: the mixing test and the initial block for LOBPCG."""

import logging

import numpy as np
import scipy.sparse as sp

from netspectra.spectral.devices import Block, DeviceMatrix, allocate_block, move_to_device
from netspectra.spectral.operators import scale_rows_and_columns
from netspectra.spectral.problem import RELATIVE_TOLERANCE, Eigenproblem, compute_residual_tolerances
from netspectra.spectral.subspace import apply_chebyshev_filter, apply_rayleigh_ritz, compute_residual_norms

PROBE_CUTOFF = 0.01
"""The mixing test attenuates eigenvalues above this cutoff, and passes those below about a tenth of it."""
PROBE_COUNT, PROBE_DEGREE = 4, 60
MAX_GAIN, MAX_DEGREE, MAX_ITERATIONS = 1e7, 100, 30
MIN_RESIDUAL = 2e-6
"""The smallest residual norm attainable in float32."""


def scale_to_unit_diagonal(matrix: sp.csr_array) -> sp.csr_array:
    """Return `D^-1/2 matrix D^-1/2`, where D is the diagonal. A Laplacian's spectrum is then in [0, 2]."""
    scale = matrix.diagonal() ** -0.5
    return scale_rows_and_columns(matrix, scale, scale)


def build_chebyshev_operator(matrix: sp.csr_array, cutoff: float, template: Block) -> DeviceMatrix:
    """Shift and scale a Laplacian so that the eigenvalue interval [cutoff, 2] maps linearly to [2, -2].

    Parameters
    ----------
    matrix
        Laplacian with a unit diagonal.
    cutoff
        Lower end of the stopband.
    template
        Block that determines the device and precision.

    Returns
    -------
    operator
        The matrix M of `apply_chebyshev_filter`.
    """
    entries = matrix.data * (-4 / (2 - cutoff))
    entries[matrix.data > 0] = 2 * cutoff / (2 - cutoff)  # only the diagonal is positive
    return DeviceMatrix(sp.csr_array((entries, matrix.indices, matrix.indptr), shape=matrix.shape), template)


def is_rapidly_mixing(problem: Eigenproblem) -> bool:
    """Test whether the Laplacian has few eigenvalues near 0, so that iterative solvers converge fast.

    The squared norm of a low-pass-filtered Gaussian vector estimates the number of such eigenvalues.

    Parameters
    ----------
    problem
        The Laplacian and its null space.

    Returns
    -------
    is_rapid
        Whether the estimate, excluding the null space, is below `problem.block_width / 4`.
    """
    node_count, component_count = problem.null_space.shape
    noise = np.random.default_rng(0).standard_normal((node_count, PROBE_COUNT), np.float32)
    apply_chebyshev_filter(
        build_chebyshev_operator(scale_to_unit_diagonal(problem.matrix), PROBE_CUTOFF, noise).multiply_into,
        noise,
        PROBE_DEGREE,
    )
    gain = np.cosh(PROBE_DEGREE * np.arccosh((2 + PROBE_CUTOFF) / (2 - PROBE_CUTOFF)))
    return bool(np.square(noise / gain).sum() / PROBE_COUNT - component_count < problem.block_width / 4)


def build_initial_block(problem: Eigenproblem, rng: np.random.Generator, device: str) -> Block:
    """Build the initial block for LOBPCG.

    The block is Gaussian. For a normalised Laplacian, float32 subspace iteration then refines it, usually to
    convergence.

    Parameters
    ----------
    problem
        The eigenproblem.
    rng
        Source of the random block.
    device
        Device of the result.

    Returns
    -------
    initial_block
        Float64, shape (node_count, problem.block_width).
    """
    block = move_to_device(
        rng.standard_normal((problem.matrix.shape[0], problem.block_width), np.float32), device
    )
    if np.allclose(problem.matrix.diagonal(), 1):
        _run_subspace_iteration(problem, block)
    initial_block = allocate_block(block, problem.block_width, itemsize=8)
    initial_block[:] = block
    return initial_block


def _run_subspace_iteration(problem: Eigenproblem, block: Block) -> None:
    """Run Chebyshev-filtered subspace iteration on `block` in place."""
    matrix, project, k = DeviceMatrix(problem.matrix, block), problem.build_projector(block), problem.k
    for _ in range(MAX_ITERATIONS):
        values = apply_rayleigh_ritz(matrix, project(block))
        # Slightly stricter than the stopping criterion of LOBPCG, which divides by 2.
        tolerances = np.maximum(compute_residual_tolerances(values[:k]) / 2.2, MIN_RESIDUAL)
        residual_ratios = compute_residual_norms(matrix, block, values)[:k] / tolerances
        if residual_ratios.max() <= 1:
            return
        cutoff = float(np.clip(max(values[-1], (1 + RELATIVE_TOLERANCE) * values[k - 1]), MIN_RESIDUAL, 1.5))
        angles = np.arccosh(np.maximum((2 + cutoff - 2 * np.append(values[:k], 0)) / (2 - cutoff), 1 + 1e-9))
        required_degree = (np.log(4 * residual_ratios.clip(0.25)) / angles[:k]).max()
        degree = int(np.clip(min(required_degree, np.log(MAX_GAIN) / angles[k]), 2, MAX_DEGREE))
        logging.getLogger(__name__).debug("%d of %d eigenpairs unconverged", (residual_ratios > 1).sum(), k)
        apply_chebyshev_filter(
            build_chebyshev_operator(problem.matrix, cutoff, block).multiply_into, block, degree
        )
