"""Dense operations on a tall block of column vectors, shared by the eigensolvers."""

import numpy as np
import scipy.linalg

from netspectra.spectral.devices import Block, convert_like, convert_to_numpy, get_chunk_row_count


def multiply_dense_into(out: Block, block: Block, coefficients: np.ndarray, accumulate: bool = False) -> None:
    """Write `block @ coefficients` to `out` in row chunks, without allocating another block.

    Parameters
    ----------
    out
        Destination, shape (n, m). May alias `block`.
    block
        Shape (n, k).
    coefficients
        Shape (k, m), on the host.
    accumulate
        Whether to add the product to `out` instead of overwriting it.
    """
    device_coefficients, chunk_row_count = convert_like(block, coefficients), get_chunk_row_count(block)
    for start in range(0, len(block), chunk_row_count):
        rows = slice(start, start + chunk_row_count)
        if accumulate:
            out[rows] += block[rows] @ device_coefficients
        else:
            out[rows] = block[rows] @ device_coefficients


def compute_whitening_matrix(block: Block) -> np.ndarray:
    """Compute W such that `block @ W` has orthonormal columns.

    Uses shifted Cholesky QR, and falls back to Householder QR if `block` is rank-deficient.

    Parameters
    ----------
    block
        Shape (n, k). If ill-conditioned, it is overwritten with a better-conditioned basis of its span.

    Returns
    -------
    whitening
        W, shape (k, k).
    """
    identity = np.eye(block.shape[1])
    shift = 10 * np.finfo(f"f{block.itemsize}").eps * identity
    for _ in range(4):
        gram = convert_to_numpy(block.T @ block).astype(np.float64)
        norms = np.sqrt(gram.diagonal())
        if not norms.all():
            break
        gram /= np.outer(norms, norms)
        min_eigenvalue, max_eigenvalue = np.linalg.eigvalsh(gram)[[0, -1]]
        is_well_conditioned = min_eigenvalue > max_eigenvalue / 100
        factor = np.linalg.cholesky(
            gram
            if is_well_conditioned
            else gram + max_eigenvalue * shift + max(-min_eigenvalue, 0) * np.sign(shift)
        )
        whitening = (np.linalg.inv(factor) / norms).T
        if is_well_conditioned:
            return whitening
        multiply_dense_into(block, block, whitening)
    block[:] = convert_like(block, scipy.linalg.qr(convert_to_numpy(block), mode="economic")[0])
    return identity


def orthonormalise_columns(block: np.ndarray) -> np.ndarray:
    """Compute an orthonormal basis of the column space of `block`.

    Parameters
    ----------
    block
        Shape (n, k). Not modified.

    Returns
    -------
    basis
        Shape (n, k).
    """
    block = block.copy()
    multiply_dense_into(block, block, compute_whitening_matrix(block))
    return block


def canonicalise_signs(vectors: np.ndarray) -> np.ndarray:
    """Flip column signs in place so that each column's entry of largest magnitude is positive.

    Parameters
    ----------
    vectors
        Shape (n, k).

    Returns
    -------
    vectors
        The same array.
    """
    vectors *= np.where(vectors.max(axis=0) >= -vectors.min(axis=0), 1, -1).astype(vectors.dtype)
    return vectors
