"""Louvain community detection with igraph."""

import random

import igraph
import numpy as np

from netspectra.graph import Graph


def build_seeded_igraph(graph: Graph, seed: int) -> igraph.Graph:
    """Convert a graph to igraph, and seed igraph's global random number generator.

    Parameters
    ----------
    graph
        Graph to convert.
    seed
        Seed of the generator.

    Returns
    -------
    converted
        Undirected graph with the edge attribute `weight`.
    """
    igraph.set_random_number_generator(random.Random(seed))
    return igraph.Graph(graph.node_count, graph.edges(), edge_attrs={"weight": graph.weights().tolist()})


def detect_louvain_communities(graph: Graph, seed: int) -> np.ndarray:
    """Maximise weighted modularity with the Louvain method.

    Parameters
    ----------
    graph
        Graph to cluster.
    seed
        Seed of igraph's generator.

    Returns
    -------
    communities
        Community index of each node, shape (node_count,).
    """
    return np.array(build_seeded_igraph(graph, seed).community_multilevel("weight").membership)


def count_communities(communities: np.ndarray) -> int:
    """Count the communities of at least two nodes, which excludes isolated nodes.

    Parameters
    ----------
    communities
        Community index of each node.

    Returns
    -------
    community_count
        At least 1.
    """
    return max(1, int((np.bincount(communities) > 1).sum()))
