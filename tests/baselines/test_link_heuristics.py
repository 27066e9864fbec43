from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from pipeline_runs import create_config

import netspectra
from netspectra.baselines import katz
from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.methods.run import run_step
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.table import LINKS, ZERO_SHOT
from netspectra.tasks.views import View
from netspectra.workflow.planning import create_plan

NETWORK = nx.powerlaw_cluster_graph(90, 3, 0.5, seed=0)
RNG = np.random.default_rng(0)
GRAPH = Graph.from_edges(
    list(NETWORK.edges),
    90,
    RNG.uniform(0.5, 3, NETWORK.number_of_edges()),
    attributes=sp.csr_array(RNG.poisson(0.1, (90, 150)).astype(np.float32)),
)
ADJACENCY = GRAPH.adjacency.toarray().astype(np.float64)
PAIRS = RNG.permuted(RNG.permutation(list(combinations(range(90), 2))), axis=1)
METHOD_NAMES = "common_neighbours", "adamic_adar", "katz", "attribute_cosine"


def score_pairs(name, graph=GRAPH, pairs=PAIRS, **params):
    method = METHODS[name]
    return run_step(
        method, method.steps[LINKS, ZERO_SHOT], View(graph, queries=pairs), Context(params=params)
    )


def test_common_neighbours_and_adamic_adar_match_networkx():
    counts = [len(nx.common_neighbors(NETWORK, *pair)) for pair in PAIRS]
    assert score_pairs("common_neighbours").tolist() == counts
    expected = [score for *_, score in nx.adamic_adar_index(NETWORK, PAIRS.tolist())]
    assert score_pairs("adamic_adar") == pytest.approx(expected)


def test_weight_exponent_applies_to_both_edges_and_leaves_graph_unchanged():
    expected = (np.sqrt(ADJACENCY) @ np.sqrt(ADJACENCY))[*PAIRS.T]
    assert score_pairs("common_neighbours", weight_exponent=0.5) == pytest.approx(expected)
    assert (GRAPH.adjacency.toarray() == ADJACENCY).all()


def test_katz_matches_closed_form():
    expected = np.linalg.inv(np.eye(90) - 0.5 * ADJACENCY / np.linalg.eigvalsh(ADJACENCY)[-1])
    assert score_pairs("katz", steps=32) == pytest.approx(expected[*PAIRS.T], rel=1e-4)


def test_katz_above_budget_sums_three_steps_and_warns(monkeypatch, caplog):
    monkeypatch.setattr(katz, "MAX_MULTIPLICATIONS", 1)
    operator = 0.5 * ADJACENCY / np.linalg.eigvalsh(ADJACENCY)[-1]
    expected = sum(np.linalg.matrix_power(operator, power) for power in (1, 2, 3))
    assert score_pairs("katz") == pytest.approx(expected[*PAIRS.T], rel=1e-4)
    assert "steps from 16 to 3" in caplog.text


@pytest.mark.parametrize("hops", [0, 2])
def test_attribute_cosine_matches_dense_formula(hops):
    counts = GRAPH.attributes.toarray()
    tf_idf = counts * (1 + np.log(91 / (1 + (counts > 0).sum(axis=0))))
    tf_idf /= np.linalg.norm(tf_idf, axis=1, keepdims=True)
    with_loops = ADJACENCY + GRAPH.weights().mean() * np.eye(90)
    operator = with_loops / np.sqrt(np.outer(with_loops.sum(axis=1), with_loops.sum(axis=1)))
    rows = np.linalg.matrix_power(operator, hops) @ tf_idf
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    assert score_pairs("attribute_cosine", hops=hops) == pytest.approx((rows @ rows.T)[*PAIRS.T], abs=1e-5)


def test_attribute_cosine_without_attributes_is_rejected():
    with pytest.raises(UserError, match="requires node attributes"):
        netspectra.links(NETWORK, top=1, method="attribute_cosine")


@pytest.mark.parametrize(
    ("attributes", "dataset", "reason"),
    [
        (False, "cora", "transfer.attributes is false"),
        (True, "euro_road", "no attributes"),
        (True, "cora", ""),
    ],
)
def test_attribute_cosine_row_is_skipped_without_attributes(attributes, dataset, reason):
    study = {
        "methods": ["attribute_cosine"],
        "tasks": [LINKS],
        "datasets": [dataset],
        "attributes": attributes,
    }
    (row,) = create_plan(create_config({"transfer": study})).rows
    assert reason in row.skip_reason and bool(reason) == bool(row.skip_reason)


@pytest.mark.parametrize("name", METHOD_NAMES)
@pytest.mark.parametrize("edges", [[], [[0, 1]], [[0, 1], [0, 2], [3, 4]]])
def test_pair_with_isolated_node_scores_zero_and_self_pair_is_finite(name, edges):
    graph = Graph.from_edges(edges, 6, attributes=sp.csr_array(np.float32([[1], [-1], [2], [0], [1], [0]])))
    isolated_score, self_score = score_pairs(name, graph, np.array([[0, 5], [0, 0]]))
    assert isolated_score == 0 and np.isfinite(self_score)


@pytest.mark.parametrize("name", METHOD_NAMES)
def test_links_scores_the_whole_graph(name):
    graph = replace(GRAPH, attributes=GRAPH.attributes if name == "attribute_cosine" else None)
    table = netspectra.links(graph.adjacency, PAIRS, features=graph.attributes, method=name)
    assert table.score.to_numpy() == pytest.approx(score_pairs(name), rel=1e-4)


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("katz", "damping", 2),
        ("katz", "steps", 2.5),
        ("attribute_cosine", "hops", -1),
        ("adamic_adar", "weight_exponent", "a"),
    ],
)
def test_invalid_parameter_is_rejected(name, parameter, value):
    with pytest.raises(UserError, match=f"{parameter} must be .*; got {value!r}"):
        score_pairs(name, **{parameter: value})
