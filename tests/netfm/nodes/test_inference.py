from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from scipy.linalg import block_diag
from sklearn.metrics import normalized_mutual_info_score as nmi

from netspectra.data.generators import (
    generate_overlapping_communities,
    generate_planted_partition,
    generate_power_law,
)
from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.netfm.channels import CHANNELS
from netspectra.netfm.communities.inference import communities
from netspectra.netfm.embedding import embed
from netspectra.netfm.nodes.features import representations
from netspectra.netfm.nodes.in_context import network_inputs
from netspectra.netfm.nodes.inference import classify
from netspectra.registry import RELEASED
from netspectra.tasks.context import Context
from netspectra.tasks.nodes.scoring import compute_calibration_error, compute_multi_label_scores
from netspectra.tasks.views import Examples, View
from netspectra.tasks.visibility import create_visible_graph

CONTEXT = Context(checkpoint=RELEASED)
PLANTED = generate_planted_partition(800, 4, degree=10, mixing=0.4)
STRUCTURELESS = generate_planted_partition(600, 3, degree=16, mixing=1)
DEGENERATE_GRAPHS = {
    "no edges": Graph.from_edges([], 6),
    "one edge": Graph.from_edges([[0, 1]], 4),
    "star": Graph.from_edges([[0, leaf] for leaf in range(1, 200)], 200),
    "cycle": Graph.from_edges([[node, (node + 1) % 300] for node in range(300)], 300),
    "complete": Graph.from_edges(np.argwhere(np.ones((12, 12))), 12),
    "pairs": Graph.from_edges(np.arange(400), 420),
    "extreme weights": Graph.from_edges([[0, 1], [1, 2], [2, 3], [3, 4]], 5, [1e-30, 1, 1e30, 3e38]),
    "constant attributes": Graph.from_edges(
        [[0, 1]], 5, attributes=sp.csr_array(np.full((5, 300), 0.1, "f"))
    ),
    "huge attributes": Graph.from_edges([[0, 1]], 5, attributes=sp.csr_array(3e38 * np.eye(5, dtype="f"))),
}


def make_view(graph, train_nodes):
    queries = np.setdiff1d(np.arange(graph.node_count), train_nodes)
    return View(
        create_visible_graph(graph),
        Examples(train_nodes, graph.labels[train_nodes]),
        (),
        queries,
        graph.class_count,
    )


def make_ten_shot_view(graph):
    order = np.random.default_rng(0).permutation(graph.node_count)
    return make_view(
        graph, np.concatenate([order[graph.labels[order] == label][:10] for label in set(graph.labels)])
    )


def compute_accuracy(graph, view=None, **params):
    view = view or make_ten_shot_view(graph)
    return (
        classify(view, replace(CONTEXT, params=params)).argmax(axis=1) == graph.labels[view.queries]
    ).mean()


def test_ten_shot_accuracy_on_community_labels():
    assert compute_accuracy(PLANTED) > 0.85


def test_ten_shot_accuracy_on_role_labels():
    graph = generate_power_law(800, 4)
    importance = np.log(graph.degrees) + np.random.default_rng(0).normal(0, 0.1, 800)
    graph = replace(graph, labels=np.searchsorted(np.quantile(importance, [0.5, 0.8]), importance))
    assert compute_accuracy(graph) > 0.75 > compute_accuracy(graph, without="structural")


def test_ten_shot_accuracy_on_heterophilous_labels():
    pairs = np.random.default_rng(0).integers(200, size=(2500, 2)) * 4
    edges = np.concatenate([pairs[:1250] + np.array([0, 1]), pairs[1250:] + np.array([2, 3])])
    assert compute_accuracy(Graph.from_edges(edges, 800, labels=np.arange(800) % 4)) > 0.9


