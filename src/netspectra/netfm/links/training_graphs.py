"""Pretraining graphs for the link model: synthetic families and augmentations of corpus graphs."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from scipy.spatial import Delaunay, KDTree
from scipy.spatial.distance import cdist

from netspectra.data.generators import generate_road_grid, generate_small_world
from netspectra.features.structural import compute_core_numbers
from netspectra.graph import Graph
from netspectra.netfm.nodes.training_tasks.topologies import sample_log_uniform
from netspectra.spectral.operators import build_transition_matrix, multiply_sparse

MAX_DENSE_NODES = 2000
"""Maximum node count of the families that build a dense matrix of pair logits."""


def generate_graph(max_nodes: int, rng: np.random.Generator) -> Graph:
    """Generate a graph from a random family, with attributes and weights each at probability 0.2.

    Parameters
    ----------
    max_nodes
        Upper bound of the node count passed to the generator, clipped to [200, 4000].
    rng
        Random number generator.

    Returns
    -------
    graph
        Graph without isolated nodes.
    """
    generator = list(FAMILIES)[rng.choice(len(FAMILIES), p=list(FAMILIES.values()))]
    graph = generator(round(sample_log_uniform(rng, 200, np.clip(max_nodes, 200, 4000))), rng)
    graph = graph.subgraph(np.flatnonzero(graph.degrees))
    graph = _add_random_attributes(graph, rng) if rng.random() < 0.2 else graph
    return _add_random_weights(graph, rng) if rng.random() < 0.2 else graph


def augment_graph(graph: Graph, max_nodes: int, rng: np.random.Generator) -> Graph:
    """Apply random k-core extraction, subgraph sampling, edge dropout and reweighting.

    Parameters
    ----------
    graph
        Input graph.
    max_nodes
        Maximum node count of the result.
    rng
        Random number generator.

    Returns
    -------
    graph
        Unlabelled graph. Attributes are dropped with probability 0.5.
    """
    graph = replace(
        graph, labels=None, splits=None, attributes=graph.attributes if rng.random() < 0.5 else None
    )
    if graph.edge_count > 4 * graph.node_count or graph.node_count > max_nodes:
        cores = compute_core_numbers(graph.adjacency)
        min_core = np.quantile(cores, rng.uniform(0.3, 0.97)) if rng.random() < 0.25 else 0
        graph = graph.subgraph(np.flatnonzero(cores >= min_core))
    sample_size = round(sample_log_uniform(rng, min(500, max_nodes), max_nodes))
    if graph.node_count > max_nodes or (graph.node_count > sample_size and rng.random() < 0.4):
        start = rng.choice(graph.adjacency.indices)
        bfs_order = breadth_first_order(graph.adjacency, start, return_predecessors=False)[: 2 * sample_size]
        graph = graph.subgraph(
            np.sort(
                bfs_order[:sample_size] if rng.random() < 0.5 else rng.permutation(bfs_order)[:sample_size]
            )
        )
    if graph.edge_count > 4 * graph.node_count and rng.random() < 0.3:
        graph = graph.keep_edges(rng.random(graph.edge_count) < rng.uniform(0.3, 0.8))
    return _add_random_weights(graph, rng) if graph.edge_count and rng.random() < 0.08 else graph


def generate_latent_space_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate a latent space graph, whose edge logits increase with proximity and popularity.

    Parameters
    ----------
    node_count
        Approximate number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        At most `MAX_DENSE_NODES` nodes.
    """
    points = _sample_gaussian_mixture(
        min(node_count, MAX_DENSE_NODES), int(rng.choice([1, 2, 2, 3, 5, 8])), rng
    )
    log_proximity = -np.log(cdist(points, points).astype(np.float32) + rng.uniform(0.01, 0.3))
    return _sample_graph_from_logits(log_proximity * np.sqrt(points.shape[1]) * rng.uniform(1, 3.5), rng)


