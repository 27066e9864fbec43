"""Link prediction episodes: features of held-out edges and negatives, computed on the remaining graph."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from netspectra.errors import UserError
from netspectra.graph import Graph, compute_pair_keys
from netspectra.netfm.edge_weights import compress_weights
from netspectra.netfm.links.features.extractor import FEATURE_COUNT, PairFeatureExtractor, pad_matrix
from netspectra.tasks.links.negatives import SAMPLERS

MIN_HELD_OUT_EDGES = 4


class LinkEpisode(NamedTuple):
    """Pair features of one episode, and the Boolean mask of the channels that its graph has."""

    features: np.ndarray
    """Shape (edges, 1 + negative kinds, FEATURE_COUNT): each held-out edge, then one negative per kind."""
    channels: np.ndarray


def sample_link_episode(
    graph: Graph,
    held_out_fraction: float,
    max_edges: int,
    negative_kinds: Sequence[str],
    rng: np.random.Generator,
) -> LinkEpisode | None:
    """Hold out edges, sample negatives and compute the features of both.

    Parameters
    ----------
    graph
        Input graph.
    held_out_fraction
        Fraction of the edges to remove.
    max_edges
        Maximum number of removed edges to compute features for.
    negative_kinds
        Names of the negative samplers.
    rng
        Random number generator.

    Returns
    -------
    episode
        None if the graph has too few edges, or is too dense to sample negatives.
    """
    edges = graph.edges()
    held_out_count = round(held_out_fraction * len(edges))
    if held_out_count < MIN_HELD_OUT_EDGES:
        return None
    # Sample heavier edges more often, so that the model learns to rank them first.
    sampling_weights = np.sqrt(sp.triu(compress_weights(graph.adjacency)).data)
    order = np.argsort(rng.exponential(size=len(edges)) / sampling_weights)
    visible_graph = graph.keep_edges(order[held_out_count:])
    held_out_edges = edges[order[:held_out_count][:max_edges]]
    edge_keys = compute_pair_keys(edges, graph.node_count)
    try:
        negatives = [SAMPLERS[kind](visible_graph, held_out_edges, edge_keys, rng) for kind in negative_kinds]
    except UserError:
        return None
    extractor = PairFeatureExtractor(visible_graph, int(rng.integers(2**31)))
    features = extractor(np.stack([held_out_edges, *negatives], axis=1).reshape(-1, 2))
    return LinkEpisode(features.reshape(len(held_out_edges), -1, FEATURE_COUNT), extractor.channels)


def add_isolated_nodes(graph: Graph, isolated_fraction: float, rng: np.random.Generator) -> Graph:
    """Replace the isolated nodes of a graph with a fixed fraction of new ones.

    Parameters
    ----------
    graph
        Input graph.
    isolated_fraction
        Number of nodes to add, relative to the number of non-isolated nodes.
    rng
        Random number generator.

    Returns
    -------
    graph
        The non-isolated nodes, followed by isolated ones whose attributes are copied from random nodes.
    """
    non_isolated = np.flatnonzero(graph.degrees)
    attribute_sources = rng.choice(non_isolated, int(isolated_fraction * len(non_isolated)))
    attributes = (
        None
        if graph.attributes is None
        else graph.attributes[np.concatenate([non_isolated, attribute_sources])]
    )
    adjacency = pad_matrix(
        graph.adjacency[non_isolated][:, non_isolated].sorted_indices(),
        len(attribute_sources),
        len(attribute_sources),
    )
    return Graph(adjacency, np.arange(adjacency.shape[0]), attributes=attributes)
