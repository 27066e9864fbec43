"""Graph layouts in two or three dimensions."""

from collections.abc import Callable

import numpy as np
from scipy.sparse.csgraph import connected_components

from netspectra.api.configured_method import DEFAULT_METHOD, configure_method
from netspectra.errors import UserError
from netspectra.explorer.sampling import count_group_edges
from netspectra.features.louvain import build_seeded_igraph
from netspectra.graph import Graph
from netspectra.spectral.laplacian import smallest_eigenpairs

MAX_ALL_PAIRS_NODES = 5000
"""Kamada-Kawai and 3D Fruchterman-Reingold take time quadratic in the node count."""
SPRING_BUDGET = 3e8
"""Target value of iteration_count * node_count**2."""
KAMADA_KAWAI_ITERATIONS = 20_000
"""Target iteration count, clipped to between 10 and 50 per node. Each iteration moves one node."""
MIN_CANDIDATE_CENTRES = 6000
type LayoutAlgorithm = Callable[[Graph, int, int], np.ndarray]
"""Maps (graph, dim, seed) to positions."""


def compute_layout(graph: Graph, layout: str, communities: np.ndarray, dim: int, seed: int) -> np.ndarray:
    """Compute node positions.

    Parameters
    ----------
    graph
        The graph to draw. Only the "embedding" layout uses its edge weights.
    layout
        A key of `options.LAYOUTS`.
    communities
        Community index of each node; used by the "circular" and "community" layouts.
    dim
        2 or 3.
    seed
        Random seed.

    Returns
    -------
    ndarray
        float32 positions within the unit ball, shape (node_count, dim).

    Raises
    ------
    UserError
        If a quadratic-time algorithm is applied to more than `MAX_ALL_PAIRS_NODES` nodes.
    """
    graph = Graph(graph.adjacency, graph.names)
    if layout == "circular":
        positions = _compute_circular_layout(np.lexsort((-graph.degrees, communities)), dim, communities)
    elif layout == "embedding":
        positions = _compute_embedding_layout(graph, dim, seed)
    elif layout == "community":
        positions = _pack_group_layouts(graph, communities, _compute_spring_layout, dim, seed)
    else:
        algorithm = {
            "spring": _compute_spring_layout,
            "kamada-kawai": _compute_kamada_kawai_layout,
            "spectral": _compute_spectral_layout,
        }[layout]
        positions = _pack_group_layouts(graph, connected_components(graph.adjacency)[1], algorithm, dim, seed)
    return _scale_to_unit_ball(positions).astype(np.float32)


def _compute_spring_layout(graph: Graph, dim: int, seed: int) -> np.ndarray:
    """Run Fruchterman-Reingold. Large graphs use the grid variant, which igraph implements only in 2D."""
    node_count, use_grid = graph.node_count, graph.node_count > MAX_ALL_PAIRS_NODES
    if dim == 3:
        _check_node_count(graph, "3D spring")
    layout = build_seeded_igraph(graph, seed).layout_fruchterman_reingold(
        niter=500 if use_grid else int(np.clip(SPRING_BUDGET / node_count**2, 25, 300)),
        seed=(_initialise_positions(graph, dim, seed) * node_count ** (1 / dim)).tolist(),
        start_temp=node_count**0.5 / 4,
        grid=use_grid,
        dim=dim,
    )
    return np.array(layout.coords)


def _compute_kamada_kawai_layout(graph: Graph, dim: int, seed: int) -> np.ndarray:
    """Run Kamada-Kawai from the spectral layout, which avoids folded local minima on grid-like graphs."""
    _check_node_count(graph, "Kamada-Kawai")
    node_count = graph.node_count
    layout = build_seeded_igraph(graph, seed).layout_kamada_kawai(
        maxiter=int(np.clip(KAMADA_KAWAI_ITERATIONS, 10 * node_count, 50 * node_count)),
        # igraph draws the graph's diameter with length sqrt(node_count).
        seed=(_initialise_positions(graph, dim, seed) * node_count**0.5 / 2).tolist(),
        dim=dim,
    )
    return np.array(layout.coords)


def _initialise_positions(graph: Graph, dim: int, seed: int) -> np.ndarray:
    """Return the spectral layout, with Gaussian noise that separates coincident nodes."""
    noise = np.random.default_rng(seed).normal(0, 0.02, (graph.node_count, dim))
    return _scale_to_unit_ball(_compute_spectral_layout(graph, dim, seed)) + noise


