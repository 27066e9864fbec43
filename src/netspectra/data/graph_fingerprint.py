"""A hash of a graph's topology that is invariant to node names, node order, weights and isolated nodes.

Checkpoints store these hashes, so they are a file format: a change needs a new VERSION, and the old
version must stay computable.
"""

import hashlib

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from netspectra.graph import Graph

VERSION = "wl1"
MAX_REFINEMENT_ROUNDS = 32
"""A path needs node_count / 2 rounds to converge."""
MAX_WALK_LENGTH = 4
MAX_WALK_PRODUCTS = 5_000_000
"""Bounds the time and memory of one sparse matrix product."""


def compute_fingerprint(graph: Graph) -> str:
    """Hash the node colours after Weisfeiler-Lehman refinement (Shervashidze et al. 2011).

    Isomorphic graphs always have equal fingerprints. So do a graph and its largest component, if that
    has more than half of the edges, since datasets are distributed in both forms.

    Parameters
    ----------
    graph
        The graph. Only its topology is used.

    Returns
    -------
    fingerprint
        `<VERSION>:<24 hex digits>`.

    Examples
    --------
    >>> path, renamed, star = ([[0, 1], [1, 2], [2, 3]], [[4, 2], [0, 1], [0, 2]], [[0, 1], [0, 2], [0, 3]])
    >>> len({compute_fingerprint(Graph.from_edges(edges, 5)) for edges in (path, renamed, star)})
    2
    """
    adjacency, component_sizes = _select_hashed_subgraph(graph)
    # Refinement alone cannot distinguish regular graphs of equal size and degree; walk counts mostly can.
    colours = _refine_colours(adjacency, component_sizes + _hash_walk_counts(adjacency))
    return f"{VERSION}:{hashlib.sha256(np.sort(colours).astype('<u8').tobytes()).hexdigest()[:24]}"


def _select_hashed_subgraph(graph: Graph) -> tuple[sp.csr_array, np.ndarray]:
    """Return the unweighted adjacency matrix of the nodes to hash, and each node's component size.

    The nodes are the component with more than half of the edges, or else all non-isolated nodes.
    """
    _, components = connected_components(graph.adjacency, directed=False)
    has_majority = np.bincount(components, graph.degrees) > graph.edge_count
    selected = has_majority[components] if has_majority.any() else graph.degrees > 0
    subgraph = graph.adjacency if selected.all() else graph.adjacency[selected][:, selected]
    adjacency = sp.csr_array(
        (np.ones(subgraph.nnz, np.uint64), subgraph.indices, subgraph.indptr), shape=subgraph.shape
    )
    return adjacency, np.bincount(components)[components[selected]].astype(np.uint64)


def _refine_colours(adjacency: sp.csr_array, colours: np.ndarray) -> np.ndarray:
    """Refine until stable, hashing each multiset of neighbour colours by an exact sum modulo 2^64."""
    colour_count = 0
    for _ in range(MAX_REFINEMENT_ROUNDS):
        colours = _mix_bits(colours + adjacency @ _mix_bits(colours))
        previous_count, colour_count = colour_count, len(np.unique(colours))
        if colour_count == previous_count:
            break
    return colours


def _hash_walk_counts(adjacency: sp.csr_array) -> np.ndarray:
    """Hash the multiset in each row of every (A + I)^k that fits within MAX_WALK_PRODUCTS."""
    hashes = np.zeros(adjacency.shape[0], np.uint64)
    walks = step = adjacency + sp.eye_array(adjacency.shape[0], dtype=np.uint64, format="csr")
    for _ in range(MAX_WALK_LENGTH - 1):
        if np.diff(step.indptr)[walks.indices].sum() > MAX_WALK_PRODUCTS:
            break
        walks = walks @ step
        for counts in walks, walks * step:  # to all nodes, and to neighbours only
            hashes = _mix_bits(hashes + np.add.reduceat(_mix_bits(counts.data), counts.indptr[:-1]))
    return hashes


def _mix_bits(values: np.ndarray) -> np.ndarray:
    """Apply the output function of SplitMix64."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(values ^ (values >> 31))
