"""Views: all the data that a method may read."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from netspectra.graph import Graph

type Answers = dict[str, Any]
"""The ground truth, with `split`, the test set's index, and `overlap`, the overlap between test sets."""
NEGATIVE_KINDS = ("uniform", "degree_matched", "hard")
"""The kinds of non-edge that held-out edges are ranked against."""


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled nodes or node pairs. Indexing with an array selects a subset.

    Attributes
    ----------
    items
        Node indices of shape (examples,), or pairs of shape (examples, 2).
    targets
        Class indices; a boolean (examples, classes) matrix if multi-label; or 1 for an edge and 0 for a
        non-edge.
    """

    items: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    targets: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(self.items[rows], self.targets[rows])


@dataclass(frozen=True, eq=False)
class View:
    """The input of a method: the visible graph, the labelled examples and the queries.

    Attributes
    ----------
    graph
        The graph without labels, splits or held-out edges.
    train
        The training examples.
    valid
        The validation sets: one for nodes, one per entry of `NEGATIVE_KINDS` for links, and none in the
        few-shot setting.
    queries
        The nodes or pairs to predict, shuffled: shape (query_count,) or (query_count, 2).
    classes
        The number of classes, communities or parts. With 0, the method chooses the number of communities.

    Examples
    --------
    >>> graph = Graph.from_edges([[0, 1], [1, 2], [2, 3]], 4)
    >>> train = Examples(items=np.array([0, 3]), targets=np.array([0, 1]))
    >>> view = View(graph, train, queries=np.array([2, 1]), classes=2)
    >>> len(view.train), view.multilabel
    (2, False)
    >>> view.graph.adjacency[view.queries][:, view.train.items].toarray().argmax(axis=1).tolist()
    [1, 0]
    """

    graph: Graph
    train: Examples = field(default_factory=Examples)
    valid: tuple[Examples, ...] = ()
    queries: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    classes: int = 0

    @property
    def multilabel(self) -> bool:
        """Whether a node may have several labels."""
        return self.train.targets.ndim == 2

    def merge_validation(self) -> Self:
        """Return a copy in which the validation examples are appended to the training examples."""
        subsets = self.train, *self.valid
        items = np.concatenate([subset.items for subset in subsets])
        targets = np.concatenate([subset.targets for subset in subsets])
        return replace(self, train=Examples(items, targets), valid=())
