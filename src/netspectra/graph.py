"""The graph data structure that every module shares."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

UNLABELLED = -1
UNUSED, TRAIN, VALID, TEST = -1, 0, 1, 2
"""The codes in `Graph.splits`."""


@dataclass(frozen=True, eq=False)
class Graph:
    """An immutable undirected graph without self-loops or duplicate edges.

    Parameters
    ----------
    adjacency
        Shape (node_count, node_count), symmetric, float32, with sorted indices. Entries are positive
        weights, all 1 in an unweighted graph.
    names
        Shape (node_count,), one string per node.
    labels
        Shape (node_count,), class indices or UNLABELLED. If multi-label, boolean of shape (node_count,
        class_count).
    class_names
        Shape (class_count,), one string per class.
    attributes
        Shape (node_count, attribute_count), float32.
    splits
        The official splits: shape (split_count, node_count), int8, with TRAIN, VALID, TEST or UNUSED.

    Examples
    --------
    >>> graph = Graph.from_edges([[0, 1], [1, 0], [1, 2], [2, 2]], 3)
    >>> graph.edges().tolist()
    [[0, 1], [1, 2]]
    >>> graph.node_count, graph.edge_count, graph.degrees.tolist()
    (3, 2, [1, 2, 1])
    >>> graph.subgraph(np.array([2, 1])).names.tolist()
    ['2', '1']
    """

    adjacency: sp.csr_array
    names: np.ndarray
    labels: np.ndarray | None = None
    class_names: np.ndarray | None = None
    attributes: sp.csr_array | None = None
    splits: np.ndarray | None = None

    @classmethod
    def from_edges(
        cls, edges: Any, node_count: int, weights: np.ndarray | None = None, **fields: Any
    ) -> Self:
        """Build a graph from pairs of node indices, dropping self-loops and merging duplicates.

        Parameters
        ----------
        edges
            Array-like of shape (pair_count, 2), in either direction.
        node_count
            The number of nodes, including isolated ones.
        weights
            Shape (pair_count,), positive; 1 by default. Duplicate pairs keep their maximum.
        **fields
            Other fields of Graph. `names` defaults to the indices as strings.

        Returns
        -------
        Graph
            The simple undirected graph.
        """
        pairs = np.asarray(edges, dtype=np.int64).reshape(-1, 2)
        weights = np.ones(len(pairs), np.float32) if weights is None else np.asarray(weights, np.float32)
        is_kept = pairs[:, 0] != pairs[:, 1]
        keys, weights = compute_pair_keys(pairs[is_kept], node_count), weights[is_kept]
        order = np.argsort(keys)
        keys, weights = keys[order], weights[order]
        group_starts = np.flatnonzero(np.diff(keys, prepend=-1))
        low, high = np.divmod(keys[group_starts], max(node_count, 1))
        coordinates = low.astype(np.int32), high.astype(np.int32)
        fields.setdefault("names", np.arange(node_count).astype(f"U{len(str(node_count))}"))
        return cls(
            _build_symmetric_adjacency(np.maximum.reduceat(weights, group_starts), coordinates, node_count),
            **fields,
        )

    @property
    def node_count(self) -> int:
        """The number of nodes."""
        return int(self.adjacency.shape[0])

    @property
    def edge_count(self) -> int:
        """The number of undirected edges."""
        return int(self.adjacency.nnz) // 2

    @property
    def degrees(self) -> np.ndarray:
        """The unweighted degree of each node."""
        return np.diff(self.adjacency.indptr)

    @property
    def weighted(self) -> bool:
        """Whether any edge weight differs from 1."""
        return bool((self.adjacency.data != 1).any())

    @property
    def class_count(self) -> int:
        """The number of classes; 0 without labels."""
        if self.labels is None:
            return 0
        return int(self.labels.shape[1] if self.labels.ndim == 2 else self.labels.max() + 1)

    def edges(self) -> np.ndarray:
        """Return the edges as rows (i, j) with i < j, sorted, of shape (edge_count, 2)."""
        return np.column_stack(sp.triu(self.adjacency).coords).astype(np.int64)

    def weights(self) -> np.ndarray:
        """Return the weight of each row of `edges()`."""
        return np.asarray(sp.triu(self.adjacency).data)

    def keep_edges(self, selection: np.ndarray) -> Self:
        """Filter the edges, keeping all nodes.

        Parameters
        ----------
        selection
            A boolean mask over the rows of `edges()`, or indices into them.

        Returns
        -------
        Graph
            A copy with only the selected edges.
        """
        upper = sp.triu(self.adjacency)
        coordinates = upper.row[selection], upper.col[selection]
        return replace(
            self, adjacency=_build_symmetric_adjacency(upper.data[selection], coordinates, self.node_count)
        )

    def drop_edges(self, pairs: Any) -> Self:
        """Remove the edges among `pairs`, such as a training batch, keeping all nodes.

        Parameters
        ----------
        pairs
            Array-like of shape (pair_count, 2): node indices, in either direction. Non-edges are ignored.

        Returns
        -------
        Graph
            A copy without those edges.

        Raises
        ------
        ValueError
            If `pairs` has another shape, or an index is out of range.

        Examples
        --------
        >>> Graph.from_edges([[0, 1], [1, 2]], 3).drop_edges([[1, 0], [0, 2]]).edges().tolist()
        [[1, 2]]
        """
        pairs = np.asarray(pairs)
        if pairs.shape[1:] != (2,):
            raise ValueError(f"pairs must have shape (pair_count, 2); got {pairs.shape}.")
        mask = _build_symmetric_adjacency(np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1]), self.node_count)
        return replace(self, adjacency=self.adjacency - self.adjacency.multiply(mask > 0))

    def subgraph(self, indices: np.ndarray) -> Self:
        """Extract an induced subgraph.

        Parameters
        ----------
        indices
            The nodes to keep, in their new order.

        Returns
        -------
        Graph
            The subgraph, with its nodes' names, labels, attributes and splits.
        """
        return replace(
            self,
            adjacency=self.adjacency[indices][:, indices].sorted_indices(),
            names=self.names[indices],
            labels=None if self.labels is None else self.labels[indices],
            attributes=None if self.attributes is None else self.attributes[indices],
            splits=None if self.splits is None else self.splits[:, indices],
        )


def _build_symmetric_adjacency(
    weights: np.ndarray, coordinates: tuple[np.ndarray, np.ndarray], node_count: int
) -> sp.csr_array:
    upper = sp.csr_array(
        (weights.astype(np.float32, copy=False), coordinates), shape=(node_count, node_count)
    )
    return (upper + upper.T).tocsr().sorted_indices()


def compute_pair_keys(pairs: np.ndarray, node_count: int) -> np.ndarray:
    """Encode each unordered node pair (i, j) as min(i, j) * node_count + max(i, j).

    Parameters
    ----------
    pairs
        Shape (pair_count, 2), node indices.
    node_count
        The number of nodes in the graph.

    Returns
    -------
    keys
        Shape (pair_count,), int64. `np.divmod(keys, node_count)` decodes them.
    """
    first, second = pairs[:, 0].astype(np.int64), pairs[:, 1].astype(np.int64)
    return np.minimum(first, second) * node_count + np.maximum(first, second)
