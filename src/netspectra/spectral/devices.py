"""Device-specific primitives. The solvers use only these, `@` and slicing, so they run on any device.

A block is a tall dense matrix: a NumPy array on the device "cpu", and a torch tensor on any other. NumPy's
BLAS is faster on CPUs and avoids importing torch. Small matrices and control flow always stay in NumPy.
"""

import warnings
from typing import Any

import numpy as np
import scipy.sparse as sp

from netspectra.spectral.product import TiledMatrix, add_scaled_into, allocate_aligned

type Block = Any


def move_to_device(array: np.ndarray, device: str) -> Block:
    """Convert a NumPy array to a block on `device`.

    Parameters
    ----------
    array
        Host array.
    device
        "cpu" or a torch device name.

    Returns
    -------
    block
        `array` itself on "cpu", otherwise a tensor.
    """
    if device == "cpu":
        return array
    import torch

    return torch.as_tensor(array, device=device)


def convert_to_numpy(block: Block) -> np.ndarray:
    """Return `block` as a NumPy array, copying it to the host if it is a tensor."""
    return block if isinstance(block, np.ndarray) else block.cpu().numpy()


def convert_like(template: Block, array: np.ndarray) -> Block:
    """Convert an array to the device and floating-point precision of `template`.

    Parameters
    ----------
    template
        Block that determines the device and precision.
    array
        Host array.

    Returns
    -------
    block
        C-contiguous, with the shape of `array`.
    """
    array = np.ascontiguousarray(array, f"f{template.itemsize}")
    return array if isinstance(template, np.ndarray) else template.new_tensor(array)


def allocate_block(
    template: Block, column_count: int, row_count: int | None = None, itemsize: int | None = None
) -> Block:
    """Allocate a block on the device of `template`. Its contents are unspecified.

    Parameters
    ----------
    template
        Block that determines the device and the defaults.
    column_count, row_count
        Shape. `row_count` defaults to `len(template)`.
    itemsize
        Bytes per float. Defaults to `template.itemsize`.

    Returns
    -------
    block
        C-contiguous, shape (row_count, column_count).
    """
    row_count, itemsize = len(template) if row_count is None else row_count, itemsize or template.itemsize
    if isinstance(template, np.ndarray):
        return allocate_aligned(row_count, column_count, f"f{itemsize}")
    import torch

    return template.new_zeros((row_count, column_count), dtype=getattr(torch, f"float{8 * itemsize}"))


def get_chunk_row_count(block: Block) -> int:
    """Return the rows per chunk of `block`: few enough for a CPU cache, or enough to saturate a GPU."""
    return 2**11 if isinstance(block, np.ndarray) else 2**18


def select_columns(block: Block, column_indices: np.ndarray) -> Block:
    """Return a C-contiguous copy of `block[:, column_indices]`."""
    return (
        block.take(column_indices, axis=1)
        if isinstance(block, np.ndarray)
        else block[:, column_indices.tolist()].contiguous()
    )


def compute_column_norms(block: Block) -> np.ndarray:
    """Return the L2 norm of each column of `block`, as a float64 NumPy array."""
    if isinstance(block, np.ndarray):
        return np.sqrt(np.einsum("ij,ij->j", block, block, dtype=np.float64))
    return np.sqrt(convert_to_numpy(block.square().sum(0)), dtype=np.float64)


def add_scaled_columns(out: Block, block: Block, factors: np.ndarray) -> Block:
    """Compute `out += block * factors` in place.

    Parameters
    ----------
    out, block
        Shape (n, k), on the same device.
    factors
        Scale factor of each column, shape (k,), on the host.

    Returns
    -------
    out
        The updated block.
    """
    if isinstance(out, np.ndarray):
        add_scaled_into(out, block, convert_like(block, factors))
        return out
    return out.addcmul_(block, convert_like(block, factors))


class DeviceMatrix:
    """A sparse matrix that multiplies C-contiguous blocks on one device.

    Parameters
    ----------
    matrix
        Shape (m, n), on the host.
    template
        Block that determines the device and precision.
    """

    def __init__(self, matrix: sp.csr_array, template: Block) -> None:
        self._matrix: Any
        if isinstance(template, np.ndarray):
            entries = convert_like(template, matrix.data)
            self._matrix = TiledMatrix(
                sp.csr_array((entries, matrix.indices, matrix.indptr), shape=matrix.shape)
            )
            return
        import torch

        matrix = matrix.sorted_indices()  # torch requires sorted column indices
        indptr, indices = (
            torch.as_tensor(part, device=template.device) for part in (matrix.indptr, matrix.indices)
        )
        with warnings.catch_warnings(action="ignore"):  # torch warns that CSR support is in beta
            self._matrix = torch.sparse_csr_tensor(
                indptr, indices, convert_like(template, matrix.data), matrix.shape, check_invariants=False
            )

    def multiply_into(self, out: Block, block: Block, beta: float = 0) -> Block:
        """Compute `out = matrix @ block + beta * out` in place.

        Parameters
        ----------
        out
            Shape (m, k).
        block
            Shape (n, k).
        beta
            Scale factor of the previous contents of `out`.

        Returns
        -------
        out
            The updated block.
        """
        if isinstance(out, np.ndarray):
            self._matrix.multiply_into(out, block, beta)
            return out
        return out.addmm_(self._matrix, block, beta=beta)

    def __matmul__(self, block: Block) -> Block:
        return self.multiply_into(allocate_block(block, block.shape[1], self._matrix.shape[0]), block)
