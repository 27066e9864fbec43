"""Six structural node features that are defined identically on every graph."""

import numba
import numpy as np
import scipy.sparse as sp

from netspectra.graph import Graph
from netspectra.spectral.operators import invert_nonzero

STRUCTURAL_FEATURE_NAMES = ("degree", "clustering", "pagerank", "triangles", "core", "eigenvector")
DAMPING = 0.85
TOLERANCE = 1e-7
MAX_ITERATIONS = 200


def compute_structural_features(graph: Graph) -> np.ndarray:
    """Compute the features in `STRUCTURAL_FEATURE_NAMES`.

    Parameters
    ----------
    graph
        Only PageRank and eigenvector centrality use its edge weights.

    Returns
    -------
    features
        Unscaled float32, shape (node_count, 6).
    """
    adjacency, degrees = graph.adjacency, graph.degrees.astype(np.float64)
    triangle_counts = count_triangles(adjacency)
    clustering = 2 * triangle_counts * invert_nonzero(degrees * (degrees - 1))
    # Sorting by degree makes the row-loop branch predictable, so products are up to three times as fast.
    order = np.argsort(graph.degrees, kind="stable")
    permuted = sp.csr_array(adjacency[order][:, order], dtype=np.float64)
    pagerank, centrality = np.empty((2, graph.node_count))
    pagerank[order], centrality[order] = compute_pagerank(permuted), compute_eigenvector_centrality(permuted)
    columns = degrees, clustering, pagerank, triangle_counts, compute_core_numbers(adjacency), centrality
    return np.column_stack(columns).astype(np.float32)


def standardise_columns(columns: np.ndarray) -> np.ndarray:
    """Compute column-wise z-scores.

    Parameters
    ----------
    columns
        Shape (row_count, column_count).

    Returns
    -------
    z_scores
        Float32, of the same shape. A column that is constant up to rounding error becomes 0.
    """
    mean, std = columns.mean(axis=0, dtype=np.float64), columns.std(axis=0, dtype=np.float64)
    std[std <= 1e-6 * np.abs(mean)] = 0
    return ((columns - mean) * invert_nonzero(std)).astype(np.float32)


def standardise_log_features(features: np.ndarray) -> np.ndarray:
    """Compute z-scores of `log(1 + 10 x / mean(x))`, so that high-degree nodes do not dominate.

    Parameters
    ----------
    features
        Non-negative, shape (node_count, feature_count).

    Returns
    -------
    z_scores
        Float32, of the same shape.
    """
    return standardise_columns(np.log1p(10 * features * invert_nonzero(features.mean(axis=0))))


def compute_pagerank(adjacency: sp.csr_array) -> np.ndarray:
    """Compute PageRank by power iteration, with uniform teleportation.

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).

    Returns
    -------
    scores
        Shape (node_count,), with sum 1.
    """
    node_count = adjacency.shape[0]
    inverse_degrees, scores = invert_nonzero(adjacency.sum(axis=1)), np.full(node_count, 1 / node_count)
    for _ in range(MAX_ITERATIONS):
        previous, scores = scores, DAMPING * (adjacency @ (scores * inverse_degrees))
        scores += (1 - scores.sum()) / node_count
        if np.abs(scores - previous).sum() < TOLERANCE:
            break
    return scores


def compute_eigenvector_centrality(adjacency: sp.csr_array) -> np.ndarray:
    """Compute eigenvector centrality by at most `MAX_ITERATIONS` power iterations from a uniform vector.

    Unlike a Krylov solver, this gives equivalent nodes equal values when the largest eigenvalue is repeated.

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).

    Returns
    -------
    centrality
        Shape (node_count,), with unit L2 norm.
    """
    vector = np.full(adjacency.shape[0], adjacency.shape[0] ** -0.5)
    shift = adjacency.data.mean() if adjacency.nnz else 1.0  # prevents oscillation on bipartite graphs
    for _ in range(MAX_ITERATIONS):
        previous, vector = vector, adjacency @ vector + shift * vector
        vector /= np.linalg.norm(vector)
        if np.linalg.norm(vector - previous) < TOLERANCE:
            break
    return vector


