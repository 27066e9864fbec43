"""`boosted_trees`, `correct_and_smooth` and their inputs."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from pipeline_runs import read_leaderboard, run_in_process, write_graph
from sklearn.ensemble import HistGradientBoostingClassifier

import netspectra
from netspectra.baselines.correct_and_smooth import correct_errors, smooth_scores
from netspectra.baselines.node_inputs import compute_node_inputs
from netspectra.data.generators import generate_overlapping_communities, generate_planted_partition
from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.methods import run
from netspectra.registry import METHODS
from netspectra.spectral.operators import normalise_symmetric
from netspectra.spectral.product import TiledMatrix
from netspectra.tasks.context import Context
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.table import NODES, SUPERVISED
from netspectra.tasks.views import Examples, View

METHOD_NAMES = ["boosted_trees", "correct_and_smooth"]
GRAPH = generate_planted_partition(nodes=240, classes=3, degree=12, mixing=0.15, seed=0)
MULTILABEL_GRAPH = generate_overlapping_communities(nodes=300, classes=4, seed=0)
for_each_method = pytest.mark.parametrize("name", METHOD_NAMES)


def predict_classes(name, view, **params):
    method = METHODS[name]
    return run.run_step(method, method.steps[NODES, SUPERVISED], view, Context(params=params))


def evaluate_method(name, graph, shots=None, **params):
    view, answers = make_view(graph, NODES, 0, shots)
    return score_predictions(NODES, predict_classes(name, view, **params), answers)


def attach_attributes(graph, attributes):
    return replace(graph, attributes=sp.csr_array(attributes, dtype=np.float32))


def generate_neighbour_task():
    """The label is the sign of the neighbours' sum of one attribute, on a random graph."""
    graph = Graph.from_edges(list(nx.random_regular_graph(4, 600, seed=0).edges), 600)
    attributes = np.random.default_rng(0).normal(size=(600, 3))
    labels = (graph.adjacency @ attributes[:, 0] > 0).astype(np.int64)
    return attach_attributes(replace(graph, labels=labels), attributes)


@for_each_method
@pytest.mark.parametrize("shots", [None, 10])
@pytest.mark.parametrize("graph, metric", [(GRAPH, "accuracy"), (MULTILABEL_GRAPH, "roc_auc")])
def test_communities_are_learned_without_attributes(name, shots, graph, metric):
    assert evaluate_method(name, graph, shots, iterations=30)[metric] > 0.8


@for_each_method
def test_label_that_depends_on_neighbours_requires_aggregates(name):
    graph = generate_neighbour_task()
    assert evaluate_method(name, graph)["roc_auc"] > 0.97
    assert evaluate_method(name, graph, hops=0)["roc_auc"] < 0.7


def test_inputs_are_weighted_neighbourhood_means():
    graph = attach_attributes(Graph.from_edges([[0, 1], [1, 2]], 4, np.array([1, 3])), [[4], [2], [8], [5]])
    blocks = compute_node_inputs(graph, Context(params={"hops": 2, "dimensions": 64}))
    assert np.hstack(blocks).tolist() == [[4, 2, 7], [2, 7, 2], [8, 2, 7], [5, 0, 0]]


def test_wide_attributes_are_reduced_to_their_principal_subspace():
    rng = np.random.default_rng(0)
    attributes = rng.random((240, 4)) @ rng.random((4, 300))
    context = Context(params={"hops": 0, "dimensions": 5})
    (reduced,) = compute_node_inputs(attach_attributes(GRAPH, attributes), context)
    assert reduced.shape == (240, 5)
    np.testing.assert_allclose(reduced @ reduced.T, attributes @ attributes.T, rtol=1e-3)


def test_boosted_trees_match_scikit_learn():
    graph = generate_neighbour_task()
    view, _ = make_view(graph, NODES, 0)
    features = np.column_stack(
        [*compute_node_inputs(graph, Context(params={"hops": 2, "dimensions": 1})), [4] * 600]
    )
    reference = HistGradientBoostingClassifier(
        learning_rate=0.3,
        max_iter=200,
        max_leaf_nodes=5,
        l2_regularization=2,
        max_features=0.1,
        random_state=0,
    )
    (valid,) = view.valid
    reference.fit(
        features[view.train.items], view.train.targets, X_val=features[valid.items], y_val=valid.targets
    )
    assert reference.n_iter_ < 200
    actual = predict_classes("boosted_trees", view, learning_rate=0.3, leaves=5, penalty=2)
    np.testing.assert_allclose(actual, reference.predict_proba(features[view.queries]))


def test_correction_and_smoothing_match_torch_geometric():
    """On a regular graph, torch-geometric's clamps have no effect, and a column of ones stays constant."""
    import torch
    from torch_geometric.nn import CorrectAndSmooth

    graph, rng = Graph.from_edges(list(nx.cycle_graph(80).edges), 80), np.random.default_rng(0)
    scores, nodes, classes = rng.dirichlet(np.ones(3), 80), np.arange(0, 40, 3), rng.integers(3, size=14)
    operator, labels = TiledMatrix(normalise_symmetric(graph.adjacency)), Examples(nodes, np.eye(3)[classes])
    reference = CorrectAndSmooth(20, 0.9, 10, 0.6)
    tensors = [
        torch.tensor(array) for array in (scores, classes, nodes, np.array(graph.adjacency.nonzero(), int))
    ]
    np.testing.assert_allclose(
        correct_errors(operator, scores, labels, 0.9, 20), reference.correct(*tensors), atol=1e-5
    )
    np.testing.assert_allclose(
        smooth_scores(operator, scores, labels, 0.6, 10), reference.smooth(*tensors), atol=1e-5
    )


