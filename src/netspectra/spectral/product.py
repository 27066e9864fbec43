"""Sparse-dense matrix multiplication on the CPU, with each row's accumulators in SIMD registers.

Plain numba loops keep the accumulators in memory, because the column count is unknown at compile time, and
take twice as long.
"""

from itertools import pairwise
from typing import Any

import numba
import numpy as np
import scipy.sparse as sp
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

VECTOR_WIDTHS = (64, 32, 16, 8, 4, 2, 1)
"""SIMD lane counts. Rows are split into segments of the first width.

The remainder is one narrower segment, or two that overlap.
"""
CACHE_LINE_BYTES = 64
PREFETCH_DISTANCE = 12
"""Number of sparse entries between prefetching a row of the block and reading it."""
MIN_TILE_COLUMNS, MIN_TILE_DEGREE = 16_384, 64
"""Minimum column count of a tile, and minimum mean number of its entries per row."""


def allocate_aligned(row_count: int, column_count: int, dtype: Any) -> np.ndarray:
    """Allocate an uninitialised array that is aligned to a cache line.

    Parameters
    ----------
    row_count, column_count
        Shape.
    dtype
        Element type.

    Returns
    -------
    block
        C-contiguous.
    """
    byte_count = row_count * column_count * np.dtype(dtype).itemsize
    buffer = np.empty(byte_count + CACHE_LINE_BYTES, np.uint8)
    return (
        buffer[-buffer.ctypes.data % CACHE_LINE_BYTES :][:byte_count]
        .view(dtype)
        .reshape(row_count, column_count)
    )


def multiply_csr_into(out: np.ndarray, matrix: sp.csr_array, block: np.ndarray, beta: float = 0) -> None:
    """Compute `out = matrix @ block + beta * out` in place. The result is independent of the thread count.

    Parameters
    ----------
    out
        C-contiguous, shape (m, k).
    matrix
        Shape (m, n).
    block
        C-contiguous, shape (n, k), with the dtype of `out`.
    beta
        Scale factor of the previous contents of `out`. If 0, they are not read.

    Raises
    ------
    ValueError
        If the shapes are incompatible.
    """
    if matrix.shape != (len(out), len(block)) or out.shape[1] != block.shape[1]:
        raise ValueError(f"Incompatible shapes: matrix={matrix.shape}, block={block.shape}, out={out.shape}.")
    entry_boundaries = matrix.indptr[-1] * np.arange(1, numba.get_num_threads()) // numba.get_num_threads()
    row_boundaries = np.concatenate(
        [[0], matrix.indptr.searchsorted(entry_boundaries.astype(matrix.indptr.dtype)), [len(out)]]
    )
    weights = matrix.data.astype(block.dtype, copy=False)
    _multiply_rows(out, row_boundaries, matrix.indptr, matrix.indices, weights, block, block.dtype.type(beta))


