from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.data.curved_graphs import generate_euclidean_task, generate_sphere, generate_tree
from netspectra.errors import UserError
from netspectra.registry import METHODS
from netspectra.studies.geometry import classifier, link_predictor
from netspectra.studies.geometry.curved_gnn import scale_input_attributes
from netspectra.studies.geometry.manifolds import SPACES, Sphere
from netspectra.tasks.context import Context
from netspectra.tasks.links.scoring import score_links
from netspectra.tasks.links.split import split_links
from netspectra.tasks.nodes.split import split_nodes

parametrize_spaces = pytest.mark.parametrize("space", SPACES)
GRAPH = generate_euclidean_task(200, classes=4, width=8, seed=1)


def make_context(space, **params):
    fast_params = {"width": 16, "dimensions": 4, "dropout": 0.0, "learning_rate": 0.03, "epochs": 60}
    return Context(0, {**METHODS[f"{space}_gnn"].params, **fast_params, **params})


@parametrize_spaces
def test_layers_match_formulas(space):
    encoder, build_field = classifier.build_encoder(GRAPH, make_context(space))
    first, second = (layer.weights.detach().double().numpy() for layer in encoder.layers)
    adjacency_with_loops = GRAPH.adjacency.toarray() + np.eye(200)
    operator = adjacency_with_loops / np.sqrt(
        np.outer(adjacency_with_loops.sum(axis=1), adjacency_with_loops.sum(axis=1))
    )

    def make_radial_map(function):
        return lambda rows: rows * function(r := np.linalg.norm(rows, axis=1, keepdims=True) + 1e-12) / r

    identity, unit = make_radial_map(lambda r: r), make_radial_map(np.ones_like)
    exp, log = {"euclidean": (identity, identity), "spherical": (unit, unit)}.get(
        space, (make_radial_map(np.sinh), make_radial_map(np.arcsinh))
    )
    inputs = exp(scale_input_attributes(GRAPH.attributes, SPACES[space]).toarray())
    expected = exp(operator @ log(exp(operator @ log(inputs) @ first).clip(0)) @ second)
    actual = encoder(build_field(GRAPH.adjacency, np.arange(200)))
    assert np.allclose(actual.detach(), expected, atol=1e-4)


@parametrize_spaces
def test_input_scaling_preserves_relative_norms(space):
    inputs = scale_input_attributes(
        sp.csr_array(np.float32([[0, 0], [3e20, 4e20], [6e20, 8e20]])), SPACES[space]
    ).toarray()
    if SPACES[space] is Sphere:
        assert np.allclose(np.linalg.norm(inputs, axis=1), 1)
        inputs = inputs[:, :-1] / inputs[:, -1:]
    assert np.allclose(inputs, np.array([[0, 0], [3, 4], [6, 8]]) / np.sqrt(125 / 3))


@parametrize_spaces
def test_classifier_is_accurate_confident_and_deterministic(space):
    separable_attributes = np.random.default_rng(0).normal(np.eye(4)[GRAPH.labels], 0.2)
    view, answers = split_nodes(
        replace(GRAPH, attributes=sp.csr_array(separable_attributes, dtype=np.float32)), 0
    )
    actual, repeated = (classifier.classify(view, make_context(space, refit=True)) for _ in range(2))
    assert (actual.argmax(axis=1) == answers["labels"]).mean() > 0.85
    assert np.median(actual.max(axis=1)) > 0.95 and np.array_equal(actual, repeated)


@pytest.mark.parametrize("space", ["spherical", "hyperbolic"])
@pytest.mark.parametrize("learn_curvature", [False, True])
def test_curvature_changes_only_with_learn_curvature(space, learn_curvature):
    context = make_context(space, curvature=4, learn_curvature=learn_curvature, epochs=10, weight_decay=0)
    _, encoder, _ = classifier._fit_classifier(split_nodes(GRAPH, 0)[0], context)
    assert (abs(encoder.space.length_scale.item() - 0.5) > 1e-3) == learn_curvature


@parametrize_spaces
def test_link_predictor_recovers_tree_edges_from_attributes(space):
    view, answers = split_links(generate_tree(400), 0)
    scores = score_links(
        link_predictor.links(view, make_context(space, layer="sage", dimensions=16)), answers
    )
    assert scores["auc"] > 0.9 and scores["auc/degree_matched"] > 0.85


def test_batch_positives_are_absent_from_encoder_input():
    graph = generate_sphere(100)
    batches = link_predictor._generate_batches(
        graph, lambda adjacency, _: adjacency, np.random.default_rng(0)
    )
    target_edges = set()
    for _ in range(link_predictor.FOLD_COUNT):
        visible_adjacency, pairs, targets = next(batches)
        assert (
            not visible_adjacency[*pairs[targets == 1].T].any()
            and visible_adjacency.nnz // 2 + targets.sum() == graph.edge_count
        )
        target_edges |= set(map(tuple, pairs[targets == 1]))
    assert target_edges == set(map(tuple, graph.edges()))


EDGE_CASE_GRAPHS = {
    "zero attributes": replace(GRAPH, attributes=sp.csr_array((200, 3), dtype=np.float32)),
    "large attributes": replace(GRAPH, attributes=GRAPH.attributes * np.float32(1e30)),
    "one outlier": replace(GRAPH, attributes=sp.csr_array(np.eye(200, 1, dtype=np.float32))),
    "isolated nodes": GRAPH.keep_edges(GRAPH.edges()[:, 1] < 40),
    "large weights": replace(GRAPH, adjacency=GRAPH.adjacency * np.float32(1e6)),
    "multi-label": replace(GRAPH, labels=np.arange(4) <= GRAPH.labels[:, None]),
}


@parametrize_spaces
@pytest.mark.parametrize("graph", EDGE_CASE_GRAPHS.values(), ids=EDGE_CASE_GRAPHS)
def test_predictions_are_finite_on_edge_case_graphs(space, graph):
    context = make_context(space, epochs=5, learning_rate=1.0, learn_curvature=True)
    for split, method in (split_nodes, classifier.classify), (split_links, link_predictor.links):
        view, _ = split(graph, 0)
        actual = method(view, context)
        assert len(actual) == len(view.queries) and np.isfinite(actual).all()


@pytest.mark.parametrize("params", [{"layers": 1}, {"layers": 3, "layer": "gat"}, {"layer": "mlp"}])
def test_layer_embedding_rows_match_queries(params):
    view, context = split_nodes(GRAPH, 0)[0], make_context("hyperbolic", epochs=5, **params)
    full_embeddings, subset_embeddings = (
        classifier.compute_layer_embeddings(replace(view, queries=view.queries[start:]), context)
        for start in (0, 30)
    )
    assert full_embeddings[1].shape == (40, 4)
    assert all(
        np.allclose(full[30:], subset, atol=1e-5)
        for full, subset in zip(full_embeddings, subset_embeddings, strict=True)
    )


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"space": "hyperbolc"}, "Did you mean 'hyperbolic'"),
        ({"dimensions": 0}, "dimensions must .* got 0"),
        ({"curvature": -1}, "curvature must .* got -1"),
        ({"curvature": None}, "curvature must .* got None"),
        ({"learn_curvature": "yes"}, "true or false"),
        ({"layers": 0}, "layers must .* got 0"),
        ({"learning_rate": -1}, "learning_rate must .* got -1"),
        ({"refit": True}, "refit must be false for link prediction"),
    ],
)
def test_error_names_invalid_parameter(params, message):
    context = Context(0, {**make_context("hyperbolic").params, **params})
    with pytest.raises(UserError, match=message):
        link_predictor.links(split_links(GRAPH, 0)[0], context)