def count_triangles(adjacency: sp.csr_array) -> np.ndarray:
    # Orienting each edge towards its higher-degree endpoint bounds the out-degrees.
    """Count the triangles that contain each node.

    Parameters
    ----------
    adjacency
        Symmetric. Weights are ignored.

    Returns
    -------
    triangle_counts
        Float64, shape (node_count,).
    """
    rank = np.argsort(np.argsort(np.diff(adjacency.indptr), kind="stable")).astype(np.uint32)
    counts = _count_oriented_triangles(
        *_orient_edges_by_rank(adjacency.indptr, adjacency.indices, rank), numba.get_num_threads()
    )
    return counts.sum(axis=0, dtype=np.float64)


@numba.njit(cache=True)
def _orient_edges_by_rank(
    indptr: np.ndarray, indices: np.ndarray, rank: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the CSR structure of the edges from lower-ranked to higher-ranked nodes."""
    out_indptr = np.zeros(len(indptr), np.uint64)
    out_indices = np.empty(len(indices) + 1, np.uint32)
    edge_count = 0
    for node in range(len(rank)):
        for neighbour in indices[indptr[node] : indptr[node + 1]]:
            out_indices[edge_count] = neighbour
            edge_count += rank[node] < rank[neighbour]
        out_indptr[node + 1] = edge_count
    return out_indptr, out_indices


@numba.njit(cache=True, parallel=True)
def _count_oriented_triangles(indptr: np.ndarray, indices: np.ndarray, thread_count: int) -> np.ndarray:
    """Return per-thread triangle counts. `marks` also counts closed wedges, which avoids a branch."""
    counts = np.zeros((thread_count, len(indptr) - 1), np.int64)
    for thread in numba.prange(thread_count):
        thread_counts, marks = counts[thread], np.zeros(len(indptr) - 1, np.int32)
        for first in range(np.int64(thread), len(marks), thread_count):
            out_neighbours = indices[indptr[first] : indptr[first + 1]]
            for second in out_neighbours:
                marks[second] = 1
            for second in out_neighbours:
                closed_count = 0
                for entry in range(indptr[second], indptr[second + 1]):
                    is_marked = marks[indices[entry]] > 0
                    marks[indices[entry]] += is_marked
                    closed_count += is_marked
                thread_counts[first] += closed_count
                thread_counts[second] += closed_count
            for third in out_neighbours:
                thread_counts[third] += marks[third] - 1
                marks[third] = 0
    return counts


def compute_core_numbers(adjacency: sp.csr_array) -> np.ndarray:
    """Compute each node's core number: the largest k for which it belongs to the k-core.

    Parameters
    ----------
    adjacency
        Symmetric. Weights are ignored.

    Returns
    -------
    core_numbers
        Shape (node_count,).
    """
    degrees = np.diff(adjacency.indptr).astype(np.int64)
    order = np.argsort(degrees, kind="stable")
    bucket_starts = np.searchsorted(degrees[order], np.arange(degrees.max() + 1))
    return _run_core_decomposition(
        adjacency.indptr, adjacency.indices, degrees, order, np.argsort(order), bucket_starts
    )


@numba.njit(cache=True)
def _run_core_decomposition(
    indptr: np.ndarray,
    indices: np.ndarray,
    degrees: np.ndarray,
    order: np.ndarray,
    position: np.ndarray,
    bucket_starts: np.ndarray,
) -> np.ndarray:
    """Run Batagelj and Zaversnik's algorithm, which keeps `order` sorted by remaining degree."""
    for index in range(len(order)):
        node = order[index]
        for neighbour in indices[indptr[node] : indptr[node + 1]]:
            if degrees[neighbour] > degrees[node]:
                bucket_start = bucket_starts[degrees[neighbour]]
                swapped_node = order[bucket_start]
                order[bucket_start], order[position[neighbour]] = neighbour, swapped_node
                position[swapped_node], position[neighbour] = position[neighbour], bucket_start
                bucket_starts[degrees[neighbour]] += 1
                degrees[neighbour] -= 1
    return degrees
