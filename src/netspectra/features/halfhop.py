"""Half-Hop (Azabou et al., 2023): graph upsampling by inserting slow nodes on edges.

Each node v is sampled with probability p. Every edge u -> v into a sampled node, except a self-loop, is
replaced by u -> w, w -> v and v -> w, where the slow node w has the features `alpha x_u + (1 - alpha) x_v`.
"""

import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from netspectra.errors import UserError


class RewiredEdges(NamedTuple):
    """The edges of a graph after slow nodes are inserted."""

    edge_index: torch.Tensor
    """Source and target rows, shape (2, new_edge_count). Slow nodes are numbered after the original nodes."""
    original_edge_indices: torch.Tensor
    """Index of the input edge that each output edge derives from, shape (new_edge_count,)."""
    endpoints: torch.Tensor
    """Source u and target v of the edge that each slow node subdivides, shape (2, slow_node_count)."""


@dataclass(frozen=True)
class HalfHop:
    """Insert slow nodes on the edges of a torch-geometric `Data` or `Batch` (Azabou et al., 2023).

    Each call resamples the nodes with torch's global generator and does not modify its input. The result is
    directed. `y` and the masks keep their length, so select a model's output for the original nodes with
    `output[~data.slow_node_mask]`. The three new edges inherit the weight and attributes of the edge that
    they replace.

    Parameters
    ----------
    alpha
        Interpolation weight of the source: a slow node on u -> v has the features `alpha x_u + (1 - alpha)
        x_v`.
    p
        Probability that a node's incoming edges get slow nodes.

    Raises
    ------
    UserError
        If `alpha` or `p` is outside [0, 1].

    Examples
    --------
    >>> from torch_geometric.data import Data
    >>> data = Data(x=torch.tensor([[0.0], [4.0]]), edge_index=torch.tensor([[0], [1]]))
    >>> result = HalfHop(alpha=0.25, p=1.0)(data)
    >>> result.edge_index.tolist()
    [[0, 2, 1], [2, 1, 2]]
    >>> result.x.tolist()
    [[0.0], [4.0], [3.0]]
    >>> result.slow_node_mask.tolist()
    [False, False, True]
    """

    alpha: float = 0.5
    p: float = 1.0

    def __post_init__(self) -> None:
        if not (0 <= self.alpha <= 1 and 0 <= self.p <= 1):
            raise UserError(f"Half-Hop requires alpha and p in [0, 1]; got alpha={self.alpha}, p={self.p}.")

    def rewire_edges(self, edge_index: torch.Tensor, node_count: int) -> RewiredEdges:
        """Sample nodes, and insert a slow node on each of their incoming edges.

        Parameters
        ----------
        edge_index
            Source and target rows, shape (2, edge_count).
        node_count
            Number of original nodes, which is the index of the first slow node.

        Returns
        -------
        edges
            The unchanged edges, followed by the new ones.
        """
        is_sampled = torch.rand(node_count, device=edge_index.device) < self.p
        is_replaced = is_sampled[edge_index[1]] & (edge_index[0] != edge_index[1])
        kept_indices, replaced_indices = (~is_replaced).nonzero()[:, 0], is_replaced.nonzero()[:, 0]
        u, v = endpoints = edge_index[:, replaced_indices]
        w = node_count + torch.arange(len(replaced_indices), device=edge_index.device, dtype=edge_index.dtype)
        new_edges = torch.stack([torch.cat([u, w, v]), torch.cat([w, v, w])])
        return RewiredEdges(
            torch.cat([edge_index[:, kept_indices], new_edges], dim=1),
            torch.cat([kept_indices, replaced_indices.repeat(3)]),
            endpoints,
        )

    def __call__(self, data: Any) -> Any:
        """Transform a graph or a batch of graphs.

        Parameters
        ----------
        data
            A torch-geometric `Data` or `Batch`.

        Returns
        -------
        result
            Shallow copy with `slow_node_mask` set, and with `edge_index`, the edge attributes, `x`, `pos`,
            `batch` and `num_nodes` updated.
        """
        data, node_count = copy.copy(data), data.num_nodes
        edge_index = torch.empty(2, 0, dtype=torch.long) if data.edge_index is None else data.edge_index
        edge_attribute_keys = [
            key for key in data.edge_attrs() if not key.startswith("edge_label") and "index" not in key
        ]
        data.edge_index, original_edge_indices, (u, v) = self.rewire_edges(edge_index, node_count)
        for key in edge_attribute_keys:
            data[key] = data[key][original_edge_indices]
        for key in "x", "pos":
            if key in data:
                features = data[key].to_dense()
                data[key] = torch.cat([features, self.alpha * features[u] + (1 - self.alpha) * features[v]])
        if "batch" in data:
            data.batch = torch.cat([data.batch, data.batch[v]])
        previous_mask = (
            data.slow_node_mask if "slow_node_mask" in data else u.new_zeros(node_count, dtype=torch.bool)
        )
        data.slow_node_mask = torch.cat([previous_mask, previous_mask.new_ones(len(u))])
        data.num_nodes = node_count + len(u)
        return data