def _compute_spectral_layout(graph: Graph, dim: int, seed: int) -> np.ndarray:
    """Return the first non-trivial random-walk Laplacian eigenvectors, with outliers damped by arcsinh."""
    eigenpairs = smallest_eigenpairs(graph.adjacency.sign(), dim, "normalized", seed, include_trivial=False)
    vectors = eigenpairs.vectors / np.sqrt(graph.degrees.clip(1))[:, None]
    vectors = np.pad(vectors - np.median(vectors, axis=0), [(0, 0), (0, dim - vectors.shape[1])])
    scales = np.quantile(np.abs(vectors), 0.75, axis=0).clip(1e-3 * np.abs(vectors).max(initial=1e-9))
    return np.arcsinh(vectors / scales)


def _compute_circular_layout(order: np.ndarray, dim: int, communities: np.ndarray) -> np.ndarray:
    """Position nodes on a circle in `order`; in 3D, z is proportional to the community index."""
    angles = 2 * np.pi * np.argsort(order) / len(order)
    heights = communities / max(communities.max(), 1)
    return np.column_stack([np.cos(angles), np.sin(angles), heights])[:, :dim]


def _compute_embedding_layout(graph: Graph, dim: int, seed: int) -> np.ndarray:
    """Return the first `dim` principal components of the NetFM embedding of `graph`."""
    if not graph.edge_count:
        return np.zeros((graph.node_count, dim))
    embedding = configure_method(DEFAULT_METHOD, seed=seed).embed(graph)
    embedding = embedding - embedding.mean(axis=0)
    return embedding @ np.linalg.eigh(embedding.T @ embedding)[1][:, ::-1][:, :dim]


def _pack_group_layouts(
    graph: Graph, groups: np.ndarray, algorithm: LayoutAlgorithm, dim: int, seed: int
) -> np.ndarray:
    """Lay out each group in a ball, and pack the balls greedily near the barycentre of adjacent groups."""
    group_sizes, edge_counts = np.bincount(groups), count_group_edges(graph, groups)
    group_count, rng = len(group_sizes), np.random.default_rng(seed)
    radii = (group_sizes / group_sizes.sum()) ** (1 / dim)
    candidates = rng.uniform(-2, 2, (max(MIN_CANDIDATE_CENTRES, 4 * group_count), dim)).astype(np.float32)
    clearances = np.full(len(candidates), np.inf)
    centres, is_packed = np.zeros((group_count, dim)), np.zeros(group_count)
    positions = np.empty((graph.node_count, dim))
    for group in np.argsort(-group_sizes, kind="stable"):
        weights = edge_counts[[group]].toarray()[0] * is_packed
        distances = np.linalg.norm(candidates - weights @ centres / max(weights.sum(), 1), axis=1)
        # If the ball overlaps another at every candidate, the candidate with the largest clearance is used.
        costs = np.where(clearances >= radii[group], distances, 100 - clearances)
        centres[group] = candidates[costs.argmin()]
        clearances = np.minimum(
            clearances, np.linalg.norm(candidates - centres[group], axis=1) - radii[group]
        )
        is_packed[group], members = 1, np.flatnonzero(groups == group)
        if len(members) > 3:
            local_positions = algorithm(graph.subgraph(members), dim, seed)
        else:
            local_positions = _compute_circular_layout(np.arange(len(members)), dim, np.zeros(len(members)))
        local_positions = _scale_to_unit_ball(_compress_outliers(local_positions))
        positions[members] = centres[group] + 0.92 * radii[group] * local_positions
    return positions


def _compress_outliers(positions: np.ndarray) -> np.ndarray:
    """Soft-clip radii above the 95th percentile, so that outliers do not determine the scale."""
    centred = positions - positions.mean(axis=0)
    radii = np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9)
    threshold = np.quantile(radii, 0.95)
    max_radii = threshold * (1 + 0.3 * np.tanh((radii / threshold - 1).clip(0) / 0.3))
    return centred / radii * np.minimum(radii, max_radii)


def _scale_to_unit_ball(positions: np.ndarray) -> np.ndarray:
    centred = positions - (positions.min(axis=0) + positions.max(axis=0)) / 2
    return centred / (np.linalg.norm(centred, axis=1).max() or 1)


def _check_node_count(graph: Graph, layout_name: str) -> None:
    if graph.node_count > MAX_ALL_PAIRS_NODES:
        raise UserError(
            f"The {layout_name} layout requires node_count <= {MAX_ALL_PAIRS_NODES:,} per component; "
            f"got {graph.node_count:,}. Reduce the sample size or select another layout."
        )
