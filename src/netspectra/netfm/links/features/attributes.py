"""Attribute channel: similarity of two nodes' raw, reduced and smoothed attributes."""

import numpy as np

from netspectra.graph import Graph
from netspectra.netfm.links.features.columns import FeatureColumns, compute_squared_distances, split_pairs
from netspectra.netfm.nodes.features.projections import compute_principal_components, normalise_attributes
from netspectra.spectral.operators import build_transition_matrix, multiply_sparse, normalise_rows_l2

RANK = 48
REFERENCE_PAIR_COUNT = 2000


class AttributeFeatures:
    """Attribute similarities, also standardised against random pairs and against edges.

    Parameters
    ----------
    graph
        Graph with attributes and at least one edge.
    rng
        Random number generator.
    """

    column_counts = 16, 2

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        assert graph.attributes is not None
        self.attributes = normalise_attributes(graph.attributes)
        components = compute_principal_components(self.attributes, RANK, rng)
        # A constant column keeps the cosine informative with only one or two attributes.
        self.reduced = normalise_rows_l2(np.pad(components, ((0, 0), (0, 1)), constant_values=0.3))
        transition = build_transition_matrix(graph.adjacency)
        self.neighbour_means = multiply_sparse(transition, self.reduced)
        self.smoothed = normalise_rows_l2(
            self.reduced + self.neighbour_means + multiply_sparse(transition, self.neighbour_means)
        )
        samples = (
            rng.integers(graph.node_count, size=(2, REFERENCE_PAIR_COUNT)),
            rng.choice(graph.edges(), REFERENCE_PAIR_COUNT).T,
        )
        self.random_pair_moments, self.edge_moments = (
            [
                (similarity.mean(), similarity.std() + 0.01)
                for similarity in self._compute_similarities(endpoints)
            ]
            for endpoints in samples
        )

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        symmetric: list[np.ndarray | float] = [1.0]
        for similarity, (random_mean, random_std), (edge_mean, edge_std) in zip(
            self._compute_similarities(endpoints), self.random_pair_moments, self.edge_moments, strict=True
        ):
            z_score = np.arcsinh((similarity - random_mean) / random_std)
            separation = (edge_mean - random_mean) / random_std
            symmetric += [
                similarity,
                z_score,
                np.arcsinh((similarity - edge_mean) / edge_std),
                np.arcsinh(separation),
                np.tanh(separation) * z_score,
            ]
        neighbour_means = self.neighbour_means[endpoints]
        return FeatureColumns(
            symmetric,
            [
                np.einsum("spc,spc->sp", neighbour_means, self.reduced[nodes])
                for nodes in (endpoints, endpoints[::-1])
            ],
        )

    def _compute_similarities(self, endpoints: np.ndarray) -> list[np.ndarray]:
        raw = np.concatenate(
            [
                (self.attributes[first] * self.attributes[second]).sum(axis=1)
                for first, second in split_pairs(endpoints)
            ]
        )
        return [
            np.arcsinh(raw),
            *(
                1 - compute_squared_distances(vectors, *endpoints) / 2
                for vectors in (self.reduced, self.smoothed)
            ),
        ]
