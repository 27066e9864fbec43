"""Edges as their source lists them, before self-loops and duplicates are removed."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp


class BenchmarkHeader(NamedTuple):
    """The first line, `# name nodes edges k`, of a graph partitioning benchmark file."""

    name: str
    node_count: int
    edge_count: int
    k: int


@dataclass(frozen=True)
class EdgeList:
    """The raw edges of one source.

    Parameters
    ----------
    origin
        The name of the source, for messages.
    names
        Shape (node_count,), the node names as strings.
    pairs
        Shape (pair_count, 2), indices into `names`.
    weights
        Shape (pair_count,), not yet validated.
    notes
        What the reader skipped or assumed.
    nodes
        Shape (node_count,), the caller's node objects, if they differ from `names`.
    attributes
        Shape (node_count, attribute_count).
    benchmark_header
        The file's first line, if it has that form.
    """

    origin: str
    names: np.ndarray
    pairs: np.ndarray
    weights: np.ndarray | None = None
    notes: list[str] = field(default_factory=list)
    nodes: np.ndarray | None = None
    attributes: sp.csr_array | None = None
    benchmark_header: BenchmarkHeader | None = None