def test_smoothing_matches_the_closed_form_on_a_weighted_graph():
    rng = np.random.default_rng(0)
    graph = Graph.from_edges(GRAPH.edges(), 240, rng.uniform(0.1, 9, GRAPH.edge_count))
    adjacency, scores = graph.adjacency.toarray(), rng.random((240, 2))
    kernel = np.linalg.inv(np.eye(240) - 0.7 * adjacency / np.sqrt(np.outer(*[adjacency.sum(axis=1)] * 2)))
    expected = kernel @ np.vstack([np.eye(2), scores[2:]]) / kernel.sum(axis=1, keepdims=True)
    operator, labels = TiledMatrix(normalise_symmetric(graph.adjacency)), Examples(np.arange(2), np.eye(2))
    np.testing.assert_allclose(smooth_scores(operator, scores, labels, 0.7, 60), expected, atol=1e-5)


def test_diffusion_recovers_communities_from_uninformative_attributes():
    graph = attach_attributes(GRAPH, np.random.default_rng(0).normal(size=(240, 2)))
    assert evaluate_method("correct_and_smooth", graph, hops=0)["accuracy"] > 0.9
    assert evaluate_method("correct_and_smooth", graph, hops=0, correction=0, smoothing=0)["accuracy"] < 0.5


@for_each_method
@pytest.mark.parametrize("has_attributes", [False, True])
@pytest.mark.parametrize(
    "graph",
    [
        nx.star_graph(7),
        nx.complete_bipartite_graph(4, 4),
        nx.disjoint_union(nx.path_graph(5), nx.empty_graph(3)),
    ],
    ids=["star", "bipartite", "disconnected"],
)
def test_toy_graph_with_one_label_per_class_gives_probabilities(name, has_attributes, graph):
    graph = Graph.from_edges(list(graph.edges), 8)
    graph = attach_attributes(graph, np.zeros((8, 1))) if has_attributes else graph
    view = View(graph, Examples(np.array([0, 4]), np.array([0, 1])), (), np.array([1, 2, 3, 5, 6, 7]), 2)
    probabilities = predict_classes(name, view, iterations=5)
    assert probabilities.min() >= 0 and probabilities.sum(axis=1) == pytest.approx(1)


@for_each_method
@pytest.mark.parametrize("train_classes", [[0, 2], [2]])
def test_class_that_occurs_only_in_validation_keeps_the_columns_aligned(name, train_classes):
    view, answers = make_view(GRAPH, NODES, 0)
    view = replace(view, train=view.train[np.isin(view.train.targets, train_classes)])
    is_correct = predict_classes(name, view, iterations=20).argmax(axis=1) == answers["labels"]
    assert is_correct[np.isin(answers["labels"], train_classes)].mean() > 0.85


@for_each_method
def test_constant_labels_are_predicted_as_constant(name):
    labels = np.column_stack([MULTILABEL_GRAPH.labels[:, 0], np.zeros(300, bool), np.ones(300, bool)])
    view, _ = make_view(replace(MULTILABEL_GRAPH, labels=labels), NODES, 0)
    probabilities = predict_classes(name, view, iterations=5)
    assert probabilities[:, 1].max() < 0.2 and probabilities[:, 2].min() > 0.8


@pytest.mark.parametrize(
    "name, parameter, value",
    [
        ("boosted_trees", "leaves", 1),
        ("boosted_trees", "hops", 1.5),
        ("boosted_trees", "learning_rate", "fast"),
        ("correct_and_smooth", "smoothing", 1),
        ("correct_and_smooth", "penalty", float("nan")),
    ],
)
def test_invalid_parameter_is_rejected(name, parameter, value):
    with pytest.raises(UserError, match=f"{parameter} must be .* got {value!r}"):
        evaluate_method(name, generate_neighbour_task(), **{parameter: value})


@for_each_method
def test_graph_above_memory_limit_is_rejected(monkeypatch, name):
    monkeypatch.setattr("netspectra.methods.memory.get_memory_limit", lambda: 100_000)
    with pytest.raises(UserError, match=f"{name} needs at least"):
        netspectra.classify(GRAPH.adjacency, {0: "a", 1: "b"}, features=np.eye(240, 2), method=name)


@pytest.mark.parametrize("attributes", [False, True])
def test_pipeline_tunes_both_and_computes_eigenpairs_only_without_attributes(tmp_path, attributes):
    graph = generate_planted_partition(nodes=120, classes=2, degree=9, mixing=0.1, seed=0)
    rows = "".join(f"{node},{label}\n" for node, label in enumerate(graph.labels))
    (tmp_path / "attributes.csv").write_text(f"node,value\n{rows}")
    changes = {
        "seeds": [0],
        "graphs": {"own": {"attributes": "attributes.csv"}},
        "transfer": {
            "methods": METHOD_NAMES,
            "settings": ["supervised"],
            "trials": 2,
            "attributes": attributes,
        },
    }
    plan = run_in_process(tmp_path, write_graph(tmp_path, graph.edges(), graph.labels), changes)
    assert bool(list(plan.list_jobs("eigenpairs"))) != attributes
    lines = read_leaderboard(tmp_path).query("metric == 'roc_auc'")
    assert set(lines.method) == set(METHOD_NAMES) and lines["mean"].min() > 0.9
