"""Spectral, structural and attribute representations of the nodes, to which the experts are fitted."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components
from scipy.special import ndtri

from netspectra.features.structural import (
    STRUCTURAL_FEATURE_NAMES,
    compute_structural_features,
    standardise_columns,
)
from netspectra.graph import Graph
from netspectra.netfm.edge_weights import compress_weights
from netspectra.netfm.nodes.features.multiscale import (
    SCALE_WIDTHS,
    compute_leading_eigenvectors,
    compute_scale_embeddings,
)
from netspectra.netfm.nodes.features.projections import (
    centre_and_scale,
    compute_principal_axes,
    compute_principal_components,
    compute_rbf_features,
    normalise_attributes,
)
from netspectra.spectral.operators import (
    build_transition_matrix,
    invert_nonzero,
    multiply_sparse,
    normalise_rows_l2,
    scale_rows_and_columns,
)

ATTRIBUTE_WIDTH = 192
FACTOR_WIDTH = 64
LEADING_EIGENVECTOR_COUNT = 32
LANDMARK_COUNT = 160


@dataclass(frozen=True, eq=False)
class NodeRepresentations:
    """Everything that the classifier computes from a graph before it reads labels."""

    adjacency: sp.csr_array
    """Adjacency matrix with compressed weights."""
    vectors: dict[str, np.ndarray]
    """Arrays of shape (nodes, dimensions), keyed by `channel.name`."""
    node_features: np.ndarray
    """Degree, clustering and component size features, shape (nodes, 4)."""
    graph_features: np.ndarray
    """Degree moments, mean clustering and the log effective rank of each scale."""

    @cached_property
    def transition(self) -> sp.csr_array:
        """Row-normalised adjacency matrix."""
        return build_transition_matrix(self.adjacency)


def compute_representations(graph: Graph, rng: np.random.Generator) -> NodeRepresentations:
    """Compute every node representation and the context features of a graph.

    Parameters
    ----------
    graph
        Input graph.
    rng
        Random number generator.

    Returns
    -------
    representations
        Includes the attribute channel only if the graph has non-zero attributes.
    """
    adjacency, degrees = compress_weights(graph.adjacency), graph.degrees
    structure = dict(
        zip(
            STRUCTURAL_FEATURE_NAMES,
            compute_structural_features(replace(graph, adjacency=adjacency)).T,
            strict=True,
        )
    )
    vectors = _compute_spectral_vectors(adjacency, rng) | _compute_structural_vectors(
        adjacency, structure, rng
    )
    vectors |= compute_attribute_vectors(adjacency, graph.attributes, rng)
    log_degrees, clustering = np.log1p(degrees), structure["clustering"]
    node_features = [
        log_degrees.clip(max=6) / 2 - 1,
        standardise_columns(log_degrees[:, None])[:, 0] / 2,
        clustering,
    ]
    node_features.append(compute_component_sizes(adjacency) ** -0.5)
    ranks = [
        np.log(compute_effective_rank(vectors[f"spectral.{iterations}"])) / 2 - 1
        for iterations in SCALE_WIDTHS
    ]
    graph_features = [min(log_degrees.mean(), 4.5) - 2, log_degrees.std(), clustering.mean(), *ranks]
    return NodeRepresentations(
        adjacency,
        vectors,
        np.column_stack(node_features).astype(np.float32),
        np.array(graph_features, np.float32),
    )


def compute_component_sizes(adjacency: sp.csr_array) -> np.ndarray:
    """Compute the size of each node's connected component.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).

    Returns
    -------
    sizes
        Shape (nodes,).
    """
    components = connected_components(adjacency, directed=False)[1]
    return np.bincount(components)[components]


def compute_effective_rank(rows: np.ndarray) -> float:
    """Compute the participation ratio `trace(G)^2 / |G|_F^2` of the Gram matrix `G`.

    Parameters
    ----------
    rows
        Shape (nodes, dimensions).

    Returns
    -------
    rank
        Between 1 and the number of dimensions.
    """
    gram = rows.T @ rows / len(rows)
    return float((gram.trace() ** 2 + 1e-9) / ((gram**2).sum() + 1e-9))


def normalise_adjacency_rows(adjacency: sp.csr_array) -> sp.csr_array:
    """Weight each column by `strength^-0.25`, which discounts hubs, and scale the rows to unit norm.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).

    Returns
    -------
    normalised
        Sparse matrix of the same shape.
    """
    column_weights = invert_nonzero(adjacency.sum(axis=1) ** 0.25)
    return scale_rows_and_columns(
        adjacency, invert_nonzero(np.sqrt(adjacency**2 @ column_weights**2)), column_weights
    )


def _compute_spectral_vectors(adjacency: sp.csr_array, rng: np.random.Generator) -> dict[str, np.ndarray]:
    eigenvectors = compute_leading_eigenvectors(adjacency, rng)
    vectors = {
        str(iterations): rows
        for iterations, rows in compute_scale_embeddings(adjacency, eigenvectors).items()
    }
    vectors["leading"] = compute_scale_embeddings(
        adjacency, eigenvectors[:, :LEADING_EIGENVECTOR_COUNT], {3: LEADING_EIGENVECTOR_COUNT}
    )[3]
    vectors["radial"] = compute_rbf_features(vectors["2"], 1.0, LANDMARK_COUNT, rng)
    vectors["factors"] = normalise_rows_l2(
        compute_principal_components(normalise_adjacency_rows(adjacency), FACTOR_WIDTH, rng)
    )
    return {f"spectral.{name}": rows for name, rows in vectors.items()}


def _compute_structural_vectors(
    adjacency: sp.csr_array, structure: dict[str, np.ndarray], rng: np.random.Generator
) -> dict[str, np.ndarray]:
    counts = [np.log1p(structure[name]) for name in ("degree", "triangles", "core")]
    magnitudes = np.column_stack([*counts, np.log1p(adjacency.sum(axis=1)), np.log(structure["pagerank"])])
    centrality = np.log1p(10 * structure["eigenvector"] / structure["eigenvector"].mean())
    self_features = standardise_columns(np.column_stack([magnitudes, structure["clustering"], centrality]))
    neighbour_features = standardise_columns(
        multiply_sparse(build_transition_matrix(adjacency), self_features)
    )
    magnitude = centre_and_scale(self_features[:, : magnitudes.shape[1]].mean(axis=1, keepdims=True))
    combined = centre_and_scale(np.hstack([self_features, neighbour_features]))
    axes, variances = compute_principal_axes(combined)
    vectors = {
        "size": magnitude,
        "own": centre_and_scale(self_features),
        "size_rank": _compute_normal_scores(magnitude),
        "ranks": _compute_normal_scores(np.hstack([magnitude, self_features, neighbour_features[:, :1]])),
        "white": centre_and_scale(combined @ (axes / np.sqrt(variances + 0.01))),
        "size_radial": compute_rbf_features(magnitude, 0.7, 24, rng),
        "own_radial": compute_rbf_features(centre_and_scale(self_features), 0.7, 48, rng),
        "around_radial": compute_rbf_features(combined, 1.0, 96, rng),
    }
    return {f"structural.{name}": rows for name, rows in vectors.items()}


def _compute_normal_scores(columns: np.ndarray) -> np.ndarray:
    """Replace each value by the normal quantile of its rank. Values equal to 3 decimals are tied."""
    scores = []
    for column in columns.T.round(3):
        _, inverse_indices, counts = np.unique(column, return_inverse=True, return_counts=True)
        scores.append(ndtri((counts.cumsum() - counts / 2) / len(column))[inverse_indices])
    return centre_and_scale(np.column_stack(scores).astype(np.float32))


def compute_attribute_vectors(
    adjacency: sp.csr_array, attributes: sp.csr_array | None, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """Compute principal components of the attributes, their RBF features and smoothed versions.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).
    attributes
        Shape (nodes, attributes), or None.
    rng
        Random number generator.

    Returns
    -------
    vectors
        Arrays keyed by `attributes.name`. Empty if the attributes are absent or all zero.
    """
    if attributes is None or not attributes.nnz:
        return {}
    components = compute_principal_components(normalise_attributes(attributes), ATTRIBUTE_WIDTH, rng)
    lazy_walk = build_transition_matrix((adjacency + sp.eye_array(len(components), dtype=np.float32)).tocsr())
    two_step = multiply_sparse(lazy_walk, multiply_sparse(lazy_walk, components))
    ten_step = two_step
    for _ in range(8):
        ten_step = 0.9 * multiply_sparse(lazy_walk, ten_step) + 0.1 * components
    vectors = {
        "own": components,
        "radial": compute_rbf_features(components, 1.0, LANDMARK_COUNT, rng),
        "neighbours": _equalise_row_norms(multiply_sparse(build_transition_matrix(adjacency), components)),
        "near": _equalise_row_norms(two_step),
        "far": _equalise_row_norms(ten_step),
    }
    return {f"attributes.{name}": rows for name, rows in vectors.items()}


def _equalise_row_norms(rows: np.ndarray) -> np.ndarray:
    """Rescale the rows to nearly equal norms, because averaging shrinks the rows of hubs most."""
    rows = centre_and_scale(rows)
    return centre_and_scale(
        normalise_rows_l2(np.column_stack([rows, np.full(len(rows), 0.3, np.float32)]))[:, :-1]
    )
