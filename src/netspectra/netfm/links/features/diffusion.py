"""Diffusion channel: distances between random node vectors under repeated neighbour averaging."""

import numpy as np
import scipy.sparse as sp

from netspectra.graph import Graph
from netspectra.netfm.links.features.columns import FeatureColumns, compute_squared_distances
from netspectra.spectral.operators import build_transition_matrix, multiply_sparse, normalise_rows_l2
from netspectra.spectral.product import TiledMatrix

STAGES = ((2, 128), (2, 128), (4, 64), (8, 64), (16, 32), (32, 16), (64, 16))
"""(Additional steps, columns kept) per stage. Longer walks have lower effective rank."""
LAZINESS = 0.25
"""Self-transition probability, which makes the walk aperiodic on bipartite graphs."""
REFERENCE_PAIR_COUNT = 2000


class DiffusionFeatures:
    """Log distances after each stage of a lazy random walk, raw and standardised against random pairs.

    Parameters
    ----------
    graph
        Input graph.
    rng
        Random number generator.
    """

    column_counts = 3 * len(STAGES), len(STAGES)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        node_count, transition = graph.node_count, build_transition_matrix(graph.adjacency)
        self_loops = sp.diags_array(np.where(graph.degrees > 0, LAZINESS, 1), dtype=np.float32)
        walk = TiledMatrix(((1 - LAZINESS) * transition + self_loops).tocsr())
        vectors = rng.integers(2, size=(node_count, STAGES[0][1]), dtype=np.int8) - np.float32(0.5)
        vectors *= np.maximum(graph.adjacency.sum(axis=1), 0.1)[:, None] ** -0.5
        random_pairs = rng.integers(node_count, size=(2, REFERENCE_PAIR_COUNT))
        self.stages = []
        for step_count, width in STAGES:
            vectors = vectors[:, :width]
            for _ in range(step_count):
                vectors = walk @ vectors
            directions = normalise_rows_l2(vectors)
            neighbour_means = multiply_sparse(transition, directions)
            log_variance = np.log(
                np.maximum(1 - np.einsum("ij,ij->i", neighbour_means, neighbour_means), 0) + 1e-5
            )
            reference = _compute_log_distance(directions, random_pairs)
            self.stages.append((directions, log_variance, reference.mean(), reference.std() + 0.05))

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        symmetric, per_endpoint = [], []
        for directions, log_variance, reference_mean, reference_std in self.stages:
            distance = _compute_log_distance(directions, endpoints)
            symmetric += [distance, np.arcsinh((distance - reference_mean) / reference_std), reference_mean]
            per_endpoint.append(log_variance[endpoints])
        return FeatureColumns(symmetric, per_endpoint)


def _compute_log_distance(directions: np.ndarray, endpoints: np.ndarray) -> np.ndarray:
    return np.log(compute_squared_distances(directions, *endpoints) / 2 + 1e-5)
