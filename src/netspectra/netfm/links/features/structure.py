"""Structural and context channels: node-level and graph-level statistics."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from netspectra.features.structural import compute_core_numbers
from netspectra.graph import Graph
from netspectra.netfm.links.features.columns import FeatureColumns
from netspectra.spectral.operators import build_transition_matrix, invert_nonzero


class StructuralFeatures:
    """Degree, clustering, core and component statistics of each endpoint, and degree mixing of the pair.

    Parameters
    ----------
    graph
        Input graph.
    triangle_counts
        Number of triangles at each node, shape (nodes,).
    """

    column_counts = 2, 17

    def __init__(self, graph: Graph, triangle_counts: np.ndarray) -> None:
        degrees, transition = graph.degrees, build_transition_matrix(graph.adjacency)
        log_degrees, clustering = np.log(degrees + 0.5), _compute_clustering(degrees, triangle_counts)
        _, self.component = connected_components(graph.adjacency, directed=False)
        component_sizes = np.bincount(self.component)[self.component]
        neighbour_log_degrees = transition @ log_degrees
        self.node_features = np.array(
            [
                log_degrees,
                degrees == 0,
                degrees == 1,
                degrees == 2,
                log_degrees - np.log(degrees.mean()),
                np.log((graph.adjacency.sum(axis=1) + 0.5) / (degrees + 0.5)),
                _estimate_missing_edges(degrees),
                clustering,
                np.log1p(triangle_counts),
                np.log1p(compute_core_numbers(graph.adjacency)),
                neighbour_log_degrees,
                np.sqrt(np.maximum(transition @ log_degrees**2 - neighbour_log_degrees**2, 0)),
                transition @ neighbour_log_degrees,
                transition @ clustering,
                np.log(transition @ invert_nonzero(degrees.astype(float)) + 0.01),
                np.log(np.minimum(component_sizes, 100)),
                component_sizes / graph.node_count,
            ],
            np.float32,
        )
        self.degree_bin = np.floor(1.5 * np.log2(degrees + 1) + 0.01).astype(np.int64)
        edge_bins = np.repeat(self.degree_bin, degrees), self.degree_bin[graph.adjacency.indices]
        shape = (self.degree_bin.max() + 1,) * 2
        mixing = sp.coo_array((np.ones(len(edge_bins[0])), edge_bins), shape=shape).toarray()
        expected = np.outer(mixing.sum(axis=0), mixing.sum(axis=0)) / mixing.sum()
        self.affinity = np.log((mixing + 10) / (expected + 10))
        """Log ratio of observed to expected edge counts between two degree bins."""

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        same_component = self.component[endpoints[0]] == self.component[endpoints[1]]
        return FeatureColumns(
            [same_component, self.affinity[*self.degree_bin[endpoints]]],
            list(self.node_features[:, endpoints]),
        )


class ContextFeatures:
    """Graph-level size, degree distribution, clustering, assortativity and weight dispersion.

    Parameters
    ----------
    graph
        Input graph.
    triangle_counts
        Number of triangles at each node, shape (nodes,).
    """

    column_counts = 10, 0

    def __init__(self, graph: Graph, triangle_counts: np.ndarray) -> None:
        degrees = graph.degrees.astype(np.float64)
        log_degrees = np.log(degrees + 0.5)
        source_log_degrees = np.repeat(log_degrees, graph.degrees)
        target_log_degrees = log_degrees[graph.adjacency.indices]
        self.values = [
            np.log(graph.node_count),
            np.log(degrees.mean()),
            np.log(np.mean(degrees**2) / degrees.mean() ** 2),
            log_degrees.std(),
            np.mean(degrees == 1),
            np.mean(degrees == 2),
            np.sqrt(_compute_clustering(degrees, triangle_counts).mean()),
            np.sqrt(2 * triangle_counts.sum() / max(degrees @ (degrees - 1), 1)),
            np.mean(
                (source_log_degrees - source_log_degrees.mean())
                * (target_log_degrees - source_log_degrees.mean())
            )
            / (source_log_degrees.var() + 1e-3),
            np.log(graph.adjacency.data).std(),
        ]

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        return FeatureColumns(self.values)


def _compute_clustering(degrees: np.ndarray, triangle_counts: np.ndarray) -> np.ndarray:
    return 2 * triangle_counts * invert_nonzero(degrees * (degrees - 1.0))


def _estimate_missing_edges(degrees: np.ndarray) -> np.ndarray:
    """Compute Robbins' estimate of a node's missing edges, (d + 1) N(d + 1) / N(d), as a log ratio.

    In a lattice, it identifies the nodes that lack exactly one edge.
    """
    counts = np.bincount(degrees, minlength=degrees.max() + 2)
    return np.log((counts[degrees + 1] + 20) / (counts[degrees] + 20)) * (degrees > 0)