class TiledMatrix:
    """A sparse matrix for repeated products, split into column tiles if it is large and has long rows.

    Each tile reads a slice of the block that fits in the cache. With 132,000 nodes of degree 600, tiling
    makes a product three times as fast, and costs as much as four products.

    Parameters
    ----------
    matrix
        Shape (m, n).
    repeated
        Whether the matrix is multiplied often enough to amortise tiling. If False, it is not split.
    """

    def __init__(self, matrix: sp.csr_array, repeated: bool = True) -> None:
        self.shape = row_count, column_count = matrix.shape
        self._tiles = [(slice(None), matrix)]
        tile_count = min(column_count // MIN_TILE_COLUMNS, matrix.nnz // max(row_count, 1) // MIN_TILE_DEGREE)
        if repeated and tile_count > 1:
            column_slices = [
                slice(*bounds) for bounds in pairwise(np.arange(tile_count + 1) * column_count // tile_count)
            ]
            self._tiles = [(column_slice, matrix[:, column_slice]) for column_slice in column_slices]

    def multiply_into(self, out: np.ndarray, block: np.ndarray, beta: float = 0) -> None:
        """Compute `out = matrix @ block + beta * out` in place, as `multiply_csr_into` does."""
        if len(block) != self.shape[1]:
            raise ValueError(f"Incompatible shapes: matrix={self.shape}, block={block.shape}.")
        for column_slice, tile in self._tiles:
            multiply_csr_into(out, tile, block[column_slice], beta)
            beta = 1

    def __matmul__(self, block: np.ndarray) -> np.ndarray:
        out = allocate_aligned(self.shape[0], block.shape[1], block.dtype)
        self.multiply_into(out, np.ascontiguousarray(block))
        return out


@numba.njit(parallel=True, fastmath=True, cache=True)
def add_scaled_into(out: np.ndarray, block: np.ndarray, factors: np.ndarray) -> None:
    """Compute `out += block * factors` in place, with one factor per column."""
    for row in numba.prange(len(out)):
        for column in range(len(factors)):
            out[row, column] += block[row, column] * factors[column]


@numba.njit(parallel=True, cache=True)
def _multiply_rows(
    out: np.ndarray,
    row_boundaries: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    block: np.ndarray,
    beta: float,
) -> None:
    for chunk in numba.prange(len(row_boundaries) - 1):
        for row in range(row_boundaries[chunk], row_boundaries[chunk + 1]):
            _multiply_row(  # type: ignore[call-arg]
                out, row, np.intp(indptr[row]), np.intp(indptr[row + 1]), indices, weights, block, beta
            )


@intrinsic
def _multiply_row(
    typing_context: Any,
    out: Any,
    row: Any,
    entry_start: Any,
    entry_stop: Any,
    indices: Any,
    weights: Any,
    block: Any,
    beta: Any,
) -> Any:
    """Set `out[row]` to `weights[entries] @ block[indices[entries]] + beta * out[row]`.

    `entries` is `slice(entry_start, entry_stop)`.
    """
    if not out.layout == block.layout == "C" or out.dtype != block.dtype:
        return None
    return numba.void(out, row, entry_start, entry_stop, indices, weights, block, beta), _emit_row_product


def _emit_row_product(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
    """Emit the LLVM IR of `_multiply_row`."""
    _, row, entry_start, entry_stop, *_, beta = arguments
    out, indices, weights, block = (
        context.make_array(signature.args[index])(context, builder, arguments[index])
        for index in (0, 4, 5, 6)
    )
    column_count = builder.extract_value(block.shape, 1)
    intp = cgutils.intp_t
    itemsize = context.get_abi_sizeof(beta.type)
    prefetch_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
    prefetch = cgutils.get_or_insert_function(builder.module, prefetch_type, "llvm.prefetch.p0")

    def emit_segment_pointer(array: Any, row: Any, column: Any, vector_type: ir.VectorType) -> Any:
        offset = builder.add(builder.mul(builder.sext(row, intp), column_count), column)
        return builder.bitcast(builder.gep(array.data, [offset]), vector_type.as_pointer())

    def emit_scaled_load(scalar: Any, address: Any, vector_type: ir.VectorType) -> Any:
        first_lane = builder.insert_element(vector_type(None), scalar, intp(0))
        broadcast = builder.shuffle_vector(
            first_lane, first_lane, ir.VectorType(cgutils.int32_t, vector_type.count)(None)
        )
        return builder.fmul(
            broadcast, builder.load(address, align=itemsize, typ=vector_type), flags=["contract"]
        )

    def emit_pass(lane_count: int, *columns: Any) -> None:
        """Emit one loop over the row's entries. Segments may overlap: all loads precede all stores."""
        vector_type = ir.VectorType(beta.type, lane_count)
        segments = [(cgutils.alloca_once(builder, vector_type, zfill=True), column) for column in columns]
        with builder.if_then(builder.fcmp_ordered("!=", beta, beta.type(0))):
            for accumulator, column in segments:
                builder.store(
                    emit_scaled_load(beta, emit_segment_pointer(out, row, column, vector_type), vector_type),
                    accumulator,
                )
        with cgutils.for_range_slice(builder, entry_start, entry_stop, intp(1)) as (entry, _):
            prefetch_entry = builder.add(entry, intp(PREFETCH_DISTANCE))
            prefetch_entry = builder.select(
                builder.icmp_signed("<", prefetch_entry, indices.nitems), prefetch_entry, entry
            )
            prefetch_row, block_row = (
                builder.load(builder.gep(indices.data, [position])) for position in (prefetch_entry, entry)
            )
            for accumulator, column in segments:
                for byte_offset in range(0, lane_count * itemsize, CACHE_LINE_BYTES):
                    line_address = cgutils.pointer_add(
                        builder,
                        emit_segment_pointer(block, prefetch_row, column, vector_type),
                        byte_offset,
                        cgutils.voidptr_t,
                    )
                    # Flags: read access, high locality, data cache.
                    builder.call(prefetch, [line_address, *map(cgutils.int32_t, (0, 3, 1))])
                term = emit_scaled_load(
                    builder.load(builder.gep(weights.data, [entry])),
                    emit_segment_pointer(block, block_row, column, vector_type),
                    vector_type,
                )
                builder.store(builder.fadd(builder.load(accumulator), term, flags=["contract"]), accumulator)
        for accumulator, column in segments:
            builder.store(
                builder.load(accumulator), emit_segment_pointer(out, row, column, vector_type), align=itemsize
            )

    max_lane_count, *smaller_lane_counts = VECTOR_WIDTHS
    remainder_start = builder.and_(column_count, intp(-max_lane_count))
    with cgutils.for_range_slice(builder, intp(0), remainder_start, intp(max_lane_count)) as (column, _):
        emit_pass(max_lane_count, column)
    remainder = builder.sub(column_count, remainder_start)
    for lane_count in smaller_lane_counts:
        with builder.if_then(builder.icmp_signed("==", remainder, intp(lane_count))):
            emit_pass(lane_count, remainder_start)
        bound_checks = (
            builder.icmp_signed(">", remainder, intp(lane_count)),
            builder.icmp_signed("<", remainder, intp(2 * lane_count)),
        )
        with builder.if_then(builder.and_(*bound_checks)):
            emit_pass(lane_count, remainder_start, builder.sub(column_count, intp(lane_count)))