def generate_block_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate a block model with two partitions of unequal block sizes, possibly disassortative.

    Parameters
    ----------
    node_count
        Approximate number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        At most `MAX_DENSE_NODES` nodes.
    """
    node_count = min(node_count, MAX_DENSE_NODES)
    logits = np.zeros((node_count, node_count), np.float32)
    for max_blocks in (8, 60):
        block_count = round(sample_log_uniform(rng, 2, max_blocks))
        block = rng.choice(block_count, node_count, p=rng.dirichlet(np.full(block_count, 2)))
        affinity = rng.normal(scale=sample_log_uniform(rng, 0.1, 1.2), size=(block_count, block_count))
        affinity += affinity.T + np.eye(block_count) * rng.uniform(1, 5) * (rng.random() < 0.85)
        logits += affinity.astype(np.float32)[block][:, block]
    return _sample_graph_from_logits(logits, rng)


def generate_road_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate a road network from a spanning tree and extra edges of a Delaunay triangulation.

    Parameters
    ----------
    node_count
        Approximate number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        Planar graph in which some edges are subdivided by additional nodes.
    """
    points = _sample_gaussian_mixture(node_count, 2, rng)
    simplices = Delaunay(points).simplices
    edges = Graph.from_edges(simplices[:, [0, 1, 1, 2, 2, 0]], node_count).edges()
    lengths = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)
    spacing = KDTree(points).query(points, 5)[0][:, -1]
    node_log_costs = rng.normal(scale=rng.uniform(0, 0.5), size=node_count)
    costs = (
        lengths
        / spacing[edges].mean(axis=1)
        * rng.lognormal(node_log_costs[edges].sum(axis=1), rng.uniform(0.1, 0.8))
    )
    tree = minimum_spanning_tree(Graph.from_edges(edges, node_count, costs).adjacency)
    # Road networks have few triangles, so the choice of extra edges depends only weakly on length.
    edge_order = np.argsort(costs ** rng.uniform(-1, 1.5) * rng.lognormal(size=len(costs)))
    backbone = np.column_stack(tree.nonzero())
    edges = np.vstack(
        [
            backbone[rng.random(len(backbone)) < rng.uniform(0.9, 1.1)],
            edges[edge_order[: round(node_count * sample_log_uniform(rng, 0.15, 2))]],
        ]
    )
    edges = Graph.from_edges(edges, node_count).edges()
    for _ in range(rng.integers(3)):
        is_subdivided = rng.random(len(edges)) < rng.uniform(0, 0.4)
        new_nodes = node_count + np.arange(is_subdivided.sum())
        edges = np.vstack(
            [
                edges[~is_subdivided],
                *(np.column_stack([endpoint, new_nodes]) for endpoint in edges[is_subdivided].T),
            ]
        )
        node_count += len(new_nodes)
    return Graph.from_edges(edges, node_count)


def generate_lattice_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate a road grid, a small-world ring or a k-nearest-neighbour graph.

    Parameters
    ----------
    node_count
        Approximate number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        Unweighted graph.
    """
    kind, seed = rng.integers(4), int(rng.integers(2**31))
    if kind < 2:
        return generate_road_grid(round(node_count**0.5), round(node_count**0.5), rng.uniform(2.2, 4), seed)
    if kind == 2:
        return generate_small_world(
            node_count, 2 * int(rng.integers(1, 6)), sample_log_uniform(rng, 0.01, 0.4), seed
        )
    points = _sample_gaussian_mixture(node_count, int(rng.integers(2, 9)), rng)
    neighbour_count = rng.integers(3, 13)
    nearest = KDTree(points).query(points, neighbour_count)[1]
    return Graph.from_edges(
        np.column_stack([np.arange(node_count).repeat(neighbour_count), nearest.ravel()]), node_count
    )


def generate_affiliation_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate an affiliation network whose groups consist of nearby points.

    Parameters
    ----------
    node_count
        Approximate number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        The bipartite member-group graph, or its projection on the members.
    """
    points = _sample_gaussian_mixture(node_count, int(rng.integers(1, 5)), rng)
    group_count = round(node_count * sample_log_uniform(rng, 0.3, 2))
    activity = rng.normal(scale=rng.uniform(0.3, 1.3), size=node_count)
    candidate_count = min(round(sample_log_uniform(rng, 20, 150)), node_count)
    candidates = KDTree(points).query(points[rng.integers(node_count, size=group_count)], candidate_count)[1]
    candidates = np.where(
        rng.random(candidates.shape) < sample_log_uniform(rng, 0.01, 0.3),
        rng.integers(node_count, size=candidates.shape),
        candidates,
    )
    scores = activity[candidates] - np.log1p(np.arange(candidate_count)) + rng.gumbel(size=candidates.shape)
    sizes = 2 + rng.lognormal(rng.uniform(-0.5, 1.2), rng.uniform(0.4, 1), group_count).astype(int)
    group, rank = np.nonzero(np.arange(candidate_count) < sizes[:, None])
    member = np.take_along_axis(candidates, np.argsort(-scores), axis=1)[group, rank]
    if rng.random() < 0.4:
        return Graph.from_edges(np.column_stack([member, node_count + group]), node_count + group_count)
    membership = sp.csr_array((np.ones(len(group)), (member, group)), shape=(node_count, group_count))
    co_membership = sp.triu(membership @ membership.T)
    return Graph.from_edges(
        np.column_stack(co_membership.coords), node_count, co_membership.data if rng.random() < 0.3 else None
    )


