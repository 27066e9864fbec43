"""Random graphs with planted classes and randomised size, density and noise."""

import numpy as np
from scipy.spatial import KDTree

from netspectra.graph import Graph


def sample_log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    """Sample a value whose logarithm is uniformly distributed.

    Parameters
    ----------
    rng
        Random number generator.
    low
        Positive lower bound.
    high
        Upper bound.

    Returns
    -------
    value
        Between `low` and `high`.
    """
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def sample_class_count(node_count: int, rng: np.random.Generator) -> int:
    """Sample a log-uniform number of classes.

    Parameters
    ----------
    node_count
        Number of nodes.
    rng
        Random number generator.

    Returns
    -------
    class_count
        At least 2 and below 48.
    """
    return int(sample_log_uniform(rng, 2, 9 if rng.random() < 0.25 else np.clip(node_count / 20, 3, 48)))


def generate_block_model(node_count: int, rng: np.random.Generator, heterophilous: bool = False) -> Graph:
    """Generate a degree-corrected block model with communities, classes and supergroups of either.

    Parameters
    ----------
    node_count
        Number of nodes.
    rng
        Random number generator.
    heterophilous
        Whether classes connect by a random compatibility matrix instead of to themselves.

    Returns
    -------
    graph
        Labelled graph.
    """
    labels, communities = _sample_hierarchy(node_count, rng)
    class_count = labels.max() + 1
    mean_degree = sample_log_uniform(rng, 2.5, 40)
    offsets = _sample_group_offsets(labels, 0.5, rng) + _sample_group_offsets(communities, 0.7, rng)
    activity = np.exp(rng.uniform(0.3, 1.3) * rng.normal(size=node_count) + offsets)
    sources = rng.choice(node_count, int(node_count * mean_degree / 2), p=activity / activity.sum())
    base_groups = labels if rng.random() < 0.6 else communities
    supergroups = rng.integers(max(base_groups.max() // rng.integers(2, 8), 1), size=node_count)[base_groups]
    single_group = np.zeros(node_count, np.int64)
    target_classes = labels[sources]
    if heterophilous:
        cumulative_affinity = rng.dirichlet(
            np.full(class_count, sample_log_uniform(rng, 0.1, 2)), class_count
        ).cumsum(axis=1)
        target_classes = (cumulative_affinity[target_classes, :-1] < rng.random((len(sources), 1))).sum(
            axis=1
        )
    candidate_targets = [
        _sample_group_members(communities, communities[sources], activity, rng),
        _sample_group_members(labels, target_classes, activity, rng),
        _sample_group_members(supergroups, supergroups[sources], activity, rng),
        _sample_group_members(single_group, single_group[sources], activity, rng),
    ]
    mixing = rng.uniform(0.3, 1) * min(0.15 * mean_degree**0.5, 0.7)
    community_probability = rng.uniform(0, 0.3) if heterophilous else rng.uniform(0.3, 0.95)
    # The mixing rate varies by node and increases with its activity.
    node_mixing = (
        mixing * (activity / activity.mean()) ** rng.uniform(0, 0.3) * rng.gamma(3, 1 / 3, node_count)
    )
    node_mixing *= np.exp(_sample_group_offsets(communities, 0.7, rng))
    local_targets = np.where(
        rng.random(len(sources)) < community_probability, candidate_targets[0], candidate_targets[1]
    )
    mixed_targets = np.where(
        rng.random(len(sources)) < rng.random(), candidate_targets[2], candidate_targets[3]
    )
    targets = np.where(rng.random(len(sources)) < node_mixing[sources], mixed_targets, local_targets)
    graph = Graph.from_edges(np.column_stack([sources, targets]), node_count, labels=labels)
    return graph if heterophilous else _close_triangles(graph, rng)


def generate_latent_space_graph(node_count: int, rng: np.random.Generator) -> Graph:
    """Generate a Gaussian mixture of points and connect each to nearby high-activity points.

    Parameters
    ----------
    node_count
        Number of nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        Labelled graph.
    """
    labels, communities = _sample_hierarchy(node_count, rng)
    dimensions = rng.integers(2, 7)
    centres = rng.normal(size=(labels.max() + 1, dimensions))[labels] * (labels.max() + 1) ** (1 / dimensions)
    community_offsets = (
        rng.uniform(0.1, 0.7) * rng.normal(size=(communities.max() + 1, dimensions))[communities]
    )
    points = centres + community_offsets + rng.uniform(0.2, 0.6) * rng.normal(size=(node_count, dimensions))
    mean_degree = sample_log_uniform(rng, 3, 35)
    activity = rng.lognormal(sigma=rng.uniform(0.2, 1.2), size=node_count)
    neighbour_count = int(min(mean_degree * rng.uniform(1.5, 4) + 2, node_count))
    nearest = KDTree(points).query(points, neighbour_count)[1]
    edge_scores = activity[:, None] * activity[nearest] / np.sqrt(1 + np.arange(neighbour_count))
    sources, ranks = np.nonzero(
        rng.random(edge_scores.shape) < edge_scores * mean_degree * node_count / 1.5 / edge_scores.sum()
    )
    random_edges = rng.choice(
        node_count, (int(rng.uniform(0, 0.2) * len(sources)), 2), p=activity / activity.sum()
    )
    edges = np.concatenate([np.column_stack([sources, nearest[sources, ranks]]), random_edges])
    return _close_triangles(Graph.from_edges(edges, node_count, labels=labels), rng)


def _sample_hierarchy(node_count: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return each node's class and community, both with unequal sizes."""
    class_count = sample_class_count(node_count, rng)
    communities_per_class = (
        1 if rng.random() < 0.3 else sample_log_uniform(rng, 1, max(node_count / class_count / 15, 2))
    )
    community_classes = np.arange(round(class_count * communities_per_class)) % class_count
    sizes = np.exp(
        rng.uniform(0, 0.8) * rng.normal(size=len(community_classes))
        + _sample_group_offsets(community_classes, 1, rng)
    )
    communities = rng.choice(len(community_classes), node_count, p=sizes / sizes.sum())
    return np.unique(community_classes[communities], return_inverse=True)[1], communities


def _sample_group_offsets(groups: np.ndarray, max_deviation: float, rng: np.random.Generator) -> np.ndarray:
    return rng.normal(scale=rng.uniform(0, max_deviation), size=groups.max() + 1)[groups]


def _sample_group_members(
    groups: np.ndarray, requested_groups: np.ndarray, activity: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Sample one member of each requested group, with probability proportional to its activity."""
    order, totals = np.argsort(groups, kind="stable"), np.bincount(groups, activity)
    positions = (
        totals.cumsum()[requested_groups] - rng.random(len(requested_groups)) * totals[requested_groups]
    )
    return order[np.searchsorted(activity[order].cumsum()[:-1], positions)]


def _close_triangles(graph: Graph, rng: np.random.Generator) -> Graph:
    """Add edges that close a random sample of wedges."""
    indptr, neighbours = graph.adjacency.indptr, graph.adjacency.indices
    wedge_centres = rng.choice(neighbours, int(rng.uniform(0, 0.8) ** 2 * graph.edge_count))
    endpoints = neighbours[
        rng.integers(indptr[wedge_centres], indptr[wedge_centres + 1], (2, len(wedge_centres))).T
    ]
    return Graph.from_edges(np.concatenate([graph.edges(), endpoints]), graph.node_count, labels=graph.labels)
