"""The features of node pairs, and the candidate links, that the heuristics give on one graph."""

import numpy as np

from netspectra.baselines.boosted_heuristics import MAX_DENSE_NODES
from netspectra.baselines.boosted_heuristics.score_matrices import compute_ease_matrix, compute_walk_matrices
from netspectra.features.pair_sums import compute_pair_dot_products, sum_short_walks
from netspectra.graph import Graph
from netspectra.spectral.operators import (
    add_self_loops,
    build_transition_matrix,
    invert_nonzero,
    multiply_sparse,
    normalise_rows_l2,
)
from netspectra.spectral.svd import compute_truncated_svd
from netspectra.tasks.links.candidates import generate_candidates

SVD_RANK = 32
EASE_PENALTIES = 2, 16
"""In units of the mean degree."""
SKETCH_WIDTH, SKETCH_STEPS = 64, (4, 16)


class LocalHeuristics:
    """The heuristics whose cost does not grow with the number of all pairs.

    The cosines of diffused random vectors stand in for personalised PageRank.

    Parameters
    ----------
    graph
        An unweighted graph with at least one edge.
    seed
        The seed of the SVD and of the random vectors.
    """

    def __init__(self, graph: Graph, seed: int) -> None:
        self.graph = graph
        vectors, values = compute_truncated_svd(graph.adjacency, SVD_RANK, seed)
        factors = vectors * np.sqrt(np.abs(values))
        # Negative eigenvalues subtract from the reconstruction.
        self.svd_factors = [np.ascontiguousarray(factors[:, mask]) for mask in (values > 0, values < 0)]
        transition = build_transition_matrix(add_self_loops(graph.adjacency))
        block = np.random.default_rng(seed).standard_normal((graph.node_count, SKETCH_WIDTH), np.float32)
        self.sketches = []
        for step in range(1, max(SKETCH_STEPS) + 1):
            block = multiply_sparse(transition, block)
            if step in SKETCH_STEPS:
                self.sketches.append(normalise_rows_l2(block))

    def compute_features(self, pairs: np.ndarray) -> np.ndarray:
        """Return a float32 row for each pair, which does not depend on the order within a pair."""
        adjacency, degrees = self.graph.adjacency, self.graph.degrees.astype(np.float64)
        low_degrees, high_degrees = np.sort(degrees[pairs], axis=1).T
        _, common_neighbours = sum_short_walks(adjacency, pairs, np.ones(len(degrees)), 2)
        positive, negative = (compute_pair_dot_products(factors, pairs) for factors in self.svd_factors)
        columns = [
            low_degrees,
            high_degrees,
            low_degrees * high_degrees,
            common_neighbours,
            common_neighbours / low_degrees.clip(1),
            common_neighbours / high_degrees.clip(1),
            positive - negative,
            *(compute_pair_dot_products(sketch, pairs) for sketch in self.sketches),
            *self._compute_path_features(pairs),
        ]
        return np.array(columns, np.float32).T

    def find_candidates(self, sources: np.ndarray, count_per_node: int) -> np.ndarray:
        """Return non-edges of shape (pair_count, 2), grouped by source in the order of `sources`."""
        return generate_candidates(self.graph, sources, count_per_node)

    def _compute_path_features(self, pairs: np.ndarray) -> list[np.ndarray]:
        """Return resource allocation and the degree-normalised paths of length three, raw and per degree."""
        adjacency, degrees = self.graph.adjacency, self.graph.degrees.astype(np.float64)
        inverse_degrees = invert_nonzero(degrees)
        scores = (
            sum_short_walks(adjacency, pairs, inverse_degrees, 2)[1],
            sum_short_walks(adjacency, pairs, np.sqrt(inverse_degrees), 3)[2],
        )
        scale = np.sqrt(inverse_degrees[pairs].prod(axis=1))
        return [*scores, *(score * scale for score in scores)]


class DenseHeuristics(LocalHeuristics):
    """Adds EASE, personalised PageRank, and each score's ratio to the best score of either endpoint."""

    def __init__(self, graph: Graph, seed: int) -> None:
        super().__init__(graph, seed)
        mean_degree = graph.adjacency.nnz / np.count_nonzero(graph.degrees)
        positive, negative = self.svd_factors
        self.matrices = [
            *(compute_ease_matrix(graph.adjacency, penalty * mean_degree) for penalty in EASE_PENALTIES),
            *compute_walk_matrices(graph.adjacency),
            np.hstack([positive, negative]) @ np.hstack([positive, -negative]).T,
        ]
        self.best_scores = []
        for matrix in self.matrices:
            matrix[graph.adjacency.nonzero()] = 0
            np.fill_diagonal(matrix, 0)
            self.best_scores.append(matrix.max(axis=1))

    def find_candidates(self, sources: np.ndarray, count_per_node: int) -> np.ndarray:
        """Return every heuristic's top `count_per_node + degree` non-neighbours of each source."""
        adjacency, degrees, targets = self.graph.adjacency, self.graph.degrees, []
        for source in sources:
            rows = np.array([degrees, *(matrix[source] for matrix in self.matrices)], np.float32)
            excluded = np.append(adjacency.indices[slice(*adjacency.indptr[source : source + 2])], source)
            rows[:, excluded] = -np.inf
            count = min(count_per_node + degrees[source], len(degrees) - len(excluded))
            targets.append(np.unique(np.argpartition(-rows, count, axis=1)[:, :count]))
        return np.column_stack([sources.repeat(list(map(len, targets))), np.concatenate(targets)])

    def _compute_path_features(self, pairs: np.ndarray) -> list[np.ndarray]:
        pairs = np.sort(pairs, axis=1)  # so that the indices break a tie in degree
        degrees, columns = self.graph.degrees[pairs], []
        low, high = np.where(degrees[:, 0] > degrees[:, 1], pairs.T[::-1], pairs.T)
        for matrix, best_scores in zip(self.matrices, self.best_scores, strict=True):
            scores, scales = matrix[low, high], invert_nonzero(best_scores)
            columns += [scores, scores * scales[low], scores * scales[high]]
        return columns


def create_heuristics(graph: Graph, seed: int) -> LocalHeuristics:
    """Return the dense heuristics if `graph` has at most MAX_DENSE_NODES nodes, and else the local ones."""
    return (DenseHeuristics if graph.node_count <= MAX_DENSE_NODES else LocalHeuristics)(graph, seed)
