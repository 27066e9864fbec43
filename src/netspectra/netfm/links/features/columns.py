"""Return type and numerical helpers of the pair feature groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numba
import numpy as np


class FeatureColumns(NamedTuple):
    """Features of a batch of node pairs."""

    symmetric: Sequence[np.ndarray | float]
    """Each has shape (pairs,) and is invariant to endpoint order, or is a graph-level scalar."""
    per_endpoint: Sequence[np.ndarray] = ()
    """Each has shape (2, pairs): one value per endpoint, which may depend on the opposite endpoint."""


def split_pairs(endpoints: np.ndarray) -> list[np.ndarray]:
    """Split pairs into chunks small enough to gather a wide row per endpoint.

    Parameters
    ----------
    endpoints
        Node indices, shape (2, pairs).

    Returns
    -------
    chunks
        Arrays of shape (2, at most 4096).
    """
    return np.array_split(endpoints, endpoints.shape[1] // 4096 + 1, axis=1)


def compute_log_lift(ratio: np.ndarray) -> np.ndarray:
    """Compute `log(max(ratio, 0) + 0.01)`, which is finite at 0.

    Parameters
    ----------
    ratio
        Observed values divided by their expectation under a null model.

    Returns
    -------
    log_lift
        Same shape as `ratio`.
    """
    return np.log(np.maximum(ratio, 0) + 0.01)


@numba.njit(parallel=True, fastmath=True, cache=True)
def compute_squared_distances(vectors: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Compute squared Euclidean distances between pairs of rows.

    For unit rows this equals `2 - 2 cos`, without the cancellation near `cos = 1`.

    Parameters
    ----------
    vectors
        Shape (nodes, dimensions).
    first
        Row index of each pair's first endpoint.
    second
        Row index of each pair's second endpoint.

    Returns
    -------
    distances
        Shape (pairs,), float32.
    """
    distances = np.empty(len(first), np.float32)
    for pair in numba.prange(len(first)):
        first_row, second_row, total = vectors[first[pair]], vectors[second[pair]], np.float32(0)
        for column in range(len(first_row)):
            total += (first_row[column] - second_row[column]) ** 2
        distances[pair] = total
    return distances
