"""Pretraining batches for `netfm_sage`. Sampling blocks the GPU, so it avoids constructing a `Graph`."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from netspectra.features.sampling import sample_neighbours
from netspectra.graph import Graph, compute_pair_keys
from netspectra.spectral.operators import build_transition_matrix

MASKED_NODE_FRACTION, HELD_OUT_EDGE_FRACTION = 0.15, 0.10
ROOT_COUNT, FAN_OUT = 256, (15, 10, 5)


class Batch(NamedTuple):
    """Inputs and targets of one pretraining step."""

    nodes: np.ndarray | None
    """Sampled nodes, which the other fields index by position. None for the full graph."""
    masked: np.ndarray
    """Boolean mask of the nodes whose inputs are zeroed."""
    pairs: np.ndarray
    """Held-out edges followed by an equal number of random pairs, shape (pairs, 2)."""
    transition: sp.csr_array
    """Row-normalised adjacency matrix without either direction of the held-out edges."""


class BatchSampler:
    """Sampler of pretraining batches from one graph.

    Parameters
    ----------
    graph
        Input graph.
    whole_graph_limit
        Maximum node count for full-graph batches. Larger graphs use neighbour sampling.
    """

    def __init__(self, graph: Graph, whole_graph_limit: int) -> None:
        self._graph, self._non_isolated, self._weighted = graph, np.flatnonzero(graph.degrees), graph.weighted
        use_full_graph = graph.node_count <= whole_graph_limit
        self._full_graph = (None, graph.edges().astype(np.int32), graph.weights()) if use_full_graph else None

    def sample_batch(self, rng: np.random.Generator) -> Batch:
        """Sample a node mask, held-out edges and negative pairs.

        Parameters
        ----------
        rng
            Random number generator.

        Returns
        -------
        batch
            Batch over the full graph or a sampled subgraph.
        """
        nodes, edges, weights = self._full_graph or self._sample_subgraph(rng)
        node_count = self._graph.node_count if nodes is None else len(nodes)
        masked = _sample_mask(node_count, MASKED_NODE_FRACTION, rng)
        held_out = _sample_mask(len(edges), HELD_OUT_EDGE_FRACTION, rng)
        positives = edges.compress(held_out, axis=0)
        pairs = np.concatenate([positives, rng.integers(node_count, size=positives.shape)])
        low, high = edges.compress(~held_out, axis=0).T
        endpoints = np.concatenate([high, low]), np.concatenate([low, high])  # this order yields sorted rows
        visible_adjacency = sp.csr_array(
            (np.tile(weights[~held_out], 2), endpoints), shape=(node_count, node_count)
        )
        return Batch(nodes, masked, pairs, build_transition_matrix(visible_adjacency))

    def _sample_subgraph(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        adjacency = self._graph.adjacency
        nodes, sampled_edges = sample_neighbours(
            adjacency, rng.choice(self._non_isolated, ROOT_COUNT), FAN_OUT, rng
        )
        keys = np.sort(compute_pair_keys(sampled_edges, len(nodes)))
        low, high = np.divmod(keys[np.diff(keys, prepend=-1) > 0], len(nodes))
        weights = adjacency[nodes[low], nodes[high]] if self._weighted else np.ones(len(low), np.float32)
        return nodes, np.column_stack([low, high]).astype(np.int32), weights


def _sample_mask(size: int, fraction: float, rng: np.random.Generator) -> np.ndarray:
    """Return a random Boolean mask with `ceil(fraction * size)` true entries."""
    return rng.permutation(size) < fraction * size
