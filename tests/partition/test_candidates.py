import networkx as nx
import numpy as np

from netspectra.partition.flow import improve_candidate
from netspectra.partition.objectives import build_finest_level
from netspectra.partition.selection import CandidatePool
from netspectra.partition.sweeps import generate_sweep_candidates, generate_sweep_orders


def build_level(networkx_graph):
    return build_finest_level(nx.to_scipy_sparse_array(networkx_graph, sorted(networkx_graph)), "ratio")


def build_core_with_cliques(*sizes):
    networkx_graph = nx.complete_graph(40)
    for anchor, size in enumerate(sizes):
        first_node = len(networkx_graph)
        networkx_graph = nx.disjoint_union(networkx_graph, nx.complete_graph(size))
        networkx_graph.add_edge(anchor, first_node)
    return build_level(networkx_graph)


def test_sweeps_find_bridge_separated_sets_without_eigenvectors():
    level = build_core_with_cliques(5, 8)
    candidates = {
        frozenset(nodes)
        for nodes in generate_sweep_candidates(level, generate_sweep_orders(level, np.zeros((53, 0))), 2)
    }
    assert {frozenset(range(40, 45)), frozenset(range(45, 53))} <= candidates


def test_flow_removes_extra_nodes_and_adds_missing_nodes():
    improved = improve_candidate(
        build_core_with_cliques(10), np.array([7, *range(42, 50)]), np.ones(50, bool)
    )
    assert sorted(improved[-1]) == list(range(40, 50))


def test_selection_prefers_two_subsets_over_lowest_cost_set():
    pool = CandidatePool(build_core_with_cliques(6, 5, 2))
    union = np.arange(40, 51)
    first = np.arange(40, 46)
    second = np.arange(46, 51)
    high_cost = np.arange(51, 53)
    pool.add_candidates([union, first, second, high_cost])
    pool.costs[0] = 0.01
    assert sorted(np.bincount(pool.select_parts(3))) == [5, 6, 42]
