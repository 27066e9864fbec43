"""Differentiable sparse-dense matrix products on any device."""

import warnings
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp
import torch
from torch.nn.functional import embedding_bag


class _CSRIndices(NamedTuple):
    offsets: torch.Tensor
    columns: torch.Tensor

    def multiply(self, values: torch.Tensor, dense: torch.Tensor) -> torch.Tensor:
        # Equal to torch's CSR product, and several times faster on a CPU.
        return embedding_bag(
            self.columns, dense, self.offsets, mode="sum", per_sample_weights=values, include_last_offset=True
        )


class SparseOperator:
    """A sparse matrix as a differentiable function: `operator(x)` is `matrix @ x`.

    The transpose is cached; autograd would rebuild it in every backward pass.

    Parameters
    ----------
    matrix
        Shape (targets, sources).
    device
        The torch device that holds the indices and values.
    """

    def __init__(self, matrix: sp.csr_array, device: str) -> None:
        self._matrix, self._device, self.shape = matrix, device, matrix.shape
        self.rows = _CSRIndices(self._to_tensor(matrix.indptr), self._to_tensor(matrix.indices))
        self.values = self._to_tensor(matrix.data.astype(np.float32, copy=False))

    def __call__(self, dense: torch.Tensor, values: torch.Tensor | None = None) -> torch.Tensor:
        """Multiply the matrix by `dense`, in float32.

        Parameters
        ----------
        dense
            Shape (sources, width).
        values
            Shape (nnz,). Overrides the matrix's entries, and may require a gradient.

        Returns
        -------
        product
            Shape (targets, width), in the dtype of `dense`.
        """
        product = _SparseProduct.apply(dense.float(), self.values if values is None else values, self)
        return product.to(dense.dtype)

    def multiply_row_slice(self, dense: torch.Tensor, row_slice: slice) -> torch.Tensor:
        """Compute `self(dense)[row_slice]` alone, for a float32 `dense` that needs no gradient."""
        offsets = self._matrix.indptr[row_slice.start : row_slice.stop + 1]
        entries = slice(offsets[0], offsets[-1])
        indices = _CSRIndices(self._to_tensor(offsets - offsets[0]), self.rows.columns[entries])
        return indices.multiply(self.values[entries], dense)

    @cached_property
    def entry_rows(self) -> torch.Tensor:
        """The row index of each stored entry."""
        return self._to_tensor(np.arange(self.shape[0]).repeat(np.diff(self._matrix.indptr)))

    @cached_property
    def transposed(self) -> tuple[_CSRIndices, torch.Tensor]:
        """The transpose's CSR indices, and the index into `values` of each of its entries."""
        matrix = self._matrix
        order = np.arange(matrix.nnz, dtype=matrix.indptr.dtype)
        by_column = sp.csr_array((order, matrix.indices, matrix.indptr), shape=self.shape).tocsc()
        offsets, columns, permutation = map(
            self._to_tensor, (by_column.indptr, by_column.indices, by_column.data)
        )
        return _CSRIndices(offsets, columns), permutation

    @cached_property
    def transposed_values(self) -> torch.Tensor:
        """`values` in the order of the transpose's entries."""
        return self.values.index_select(0, self.transposed[1])

    @cached_property
    def csr_tensor(self) -> torch.Tensor:
        """The matrix as a torch CSR tensor."""
        with warnings.catch_warnings(action="ignore"):  # torch warns that CSR support is in beta
            return torch.sparse_csr_tensor(*self.rows, self.values, size=self.shape, check_invariants=False)

    def _to_tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.as_tensor(array, device=self._device)


class _SparseProduct(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, dense: torch.Tensor, values: torch.Tensor, operator: SparseOperator
    ) -> torch.Tensor:
        ctx.operator, ctx.has_default_values = operator, values is operator.values
        ctx.save_for_backward(dense if values.requires_grad else None, values)
        return operator.rows.multiply(values.detach(), dense.detach().contiguous())

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        operator, (dense, values), gradient = ctx.operator, ctx.saved_tensors, gradients[0].contiguous()
        dense_gradient = values_gradient = None
        if ctx.needs_input_grad[0]:
            transposed, permutation = operator.transposed
            transposed_values = (
                operator.transposed_values if ctx.has_default_values else values.index_select(0, permutation)
            )
            dense_gradient = transposed.multiply(transposed_values, gradient)
        if ctx.needs_input_grad[1]:
            values_gradient = torch.sparse.sampled_addmm(
                operator.csr_tensor, gradient, dense.T, beta=0
            ).values()
        return dense_gradient, values_gradient, None


def select_rows(dense: torch.Tensor, indices: np.ndarray) -> torch.Tensor:
    """Index a tensor's rows, with a gradient that is deterministic on the CPU.

    Parameters
    ----------
    dense
        Shape (rows, width).
    indices
        Row indices, which may repeat.

    Returns
    -------
    selected
        `dense[indices]`.
    """
    return dense.index_select(0, torch.as_tensor(indices, device=dense.device))


def multiply_pair_rows(embedding: torch.Tensor, pairs: np.ndarray) -> torch.Tensor:
    """Compute the Hadamard product of each pair's rows.

    Parameters
    ----------
    embedding
        Shape (nodes, width).
    pairs
        Row indices of shape (pair_count, 2).

    Returns
    -------
    products
        Shape (pair_count, width).
    """
    return select_rows(embedding, pairs[:, 0]) * select_rows(embedding, pairs[:, 1])
