import itertools

import networkx as nx
import numpy as np
import pytest

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.partition import search
from netspectra.partition.objectives import (
    OPERATOR_BY_OBJECTIVE,
    compute_max_part_size,
    count_required_eigenpairs,
)
from netspectra.partition.search import search_partition
from netspectra.partition.summary import summarise_partition
from netspectra.spectral.laplacian import smallest_eigenpairs

EDGE_CASE_GRAPHS = {
    "star": nx.star_graph(30),
    "clique": nx.complete_graph(12),
    "no edges": nx.empty_graph(9),
    "matching": nx.Graph((2 * i, 2 * i + 1) for i in range(5)),
    "two equal cycles": nx.disjoint_union(nx.cycle_graph(10), nx.cycle_graph(10)),
    "giant component and isolated nodes": nx.disjoint_union(
        nx.barabasi_albert_graph(60, 1, seed=0), nx.empty_graph(3)
    ),
}


def convert_from_networkx(networkx_graph):
    return Graph.from_edges(
        list(nx.convert_node_labels_to_integers(networkx_graph).edges), len(networkx_graph)
    )


def search_and_summarise(graph, k, objective, balance=None, seed=0):
    eigenpairs = smallest_eigenpairs(
        graph.adjacency, count_required_eigenpairs(k), OPERATOR_BY_OBJECTIVE[objective]
    )
    parts = search_partition(graph.adjacency, k, objective, balance, eigenpairs.vectors, seed)
    return summarise_partition(graph, parts, k, objective, eigenpairs)


def compute_brute_force_optimum(graph, k, objective, max_part_size):
    dense = graph.adjacency.toarray().astype(float)
    indicators = np.eye(k)[list(itertools.product(range(k), repeat=graph.node_count))]
    sizes = indicators.sum(axis=1)
    indicators = indicators[(sizes.min(axis=1) > 0) & (sizes.max(axis=1) <= max_part_size)]
    cuts = (indicators * (dense @ (1 - indicators))).sum(axis=1)
    masses = indicators.sum(axis=1) if objective == "ratio" else dense.sum(axis=1) @ indicators
    return (cuts / np.maximum(masses, 1e-300)).sum(axis=1).min()


@pytest.mark.parametrize("balance", [None, 0.03])
@pytest.mark.parametrize("objective", OPERATOR_BY_OBJECTIVE)
@pytest.mark.parametrize("seed", range(12))
def test_objective_matches_brute_force_and_bound_is_valid(seed, objective, balance):
    rng, k = np.random.default_rng(seed), 2 + seed % 3
    node_count = {2: 12, 3: 9, 4: 8}[k]
    edges = rng.integers(node_count, size=(rng.integers(node_count, 3 * node_count), 2))
    graph = Graph.from_edges(edges, node_count, rng.lognormal(size=len(edges)) if seed % 2 else None)
    optimum = compute_brute_force_optimum(graph, k, objective, compute_max_part_size(node_count, k, balance))
    summary = search_and_summarise(graph, k, objective, balance)
    # If every part has max_part_size nodes, no single-node move is feasible, so allow a 5% error.
    assert getattr(summary, f"{objective}_cut") == pytest.approx(optimum, rel=0.05 if balance else 1e-6)
    assert summary.bound <= optimum


@pytest.mark.parametrize("balance", [None, 0, 0.8])
@pytest.mark.parametrize("objective", OPERATOR_BY_OBJECTIVE)
@pytest.mark.parametrize("name", EDGE_CASE_GRAPHS)
def test_result_has_k_parts_within_max_part_size(name, objective, balance, monkeypatch, capfd):
    monkeypatch.setattr(search, "MAX_ROUNDS", 18)
    graph = convert_from_networkx(EDGE_CASE_GRAPHS[name])
    for k in 1, 2, 3, 7, graph.node_count - 1, graph.node_count:
        sizes = search_and_summarise(graph, k, objective, balance).sizes
        assert len(sizes) == k
        assert sizes[0] <= compute_max_part_size(graph.node_count, k, balance)
    assert capfd.readouterr() == ("", "")


def test_edge_cut_is_zero_with_at_least_k_components():
    summary = search_and_summarise(convert_from_networkx(EDGE_CASE_GRAPHS["matching"]), 3, "ratio")
    assert (summary.edge_cut, summary.sizes, summary.bound, summary.gap) == (0, [4, 4, 2], 0, 0)


def test_ring_of_cliques_is_partitioned_into_cliques(monkeypatch):
    monkeypatch.setattr(search, "MAX_ROUNDS", 18)
    assert (
        search_and_summarise(convert_from_networkx(nx.ring_of_cliques(100, 6)), 100, "normalized").sizes
        == [6] * 100
    )


def test_same_seed_gives_identical_parts():
    adjacency = convert_from_networkx(nx.grid_2d_graph(12, 13)).adjacency
    assert np.array_equal(search_partition(adjacency, 5, seed=3), search_partition(adjacency, 5, seed=3))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": 0}, "from 1 to the graph's 12 nodes"),
        ({"k": 13}, "from 1 to the graph's 12 nodes"),
        ({"k": 2.5}, "must be an integer"),
        ({"k": 2, "balance": -0.1}, "0 or more"),
        ({"k": 2, "balance": float("nan")}, "0 or more"),
        ({"k": 2, "objective": "normalised"}, "Did you mean 'normalized'"),
    ],
)
def test_invalid_arguments_raise_user_error(arguments, message):
    with pytest.raises(UserError, match=message):
        search_partition(convert_from_networkx(EDGE_CASE_GRAPHS["clique"]).adjacency, **arguments)