def test_edge_weights_alone_are_predictive():
    edges, labels = STRUCTURELESS.edges(), STRUCTURELESS.labels
    weights = np.where(labels[edges[:, 0]] == labels[edges[:, 1]], 8e-4, 1e-4)
    graph = Graph.from_edges(edges, 600, weights, labels=labels)
    assert compute_accuracy(graph) > 0.85
    assert compute_accuracy(STRUCTURELESS) < 0.45
    assert nmi(labels, communities(View(graph, classes=3), CONTEXT)) > 0.6
    assert nmi(labels, communities(View(STRUCTURELESS, classes=3), CONTEXT)) < 0.05


@pytest.mark.parametrize("width", [1, 20, 500])
def test_attributes_alone_are_predictive(width):
    rng = np.random.default_rng(0)
    values = STRUCTURELESS.labels[:, None] * np.ones(width) + rng.normal(0, 0.2 * width**0.25, (600, width))
    values = (values + 2000) * rng.lognormal(0, 3, width)
    graph = replace(STRUCTURELESS, attributes=sp.csr_array(values.astype(np.float32)))
    assert compute_accuracy(graph) > 0.85
    assert compute_accuracy(graph, without="attributes") < 0.45


def test_node_order_variance_is_comparable_to_seed_variance():
    view, order = make_ten_shot_view(PLANTED), np.random.default_rng(0).permutation(800)
    inverse_order = np.argsort(order)
    train = Examples(inverse_order[view.train.items], view.train.targets)[
        np.random.default_rng(0).permutation(40)
    ]
    permuted_view = View(view.graph.subgraph(order), train, (), inverse_order[view.queries], 4)
    probabilities = classify(view, CONTEXT)
    noise = np.mean(
        [np.abs(classify(view, replace(CONTEXT, seed=seed)) - probabilities).mean() for seed in (1, 2)]
    )
    assert np.abs(classify(permuted_view, CONTEXT) - probabilities).mean() < 2 * noise < 0.05
    assignments = communities(view, CONTEXT)
    assert nmi(assignments[order], communities(permuted_view, CONTEXT)) > 0.95
    first, second = embed(view.graph, CONTEXT)[order], embed(permuted_view.graph, CONTEXT)
    assert np.abs(first @ first.T - second @ second.T).mean() < 0.02


def test_probabilities_are_equivariant_to_class_permutation():
    view = make_ten_shot_view(generate_planted_partition(800, 9, mixing=0.3))
    class_map = np.random.default_rng(0).permutation(9)
    relabelled_view = replace(view, train=Examples(view.train.items, class_map[view.train.targets]))
    np.testing.assert_allclose(
        classify(relabelled_view, CONTEXT)[:, class_map], classify(view, CONTEXT), atol=5e-3
    )


def test_probabilities_are_invariant_to_eigenvector_signs_and_rotations(monkeypatch):
    view, solve = make_ten_shot_view(PLANTED), representations.compute_leading_eigenvectors
    expected, rng = classify(view, CONTEXT), np.random.default_rng(0)
    blocks = [
        np.linalg.qr(rng.normal(size=(width, width)))[0]
        for width in (
            representations.LEADING_EIGENVECTOR_COUNT,
            128 - representations.LEADING_EIGENVECTOR_COUNT,
        )
    ]
    rotation = block_diag(*blocks).astype(np.float32)
    monkeypatch.setattr(
        representations, "compute_leading_eigenvectors", lambda *arguments: solve(*arguments) @ rotation
    )
    np.testing.assert_allclose(classify(view, CONTEXT), expected, atol=5e-3)


def test_probabilities_are_deterministic_and_invariant_to_batch_size(monkeypatch):
    view = make_ten_shot_view(PLANTED)
    expected = classify(view, CONTEXT)
    np.testing.assert_array_equal(classify(view, CONTEXT), expected)
    monkeypatch.setattr(network_inputs, "MAX_BATCH_ENTRIES", 3200)
    np.testing.assert_allclose(classify(view, CONTEXT), expected, atol=1e-4)


