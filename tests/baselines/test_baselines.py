from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.baselines import proximity
from netspectra.baselines.node2vec import sample_random_walks
from netspectra.data.generators import generate_planted_partition
from netspectra.graph import Graph
from netspectra.methods import run
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.model_selection import predict_with_best_candidate
from netspectra.tasks.table import COMMUNITIES, FEW_SHOT, LINKS, NODES
from netspectra.tasks.views import Examples, View

GRAPH = generate_planted_partition(nodes=240, classes=4, degree=12, mixing=0.15, seed=0)
MIN_SCORES = {NODES: ("accuracy", 0.85), LINKS: ("auc", 0.65), COMMUNITIES: ("nmi", 0.8)}
METHOD_NAMES = (
    "node2vec",
    "gcn",
    "label_propagation",
    "personalised_pagerank",
    "resource_allocation",
    "common_neighbours",
    "adamic_adar",
    "katz",
    "boosted_heuristics",
    "leiden",
)
STEPS = [(name, *step_key) for name in METHOD_NAMES for step_key in METHODS[name].steps]


def evaluate_method(name, task, setting, graph=GRAPH, **params):
    view, answers = make_view(graph, task, 0, 10 if setting == FEW_SHOT else None)
    predictions = run.run_step(
        METHODS[name], METHODS[name].steps[task, setting], view, Context(params=params)
    )
    return score_predictions(task, predictions, answers)


@pytest.mark.parametrize("name, task, setting", STEPS)
def test_baseline_exceeds_min_score_on_planted_partition(name, task, setting):
    metric, min_score = MIN_SCORES[task]
    assert evaluate_method(name, task, setting)[metric] > min_score


def test_random_embedding_has_chance_accuracy():
    assert evaluate_method("random", NODES, "zero_shot")["accuracy"] < 0.45


def test_leiden_match_k_ignores_small_components():
    ring, pairs = list(nx.cycle_graph(400).edges), [(node, node + 1) for node in range(400, 480, 2)]
    view = View(Graph.from_edges(ring + pairs, 480), classes=30)
    step = METHODS["leiden"].steps[COMMUNITIES, "zero_shot"]
    unconstrained, matched = (
        run.run_step(METHODS["leiden"], step, view, Context(params={"match_k": match_k}))
        for match_k in (0, 1)
    )
    assert len(set(unconstrained[:400])) < 28 and abs(len(set(matched[:400])) - 30) <= 1


def test_resource_allocation_matches_networkx():
    pairs = np.random.default_rng(0).permutation(240).reshape(-1, 2)
    expected = [
        value
        for *_, value in nx.resource_allocation_index(
            nx.from_scipy_sparse_array(GRAPH.adjacency), pairs.tolist()
        )
    ]
    assert proximity.score_resource_allocation(View(GRAPH, queries=pairs), Context()) == pytest.approx(
        expected
    )


def test_exact_and_push_pagerank_match_closed_form():
    pairs, sqrt_degrees = GRAPH.edges()[::5], np.sqrt(GRAPH.degrees.clip(1))
    expected = np.linalg.inv(
        np.eye(240) - 0.5 * GRAPH.adjacency.toarray() / np.outer(sqrt_degrees, sqrt_degrees)
    )[tuple(pairs.T)]
    assert proximity.compute_exact_pagerank(GRAPH.adjacency, pairs)[2] == pytest.approx(expected, rel=1e-3)
    assert proximity.compute_push_pagerank(GRAPH.adjacency, pairs, 0.5) == pytest.approx(expected, abs=1e-3)


def test_walk_transitions_follow_weights_and_biases():
    adjacency = Graph.from_edges([[0, 1], [1, 2], [0, 2], [1, 3]], 4, np.array([1, 2, 1, 1])).adjacency
    cumulative_weights = np.concatenate([[0], np.cumsum(adjacency.data, dtype=float)])
    start_nodes = np.zeros(40_000, int)
    walks = sample_random_walks(
        adjacency.indptr,
        adjacency.indices,
        cumulative_weights,
        start_nodes,
        3,
        0.5,
        4.0,
        np.random.default_rng(0),
    )
    next_nodes = walks[walks[:, 1] == 1, 2]
    assert np.bincount(next_nodes) / len(next_nodes) == pytest.approx(
        np.array([0.5, 0, 2, 4]) / 6.5, abs=0.015
    )


@pytest.mark.parametrize("has_validation", [True, False])
def test_candidate_selection_uses_held_out_examples(has_validation):
    labels, nodes = np.arange(60) % 2, np.arange(60)
    examples = Examples(nodes[:40], labels[:40])
    view = View(GRAPH, examples[nodes[:20]], (examples[nodes[20:40]],) * has_validation, nodes[40:], 2)

    def generate_candidates(train, items):
        yield np.eye(2)[np.where(np.isin(items, train.items), labels[items], 0)]  # overfits
        yield np.eye(2)[labels[items]] * 0.9

    assert (predict_with_best_candidate(view, generate_candidates).argmax(axis=1) == labels[40:]).all()


@pytest.mark.parametrize("width", [4, 300])
def test_residual_gcn_uses_attributes(width):
    labels = np.random.default_rng(0).integers(4, size=GRAPH.node_count)
    graph = replace(GRAPH, labels=labels, attributes=sp.csr_array(np.eye(width, dtype=np.float32)[labels]))
    assert evaluate_method("gcn", NODES, "supervised", graph, epochs=40, width=32)["accuracy"] > 0.9
