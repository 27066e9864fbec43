"""Flow-based improvement of a candidate part within its neighbourhood, by MQI (Lang and Rao, 2004)."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import breadth_first_order, connected_components, maximum_flow

from netspectra.partition.objectives import Level

MAX_CAPACITY = 2**29
"""SciPy's `maximum_flow` uses 32-bit integer capacities."""
REGION_HOP_COUNT = 3
REGION_GROWTH_FACTOR = 3
MAX_ENTRIES = 30_000
"""Candidates with more adjacency entries are skipped: multilevel refinement is much faster on them."""


def improve_candidate(level: Level, nodes: np.ndarray, is_available: np.ndarray) -> list[np.ndarray]:
    """Find node sets with a lower cut / mass ratio in the neighbourhood of a candidate.

    Parameters
    ----------
    level
        The graph.
    nodes
        Node indices of the candidate.
    is_available
        Mask of the nodes that may be added, shape (node_count,).

    Returns
    -------
    improved_sets
        Node indices of the connected components of each successive improvement. May be empty.
    """
    subgraph = level.adjacency[nodes]
    if subgraph.nnz > MAX_ENTRIES:
        return []
    region = _grow_region(level, nodes, is_available)
    rows = level.adjacency[region]
    subgraph, degrees, masses = rows[:, region], rows.sum(axis=1), level.masses[region]

    def compute_cut_ratio(is_member: np.ndarray) -> float:
        return float((degrees - subgraph @ is_member)[is_member].sum() / masses[is_member].sum())

    improved_sets, best_ratio = [], compute_cut_ratio(np.arange(len(region)) < len(nodes))
    while best_ratio > 0:
        is_member = _find_min_cut_source_set(subgraph, degrees - subgraph.sum(axis=1), best_ratio * masses)
        if not is_member.any() or compute_cut_ratio(is_member) >= best_ratio * (1 - 1e-9):
            break
        best_ratio = compute_cut_ratio(is_member)
        region = region[is_member]
        subgraph = subgraph[is_member][:, is_member]
        degrees = degrees[is_member]
        masses = masses[is_member]
        component_count, component_labels = connected_components(subgraph, directed=False)
        improved_sets += [region[component_labels == component] for component in range(component_count)]
    return improved_sets


def _grow_region(level: Level, nodes: np.ndarray, is_available: np.ndarray) -> np.ndarray:
    """Return `nodes`, then their BFS layers, each sorted by degree / edges to the previous layer."""
    adjacency, is_available = level.adjacency, is_available.copy()
    layers, entry_budget = [nodes], REGION_GROWTH_FACTOR * adjacency[nodes].nnz + 100
    for _ in range(REGION_HOP_COUNT):
        is_available[layers[-1]] = False
        neighbours = adjacency[layers[-1]].indices
        layer, edge_counts = np.unique(neighbours[is_available[neighbours]], return_counts=True)
        degrees = adjacency.indptr[layer + 1] - adjacency.indptr[layer]
        order = np.argsort(degrees / edge_counts, kind="stable")
        selected = order[np.cumsum(degrees[order]) <= entry_budget]
        layers.append(layer[selected])
        entry_budget -= degrees[selected].sum()
    return np.concatenate(layers)


def _find_min_cut_source_set(
    subgraph: sp.csr_array, external_degrees: np.ndarray, rewards: np.ndarray
) -> np.ndarray:
    """Return the mask of the smallest set that minimises cut + external_degrees - rewards."""
    source, sink = len(external_degrees), len(external_degrees) + 1
    all_nodes, (tails, heads) = np.arange(source), subgraph.tocoo().coords
    tails = np.concatenate([tails, np.full(source, source), all_nodes]).astype(np.int32)
    heads = np.concatenate([heads, all_nodes, np.full(source, sink)]).astype(np.int32)
    capacities = np.concatenate([subgraph.data, rewards, external_degrees]) * (MAX_CAPACITY / rewards.sum())
    capacities = capacities.clip(0, MAX_CAPACITY).round().astype(np.int32)
    network = sp.csr_array((capacities, (tails, heads)), shape=(sink + 1, sink + 1))
    residual_graph = (network - maximum_flow(network, source, sink).flow) > 0
    return np.isin(all_nodes, breadth_first_order(residual_graph, source, return_predecessors=False))