def test_confidences_are_calibrated():
    graph = generate_planted_partition(3000, 10, degree=5, mixing=0.45)
    view = make_view(graph, np.arange(900))
    probabilities = classify(view, CONTEXT)
    is_correct = probabilities.argmax(axis=1) == graph.labels[view.queries]
    assert 0.4 < is_correct.mean() < 0.9
    assert compute_calibration_error(probabilities.max(axis=1), is_correct) < 0.06


def test_multi_label_probabilities_are_predicted_per_label():
    graph = generate_overlapping_communities(600, 5, degree=16)
    graph = replace(graph, labels=np.column_stack([graph.labels, np.zeros(600, bool), np.ones(600, bool)]))
    view = make_view(graph, np.arange(300))
    probabilities, labels = classify(view, CONTEXT), graph.labels[view.queries]
    assert compute_multi_label_scores(probabilities[:, :5], labels[:, :5])["roc_auc"] > 0.93
    np.testing.assert_allclose(probabilities.mean(axis=0), labels.mean(axis=0), atol=0.06)


@pytest.mark.parametrize("name", DEGENERATE_GRAPHS)
@pytest.mark.parametrize("targets", [[2], [0, 2], [0, 2, 2], [0, 0, 2, 2]])
@pytest.mark.filterwarnings("error")
def test_probabilities_are_valid_on_degenerate_graphs(name, targets):
    graph = DEGENERATE_GRAPHS[name]
    view = View(
        graph, Examples(np.arange(len(targets)), np.array(targets)), (), np.arange(graph.node_count), 3
    )
    probabilities = classify(view, CONTEXT)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-4)
    assert (probabilities >= 0).all() and not probabilities[:, 1].any()
    assert probabilities[np.arange(len(targets)), targets].min() == 1


@pytest.mark.parametrize("name", DEGENERATE_GRAPHS)
@pytest.mark.filterwarnings("error")
def test_embedding_and_communities_are_valid_on_degenerate_graphs(name):
    graph = DEGENERATE_GRAPHS[name]
    vectors = embed(graph, CONTEXT)
    assert vectors.shape == (graph.node_count, 128) and np.isfinite(vectors).all()
    for community_count in 1, 3, graph.node_count:
        assert set(communities(View(graph, classes=community_count), CONTEXT)) == set(range(community_count))


def test_empty_training_set_raises_user_error():
    with pytest.raises(UserError, match="at least one labelled node"):
        classify(View(PLANTED, queries=np.arange(3), classes=2), CONTEXT)


@pytest.mark.parametrize("params", [{"untrained": True}, *({"without": channel} for channel in CHANNELS)])
def test_each_ablation_changes_probabilities_and_stays_accurate(params):
    noise = np.random.default_rng(0).normal(size=(800, 5)).astype(np.float32)
    graph = replace(PLANTED, attributes=sp.csr_array(noise))
    view = make_ten_shot_view(graph)
    probabilities = classify(view, replace(CONTEXT, params=params))
    assert np.abs(probabilities - classify(view, CONTEXT)).max() > 0.01
    assert (probabilities.argmax(axis=1) == graph.labels[view.queries]).mean() > 0.6


def test_communities_are_robust_to_small_components():
    pairs = 800 + np.arange(600).reshape(-1, 2)
    graph = Graph.from_edges(np.concatenate([PLANTED.edges(), pairs]), 1700)
    assert nmi(PLANTED.labels, communities(View(graph, classes=4), CONTEXT)[:800]) > 0.7


def test_community_count_defaults_to_louvain():
    graph = generate_planted_partition(1800, 60, degree=20, mixing=0.05)
    assert nmi(graph.labels, communities(View(graph, classes=60), CONTEXT)) > 0.97
    assert (
        len(set(communities(View(generate_planted_partition(400, 5, degree=16, mixing=0.1)), CONTEXT))) == 5
    )


def test_nearest_neighbours_in_the_embedding_share_a_class():
    vectors = embed(PLANTED, CONTEXT)
    nearest = (vectors @ vectors.T - 2 * np.eye(800)).argmax(axis=1)
    assert (PLANTED.labels[nearest] == PLANTED.labels).mean() > 0.8
