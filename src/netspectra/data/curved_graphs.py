"""Seeded attributed graphs with Euclidean, spherical or hyperbolic latent geometry."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import shortest_path
from scipy.spatial import KDTree

from netspectra.data.generators import generate_small_world
from netspectra.graph import Graph

DEGREE, REWIRING = 6, 0.2
"""The parameters of the Watts-Strogatz graph that the three tasks share for equal `nodes` and `seed`."""
MAX_DEPTH = 8


def generate_euclidean_task(nodes: int, classes: int = 10, width: int = 128, seed: int = 0) -> Graph:
    """Generate a Watts-Strogatz graph whose classes are Gaussian clusters in the plane.

    Parameters
    ----------
    nodes
        The number of nodes.
    classes
        The number of classes, each a contiguous block of node indices.
    width
        The number of attribute columns.
    seed
        The random seed.

    Returns
    -------
    Graph
        Its attributes are a standardised random projection of the points.
    """
    rng, labels = _create_attribute_rng(seed), np.arange(nodes) * classes // nodes
    points = rng.normal(0, 3, (classes, 2))[labels] + rng.normal(0, 0.5, (nodes, 2))
    rotation, _ = np.linalg.qr(rng.normal(size=(2, 2)))
    attributes = _standardise_columns(_project_randomly(points @ rotation, width, rng))
    return _attach_node_data(generate_small_world(nodes, DEGREE, REWIRING, seed), attributes, labels)


def generate_spherical_task(nodes: int, classes: int = 10, width: int = 128, seed: int = 0) -> Graph:
    """Generate a Watts-Strogatz graph whose nodes follow a pole-to-pole spiral on the unit sphere.

    Parameters
    ----------
    nodes
        The number of nodes.
    classes
        The number of classes, each a latitude band of equal height.
    width
        The number of attribute columns.
    seed
        The random seed.

    Returns
    -------
    Graph
        Its attributes are a row-normalised random projection of the points.
    """
    rng, polar_angles = _create_attribute_rng(seed), np.pi * np.arange(nodes) / nodes
    spiral = np.column_stack(
        [np.sin(polar_angles)[:, None] * _map_to_unit_circle(2 * polar_angles), np.cos(polar_angles)]
    )
    points = _normalise_rows(spiral + rng.normal(0, 0.05, spiral.shape))
    labels = ((points[:, 2] + 1) * classes / 2).astype(np.int64).clip(max=classes - 1)
    attributes = _normalise_rows(_project_randomly(points, width, rng))
    return _attach_node_data(generate_small_world(nodes, DEGREE, REWIRING, seed), attributes, labels)


def generate_hyperbolic_task(nodes: int, width: int = 128, seed: int = 0) -> Graph:
    """Generate a Watts-Strogatz graph whose nodes lie in the Poincare disk, at radius tanh(0.3 * depth).

    A node's depth is its hop distance from node 0, and its class is min(depth, MAX_DEPTH).

    Parameters
    ----------
    nodes
        The number of nodes.
    width
        The number of attribute columns.
    seed
        The random seed.

    Returns
    -------
    Graph
        Its attributes are a standardised random projection of the points.
    """
    rng, graph = _create_attribute_rng(seed), generate_small_world(nodes, DEGREE, REWIRING, seed)
    depths = shortest_path(graph.adjacency, unweighted=True, indices=0)
    labels = depths.clip(max=MAX_DEPTH).astype(np.int64)
    slot_counts = 2**labels
    points = np.tanh(0.3 * depths)[:, None] * _map_to_unit_circle(
        2 * np.pi * (np.arange(nodes) % slot_counts) / slot_counts
    )
    attributes = _standardise_columns(
        _project_randomly(points + rng.normal(0, 0.05, points.shape), width, rng)
    )
    return _attach_node_data(graph, attributes, labels)


def generate_tree(
    nodes: int, branching: int = 3, width: int = 32, noise: float = 1.0, seed: int = 0
) -> Graph:
    """Generate a complete tree in which a node's latent vector is its parent's plus unit Gaussian noise.

    Parameters
    ----------
    nodes
        The number of nodes.
    branching
        The number of children per internal node.
    width
        The number of attribute columns.
    noise
        The standard deviation of the observation noise.
    seed
        The random seed.

    Returns
    -------
    Graph
        Unlabelled. Its attributes are the noisy latent vectors, standardised.
    """
    rng, children = _create_attribute_rng(seed), np.arange(1, nodes)
    latents, parents = rng.normal(size=(nodes, width)), (children - 1) // branching
    for child, parent in zip(children, parents, strict=True):
        latents[child] += latents[parent]
    attributes = _standardise_columns(latents + rng.normal(0, noise, latents.shape))
    return _attach_node_data(Graph.from_edges(np.column_stack([parents, children]), nodes), attributes)


def generate_sphere(
    nodes: int, degree: float = 8, width: int = 32, noise: float = 0.1, seed: int = 0
) -> Graph:
    """Generate a random geometric graph on the unit sphere.

    Parameters
    ----------
    nodes
        The number of nodes.
    degree
        The expected degree.
    width
        The number of attribute columns.
    noise
        The standard deviation of the noise on the coordinates.
    seed
        The random seed.

    Returns
    -------
    Graph
        Unlabelled. Its attributes are a standardised random projection of the noisy coordinates.
    """
    rng = _create_attribute_rng(seed)
    points = _normalise_rows(rng.normal(size=(nodes, 3)))
    radius = 2 * np.sqrt(degree / nodes)  # a cap of this chord length contains `degree` nodes on average
    edges = KDTree(points).query_pairs(radius, output_type="ndarray")
    attributes = _standardise_columns(
        _project_randomly(points + rng.normal(0, noise, points.shape), width, rng)
    )
    return _attach_node_data(Graph.from_edges(edges, nodes), attributes)


def _create_attribute_rng(seed: int) -> np.random.Generator:
    """Create a random stream that is independent of the one that samples the edges."""
    return np.random.default_rng(seed).spawn(1)[0]


def _attach_node_data(graph: Graph, attributes: np.ndarray, labels: np.ndarray | None = None) -> Graph:
    return replace(graph, attributes=sp.csr_array(attributes, dtype=np.float32), labels=labels)


def _map_to_unit_circle(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _project_randomly(points: np.ndarray, width: int, rng: np.random.Generator) -> np.ndarray:
    return points @ rng.normal(size=(points.shape[1], width))


def _normalise_rows(points: np.ndarray) -> np.ndarray:
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def _standardise_columns(points: np.ndarray) -> np.ndarray:
    return (points - points.mean(axis=0)) / points.std(axis=0)


CURVED_GENERATORS: dict[str, Callable[..., Graph]] = {
    "euclidean_task": generate_euclidean_task,
    "spherical_task": generate_spherical_task,
    "hyperbolic_task": generate_hyperbolic_task,
    "tree": generate_tree,
    "sphere": generate_sphere,
}
