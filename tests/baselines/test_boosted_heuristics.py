import networkx as nx
import numpy as np
import pytest

import netspectra
from netspectra.baselines.boosted_heuristics import examples, heuristics
from netspectra.baselines.boosted_heuristics.score_matrices import compute_ease_matrix, compute_walk_matrices
from netspectra.data.generators import generate_planted_partition, generate_road_grid
from netspectra.errors import UserError
from netspectra.graph import Graph

BOOSTED = {"method": "boosted_heuristics"}
GRAPH = generate_planted_partition(nodes=80, classes=4, degree=8, mixing=0.2, seed=0)
ADJACENCY = GRAPH.adjacency.toarray().astype(np.float64)
NON_EDGES = np.nonzero(ADJACENCY + np.eye(80) == 0)


@pytest.fixture(params=["dense", "local"])
def select_heuristics(request, monkeypatch):
    if request.param == "local":
        monkeypatch.setattr(heuristics, "MAX_DENSE_NODES", 0)


def test_ease_matches_one_ridge_regression_per_column():
    expected = np.empty((80, 80))
    for column in range(80):
        others = np.delete(ADJACENCY, column, axis=1)
        coefficients = np.linalg.solve(others.T @ others + 5 * np.eye(79), others.T @ ADJACENCY[:, column])
        expected[:, column] = others @ coefficients
    actual = compute_ease_matrix(GRAPH.adjacency, 5)
    assert actual[NON_EDGES] == pytest.approx((expected + expected.T)[NON_EDGES] / 2, abs=1e-5)


def test_walk_matrices_match_dense_formulas():
    scale = np.diag(ADJACENCY.sum(axis=1) ** -0.5)
    expected = (
        ADJACENCY @ scale**2 @ ADJACENCY,
        ADJACENCY @ scale @ ADJACENCY @ scale @ ADJACENCY,
        sum(np.linalg.matrix_power(0.85 * scale @ ADJACENCY @ scale, power) for power in range(1, 17)),
    )
    np.testing.assert_allclose(compute_walk_matrices(GRAPH.adjacency), expected, atol=1e-5)


@pytest.mark.parametrize("source_count", [100, 400])
def test_example_weights_sum_to_the_number_of_non_edges(source_count, monkeypatch):
    monkeypatch.setattr(examples, "MAX_SOURCES", source_count)
    graph = Graph.from_edges(list(nx.barabasi_albert_graph(400, 3, seed=0).edges), 400)
    _, targets, weights = examples.sample_examples(graph, np.random.default_rng(0), split_count=10)
    pair_count = (400 * 399 - (400 - source_count) * (399 - source_count)) / 2
    assert weights[~targets].sum() == pytest.approx(pair_count * (1 - graph.edge_count / 79_800), rel=0.04)


@pytest.mark.usefixtures("select_heuristics")
def test_top_links_are_learned_where_common_neighbours_mislead():
    """In disjoint dense bipartite blocks, no missing link has a common neighbour."""
    blocks = nx.disjoint_union_all([nx.complete_bipartite_graph(8, 8)] * 12)
    edges = np.random.default_rng(0).permutation(list(blocks.edges))
    graph, hidden = Graph.from_edges(edges[60:], 192), set(map(tuple, edges[:60]))
    precisions = [
        np.mean([pair in hidden for pair in zip(table.source, table.target, strict=True)])
        for table in (
            netspectra.links(graph.adjacency, top=60, method=method)
            for method in ("boosted_heuristics", "resource_allocation")
        )
    ]
    assert precisions[0] > 0.9 and precisions[1] == 0


@pytest.mark.usefixtures("select_heuristics")
def test_lists_per_node_are_complete_and_agree_with_pair_scores():
    table = netspectra.links(GRAPH.adjacency, top=5, nodes=[7, "new", 3], **BOOSTED)
    assert table.source.astype(str).tolist() == ["7"] * 5 + ["new"] * 5 + ["3"] * 5
    assert not table.duplicated(["source", "target"]).any() and table.score.between(0, 1, "neither").all()
    pairs = [*zip(table.target, table.source, strict=True), tuple(GRAPH.edges()[0]), (3, 3)]
    assert netspectra.links(GRAPH.adjacency, pairs, **BOOSTED).score.tolist() == [*table.score, 1, 0]


def test_top_links_come_from_its_own_candidates(monkeypatch):
    monkeypatch.delattr("netspectra.tasks.links.candidates.generate_candidates")
    assert len(netspectra.links(GRAPH.adjacency, top=10_000, **BOOSTED)) == len(NON_EDGES[0]) // 2


@pytest.mark.parametrize(
    "graph",
    [
        nx.star_graph(40),
        nx.Graph(list(nx.complete_graph(10).edges)[1:]),
        nx.Graph(np.arange(80).reshape(-1, 2).tolist()),
    ],
    ids=["star", "one_non_edge", "matching"],
)
def test_degenerate_graph_gets_a_non_edge(graph):
    ((source, target, score),) = netspectra.links(graph, top=1, **BOOSTED).itertuples(index=False)
    assert source != target and not graph.has_edge(source, target) and 0 <= score <= 1


@pytest.mark.parametrize("graph", [nx.path_graph(40), nx.complete_graph(10)])
def test_graph_without_enough_edges_or_non_edges_is_rejected(graph):
    with pytest.raises(UserError, match="edge_count >= 40 and at least one non-edge"):
        netspectra.links(graph, [(0, 2)], **BOOSTED)


def test_score_matrices_above_memory_limit_are_rejected(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "500")
    with pytest.raises(UserError, match=r"boosted_heuristics.* needs at least"):
        netspectra.links(generate_road_grid(100, 100, seed=0).adjacency, top=1, **BOOSTED)
