"""In-place steps of subspace iteration. They process one column panel at a time to bound memory use."""

from collections.abc import Callable, Iterator

import numpy as np

from netspectra.spectral.blocks import compute_whitening_matrix, multiply_dense_into
from netspectra.spectral.devices import (
    Block,
    DeviceMatrix,
    add_scaled_columns,
    allocate_block,
    compute_column_norms,
    convert_to_numpy,
)

PANEL_WIDTH = 64


def iterate_panels(block: Block) -> Iterator[tuple[slice, Block, Block]]:
    """Iterate over `block` in panels of at most `PANEL_WIDTH` columns, reusing two buffers.

    Parameters
    ----------
    block
        Shape (n, k).

    Yields
    ------
    column_slice
        The panel's columns in `block`.
    panel
        C-contiguous copy of those columns, valid until the next iteration.
    scratch
        Buffer of the same shape, with unspecified contents.
    """
    row_count, column_count = block.shape
    buffers = [allocate_block(block, min(column_count, PANEL_WIDTH)).reshape(-1) for _ in range(2)]
    for start in range(0, column_count, PANEL_WIDTH):
        column_slice = slice(start, min(start + PANEL_WIDTH, column_count))
        panel, scratch = (
            buffer[: row_count * (column_slice.stop - start)].reshape(row_count, -1) for buffer in buffers
        )
        panel[:] = block[:, column_slice]
        yield column_slice, panel, scratch


def apply_chebyshev_filter(
    multiply_into: Callable[[Block, Block, float], object], block: Block, degree: int
) -> None:
    """Replace `block` with `T_degree(M / 2) @ block`, where T is the first-kind Chebyshev polynomial.

    Parameters
    ----------
    multiply_into
        Function of (out, panel, beta) that sets `out = M @ panel + beta * out`.
    block
        Shape (n, k).
    degree
        Polynomial degree, at least 1.
    """
    for column_slice, previous, current in iterate_panels(block):
        multiply_into(current, previous, 0)
        current *= 0.5
        for _ in range(degree - 1):
            multiply_into(previous, current, -1)
            previous, current = current, previous
        block[:, column_slice] = current


def apply_rayleigh_ritz(
    matrix: DeviceMatrix, block: Block, sort_key: Callable[[np.ndarray], np.ndarray] = np.positive
) -> np.ndarray:
    """Replace `block` with the Ritz vectors of its column space.

    Parameters
    ----------
    matrix
        Symmetric, shape (n, n).
    block
        Shape (n, k).
    sort_key
        Maps the Ritz values to keys, which are sorted in ascending order.

    Returns
    -------
    values
        Ritz values in the order of the new columns, shape (k,).
    """
    whitening = compute_whitening_matrix(block)
    projected = np.zeros_like(whitening)
    for column_slice, panel, product in iterate_panels(block):
        projected[: column_slice.stop, column_slice] = convert_to_numpy(
            block[:, : column_slice.stop].T @ matrix.multiply_into(product, panel)
        )
    projected = np.triu(projected) + np.triu(projected, 1).T
    values, rotation = np.linalg.eigh(whitening.T @ projected @ whitening)
    order = np.argsort(sort_key(values), kind="stable")
    multiply_dense_into(block, block, whitening @ rotation[:, order])
    return values[order]


def compute_residual_norms(matrix: DeviceMatrix, block: Block, values: np.ndarray) -> np.ndarray:
    """Compute `||matrix @ x - value * x||` for each column x of `block`.

    Parameters
    ----------
    matrix
        Shape (n, n).
    block
        Approximate eigenvectors, shape (n, k).
    values
        Approximate eigenvalues, shape (k,).

    Returns
    -------
    norms
        Shape (k,).
    """
    return np.concatenate(
        [
            compute_column_norms(
                add_scaled_columns(matrix.multiply_into(product, panel), panel, -values[column_slice])
            )
            for column_slice, panel, product in iterate_panels(block)
        ]
    )
