"""Receptive fields: the subgraph and attributes that a network needs to compute given nodes' outputs."""

from typing import NamedTuple, Self

import numpy as np
import scipy.sparse as sp
import torch

from netspectra.features.halfhop import HalfHop
from netspectra.models.dropout import apply_dropout
from netspectra.models.message_passing import SparseOperator

type Attributes = sp.csr_array | np.ndarray


class MessageGraph(NamedTuple):
    """A directed graph for message passing, whose nodes may interpolate the original ones."""

    incoming: sp.csr_array
    """Edge weights of shape (targets, sources)."""
    mixing: sp.csr_array | None = None
    """Half-Hop's interpolation weights, of shape (original and slow nodes, original nodes), or None."""

    @classmethod
    def from_halfhop(cls, adjacency: sp.csr_array, halfhop: HalfHop) -> Self:
        """Build the graph in which Half-Hop has inserted slow nodes on the edges.

        Parameters
        ----------
        adjacency
            The original graph.
        halfhop
            The transform. It samples from torch's global generator.

        Returns
        -------
        message_graph
            The original nodes, followed by the slow nodes.
        """
        entries, node_count = adjacency.tocoo(), adjacency.shape[0]
        edge_index = torch.as_tensor(np.stack([entries.col, entries.row]))
        (sources, targets), original_edges, slow_node_endpoints = (
            tensor.numpy() for tensor in halfhop.rewire_edges(edge_index, node_count)
        )
        slow_node_count = slow_node_endpoints.shape[1]
        interpolation_weights = np.tile(
            np.array([halfhop.alpha, 1 - halfhop.alpha], np.float32), slow_node_count
        )
        offsets = np.arange(0, 2 * slow_node_count + 1, 2, dtype=slow_node_endpoints.dtype)
        mixing = sp.csr_array(
            (interpolation_weights, slow_node_endpoints.T.ravel(), offsets),
            shape=(slow_node_count, node_count),
        )
        return cls(
            sp.csr_array(
                (entries.data[original_edges], (targets, sources)), shape=(node_count + slow_node_count,) * 2
            ),
            sp.vstack([sp.eye_array(node_count, dtype=np.float32, format="csr"), mixing], format="csr"),
        )


class InputFeatures:
    """Node attributes that expose only a matrix product, so that sparse ones are never densified.

    Slow nodes are interpolated after the product. By linearity the result is equal, and their memory scales
    with the layer's width instead of the attributes'.

    Parameters
    ----------
    attributes
        Shape (nodes, width), sparse or dense.
    mixing
        See `MessageGraph.mixing`.
    device
        The torch device.
    """

    def __init__(self, attributes: Attributes, mixing: sp.csr_array | None, device: str) -> None:
        self._sparse = SparseOperator(attributes, device) if sp.issparse(attributes) else None
        self._values = self._sparse.values if self._sparse else torch.as_tensor(attributes, device=device)
        self._mixing = None if mixing is None else SparseOperator(mixing, device)

    def multiply(self, weights: torch.Tensor, dropout_rate: float, training: bool) -> torch.Tensor:
        """Compute `mixing @ dropout(attributes) @ weights`. Dropout applies only if `training`."""
        values = apply_dropout(self._values, dropout_rate, training)
        product = self._sparse(weights, values) if self._sparse else values @ weights
        return self._mixing(product) if self._mixing else product


class ReceptiveField(NamedTuple):
    """The input of a `GNN`."""

    inputs: InputFeatures
    blocks: list[SparseOperator]
    """One (targets, sources) operator per layer, in order. A block's targets are a prefix of its sources."""


def build_receptive_field(
    attributes: Attributes, message_graph: MessageGraph, hops: int, nodes: np.ndarray, device: str
) -> ReceptiveField:
    """Extract the part of a graph on which given nodes' outputs depend.

    Parameters
    ----------
    attributes
        Shape (node_count, width).
    message_graph
        The graph, already normalised for the layer class.
    hops
        The number of message-passing layers; 0 for an MLP.
    nodes
        Distinct node indices, in the order of the output rows.
    device
        The torch device.

    Returns
    -------
    field
        The input features and `hops` blocks.
    """
    blocks = []
    for _ in range(hops):
        block, nodes = compact_columns(message_graph.incoming[nodes], nodes)
        blocks.append(SparseOperator(block, device))
    mixing = None
    if message_graph.mixing is not None:
        mixing, nodes = compact_columns(message_graph.mixing[nodes], nodes[:0])
    return ReceptiveField(InputFeatures(attributes[nodes], mixing, device), blocks[::-1])


def compact_columns(matrix: sp.csr_array, leading_columns: np.ndarray) -> tuple[sp.csr_array, np.ndarray]:
    """Drop a matrix's empty columns and renumber the others.

    Parameters
    ----------
    matrix
        Any CSR matrix.
    leading_columns
        Distinct columns to put first. They are kept even if empty.

    Returns
    -------
    compacted, columns
        `matrix[:, columns]`, and the original index of each of its columns.
    """
    is_used = np.zeros(matrix.shape[1], bool)
    is_used[matrix.indices], is_used[leading_columns] = True, False
    columns = np.concatenate([leading_columns, np.flatnonzero(is_used)])
    new_indices = np.empty(matrix.shape[1], matrix.indices.dtype)
    new_indices[columns] = np.arange(len(columns))
    shape = matrix.shape[0], len(columns)
    return sp.csr_array((matrix.data, new_indices[matrix.indices], matrix.indptr), shape=shape), columns
