"""Seeded random graph generators. All are vectorised and scale to millions of nodes.

Their parameter names are the options of `formats.generated` in the catalog.
"""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import minimum_spanning_tree

from netspectra.graph import Graph


def generate_planted_partition(
    nodes: int, classes: int, degree: float = 8, mixing: float = 0.2, seed: int = 0, skew: float = 0.5
) -> Graph:
    """Generate a degree-corrected planted partition graph.

    Parameters
    ----------
    nodes
        The number of nodes.
    classes
        The number of equally sized classes.
    degree
        The mean degree, before self-loops and duplicates are removed.
    mixing
        The fraction of edges that are sampled without regard to class.
    seed
        The random seed.
    skew
        The standard deviation of the logarithm of the nodes' expected degrees.

    Returns
    -------
    Graph
        With one class per node.
    """
    rng = np.random.default_rng(seed)
    labels = rng.permutation(nodes) % classes
    groups = [np.flatnonzero(labels == label) for label in range(classes)]
    return Graph.from_edges(
        _sample_block_edges(groups, nodes, degree, mixing, rng, skew), nodes, labels=labels
    )


def generate_overlapping_communities(
    nodes: int, classes: int, degree: float = 10, mixing: float = 0.1, overlap: float = 0.4, seed: int = 0
) -> Graph:
    """Generate a degree-corrected graph with overlapping communities.

    Parameters
    ----------
    nodes
        The number of nodes.
    classes
        The number of communities.
    degree
        The mean degree, before self-loops and duplicates are removed.
    mixing
        The fraction of edges that are sampled without regard to class.
    overlap
        The expected fraction of nodes that belong to a second community.
    seed
        The random seed.

    Returns
    -------
    Graph
        With boolean labels of shape (nodes, classes).
    """
    rng = np.random.default_rng(seed)
    primary = rng.permutation(nodes) % classes
    secondary = (primary + (rng.random(nodes) < overlap) * rng.integers(1, classes, nodes)) % classes
    labels = (primary[:, None] == np.arange(classes)) | (secondary[:, None] == np.arange(classes))
    groups = [np.flatnonzero(members) for members in labels.T]
    return Graph.from_edges(_sample_block_edges(groups, nodes, degree, mixing, rng), nodes, labels=labels)


def generate_power_law(nodes: int, links: int = 3, seed: int = 0) -> Graph:
    """Generate a preferential attachment graph (Barabasi, Albert 1999).

    Parameters
    ----------
    nodes
        The number of nodes.
    links
        The number of edges that each new node adds, before duplicates are removed.
    seed
        The random seed.

    Returns
    -------
    Graph
        Connected and unlabelled.
    """
    rng = np.random.default_rng(seed)
    sources = np.arange(1, nodes).repeat(links)
    # Each target copies a uniform endpoint of an earlier node's edge, which samples in proportion to degree.
    endpoints = np.column_stack([sources, np.zeros_like(sources)]).ravel()
    pointers = np.arange(len(endpoints))
    pointers[2 * links + 1 :: 2] = rng.integers(2 * links * (sources[links:] - 1))
    while not np.array_equal(next_pointers := pointers[pointers], pointers):  # pointer jumping
        pointers = next_pointers
    return Graph.from_edges(endpoints[pointers], nodes)


def generate_road_grid(rows: int, columns: int, degree: float = 2.8, seed: int = 0) -> Graph:
    """Generate a random spanning tree of a grid, plus random grid edges.

    Parameters
    ----------
    rows, columns
        The shape of the grid.
    degree
        The mean degree up to which edges are added.
    seed
        The random seed.

    Returns
    -------
    Graph
        Connected and unlabelled.
    """
    rng = np.random.default_rng(seed)
    node_count = rows * columns
    grid = np.arange(node_count, dtype=np.int32).reshape(rows, columns)
    sources = np.concatenate([grid[:, :-1].ravel(), grid[:-1].ravel()])
    targets = np.concatenate([grid[:, 1:].ravel(), grid[1:].ravel()])
    costs = rng.permutation(len(sources)) + 1.0
    tree = minimum_spanning_tree(sp.csr_array((costs, (sources, targets)), shape=(node_count, node_count)))
    in_tree = np.isin(costs, tree.data)
    extra_count = max(round(node_count * degree / 2) - (node_count - 1), 0)
    extra = rng.permutation(np.flatnonzero(~in_tree))[:extra_count]
    selected = np.concatenate([np.flatnonzero(in_tree), extra])
    return Graph.from_edges(np.column_stack([sources[selected], targets[selected]]), node_count)


def generate_small_world(nodes: int, degree: int = 6, rewiring: float = 0.1, seed: int = 0) -> Graph:
    """Generate a randomly rewired ring lattice (Watts, Strogatz 1998).

    Parameters
    ----------
    nodes
        The number of nodes.
    degree
        The degree in the lattice, rounded down to an even number.
    rewiring
        The probability that an edge's target is replaced by a uniformly random node.
    seed
        The random seed.

    Returns
    -------
    Graph
        Unlabelled.
    """
    rng = np.random.default_rng(seed)
    sources = np.arange(nodes).repeat(degree // 2)
    targets = (sources + np.tile(np.arange(1, degree // 2 + 1), nodes)) % nodes
    targets = np.where(rng.random(len(sources)) < rewiring, rng.integers(nodes, size=len(sources)), targets)
    return Graph.from_edges(np.column_stack([sources, targets]), nodes)


def _sample_block_edges(
    groups: list[np.ndarray],
    node_count: int,
    degree: float,
    mixing: float,
    rng: np.random.Generator,
    skew: float = 0.5,
) -> np.ndarray:
    """Sample a fraction 1 - `mixing` of the edges within `groups`, and the rest among all nodes."""
    propensities = rng.lognormal(sigma=skew, size=node_count)

    def sample_pairs(members: np.ndarray, fraction: float) -> np.ndarray:
        probabilities = propensities[members] / propensities[members].sum()
        return rng.choice(members, (round(fraction * node_count * degree / 2), 2), p=probabilities)

    intra_group_edges = [sample_pairs(members, (1 - mixing) / len(groups)) for members in groups]
    return np.concatenate([*intra_group_edges, sample_pairs(np.arange(node_count), mixing)])


GENERATORS: dict[str, Callable[..., Graph]] = {
    "planted_partition": generate_planted_partition,
    "overlapping_communities": generate_overlapping_communities,
    "power_law": generate_power_law,
    "road_grid": generate_road_grid,
    "small_world": generate_small_world,
}