def generate_copying_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate a copying model, in which each new node copies edges of an earlier node.

    Parameters
    ----------
    node_count
        Approximate number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        Connected graph; nearly a tree when the sampled copy probability is low.
    """
    copy_probability = sample_log_uniform(rng, 0.02, 0.6)
    parent_probability = rng.random()
    random_edge_probability = sample_log_uniform(rng, 0.02, 1)
    recency_window, max_copied = sample_log_uniform(rng, 0.05, 1), round(sample_log_uniform(rng, 3, 40))
    neighbours: list[list[int]] = [[1], [0]]
    for node in range(2, node_count):
        parent = node - 1 - int(rng.random() * recency_window * node)
        targets = [
            neighbour for neighbour in neighbours[parent][:max_copied] if rng.random() < copy_probability
        ]
        if rng.random() < random_edge_probability:
            targets.append(neighbours[rng.integers(node)][0])
        if not targets or rng.random() < parent_probability:
            targets.append(parent)
        neighbours.append(list(dict.fromkeys(targets)))
        for neighbour in neighbours[node]:
            neighbours[neighbour].append(node)
    return Graph.from_edges(
        [(node, neighbour) for node, targets in enumerate(neighbours) for neighbour in targets], node_count
    )


FAMILIES: dict[Callable[[int, np.random.Generator], Graph], float] = {
    generate_latent_space_graph: 0.28,
    generate_block_graph: 0.2,
    generate_road_graph: 0.18,
    generate_lattice_graph: 0.08,
    generate_affiliation_graph: 0.14,
    generate_copying_graph: 0.12,
}
"""Sampling probability of each generator."""


def _sample_gaussian_mixture(count: int, dimensions: int, rng: np.random.Generator) -> np.ndarray:
    centres = rng.normal(size=(round(sample_log_uniform(rng, 2, 50)), dimensions))
    component = rng.integers(len(centres), size=count)
    deviations = sample_log_uniform(rng, 0.1, 1) * rng.lognormal(sigma=0.4, size=(len(centres), 1))
    return centres[component] + deviations[component] * rng.normal(size=(count, dimensions))


def _sample_graph_from_logits(logits: np.ndarray, rng: np.random.Generator) -> Graph:
    """Sample edges from `logits` plus node popularity. The graph is bipartite with probability 0.2."""
    node_count = len(logits)
    popularity = rng.normal(size=node_count) if rng.random() < 0.6 else rng.exponential(size=node_count)
    popularity = (popularity * rng.uniform(0.3, 1.8)).astype(np.float32)
    side = rng.random(node_count) < rng.uniform(0.15, 0.5)
    pairs = np.nonzero(
        np.triu(side[:, None] != side if rng.random() < 0.2 else np.ones_like(logits, bool), 1)
    )
    noisy_logits = (
        logits[pairs] + popularity[pairs[0]] + popularity[pairs[1]] + rng.logistic(size=len(pairs[0]))
    )
    edge_count = min(round(node_count * sample_log_uniform(rng, 2, 35)), len(noisy_logits) // 3)
    selected = np.argpartition(-noisy_logits, edge_count)[:edge_count]
    return Graph.from_edges(np.column_stack([endpoint[selected] for endpoint in pairs]), node_count)


def _add_random_weights(graph: Graph, rng: np.random.Generator) -> Graph:
    """Add log-normal weights and, with probability 0.6, lighter random edges."""
    edges, sigma = graph.edges(), sample_log_uniform(rng, 0.1, 1.5)
    noise_edges = rng.integers(
        graph.node_count, size=(round(len(edges) * sample_log_uniform(rng, 0.3, 4)), 2)
    )
    noise_edges = noise_edges[: 40_000 * (rng.random() < 0.6)]
    means = np.repeat([rng.uniform(1, 4), 0], [len(edges), len(noise_edges)])
    weighted = Graph.from_edges(
        np.vstack([edges, noise_edges]), graph.node_count, rng.lognormal(means, sigma)
    )
    return replace(graph, adjacency=weighted.adjacency)


def _add_random_attributes(graph: Graph, rng: np.random.Generator) -> Graph:
    """Add noisy real or binary attributes that are smooth over the graph with probability 0.8."""
    shape = (graph.node_count, round(sample_log_uniform(rng, 3, 100)))
    transition = build_transition_matrix(graph.adjacency)
    signal = rng.normal(size=shape)
    for _ in range(rng.integers(8, 30)):  # enough iterations that attributes leak no single edge
        signal = (signal + multiply_sparse(transition, signal)) / 2
    signal = (signal - signal.mean(axis=0)) / signal.std() * (rng.random() < 0.8)
    values = signal + rng.normal(scale=sample_log_uniform(rng, 0.7, 5), size=shape)
    attributes = values > np.quantile(values, 0.85) if rng.random() < 0.5 else values
    return replace(graph, attributes=sp.csr_array(attributes, dtype=np.float32))
