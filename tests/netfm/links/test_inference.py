from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.stats import mannwhitneyu

from netspectra.data.generators import generate_planted_partition, generate_road_grid
from netspectra.errors import UserError
from netspectra.graph import Graph, compute_pair_keys
from netspectra.netfm.channels import CHANNELS
from netspectra.netfm.links import inference
from netspectra.netfm.links.features.extractor import pad_matrix
from netspectra.registry import RELEASED
from netspectra.tasks.context import Context
from netspectra.tasks.links.negatives import sample_uniform_negatives
from netspectra.tasks.links.split import split_links
from netspectra.tasks.views import View


def predict_links(graph, pairs, seed=0, **params):
    return inference.links(View(graph, queries=pairs), Context(seed, params, checkpoint=RELEASED))


def compute_auc(edges, negatives):
    return mannwhitneyu(edges, negatives).statistic / len(edges) / len(negatives)


def split_edges(graph):
    """Return the visible graph, and the held-out edges followed by an equal number of negatives."""
    rng, edges = np.random.default_rng(0), graph.edges()
    held_out = rng.random(len(edges)) < 0.1
    negatives = sample_uniform_negatives(
        graph, edges[held_out], compute_pair_keys(edges, graph.node_count), rng
    )
    return Graph(graph.keep_edges(~held_out).adjacency, graph.names), np.vstack([edges[held_out], negatives])


def evaluate_auc(graph, pairs, **params):
    return compute_auc(*np.split(predict_links(graph, pairs, **params), 2))


@pytest.fixture(scope="module")
def link_task():
    return split_edges(generate_planted_partition(600, 12, degree=12, mixing=0.15))


def test_scores_outperform_resource_allocation_and_are_calibrated(link_task):
    graph, pairs = link_task
    scores, labels = predict_links(graph, pairs), np.repeat([1, 0], len(pairs) // 2)
    allocation = (graph.adjacency[pairs[:, 0]] * graph.adjacency[pairs[:, 1]]) @ (1 / graph.degrees.clip(1))
    assert 1 - compute_auc(*np.split(scores, 2)) < 0.6 * (1 - compute_auc(*np.split(allocation, 2)))
    assert np.abs(np.bincount((scores * 5).astype(int), scores - labels)).sum() / len(labels) < 0.05


def test_auc_is_high_on_road_grid():
    assert evaluate_auc(*split_edges(generate_road_grid(30, 30))) > 0.9


def test_auc_is_at_chance_on_random_graph():
    graph = Graph.from_edges(np.random.default_rng(0).integers(1000, size=(10_000, 2)), 1000)
    assert evaluate_auc(*split_edges(graph)) == pytest.approx(0.5, abs=0.04)


def test_edge_weights_alone_are_predictive():
    rng = np.random.default_rng(0)
    edges, group = rng.integers(400, size=(8000, 2)), np.arange(400) % 4
    graph = Graph.from_edges(edges, 400, np.where(group[edges[:, 0]] == group[edges[:, 1]], 20, 1))
    strong = graph.weights() > 1
    held_out = strong & (rng.random(len(strong)) < 0.1)
    negatives = sample_uniform_negatives(
        graph, graph.edges()[held_out], compute_pair_keys(graph.edges(), 400), rng
    )
    visible_graph, pairs = graph.keep_edges(~held_out), np.vstack([graph.edges()[held_out], negatives])
    assert evaluate_auc(Graph.from_edges(visible_graph.edges(), 400), pairs) < 0.6
    assert evaluate_auc(visible_graph, pairs) > 0.7


def test_scores_are_invariant_to_weight_scale(link_task):
    graph, pairs = link_task
    weights = np.random.default_rng(0).lognormal(size=graph.edge_count)
    small, large = (Graph.from_edges(graph.edges(), 600, weights * unit) for unit in (2.0**-60, 2.0**60))
    np.testing.assert_allclose(predict_links(small, pairs), predict_links(large, pairs), atol=1e-3)


@pytest.mark.parametrize("width", [1, 20, 3000])
def test_attributes_of_any_width_improve_auc(width):
    full_graph = generate_planted_partition(1000, 40, degree=3, mixing=0.02)
    graph, pairs = split_edges(full_graph)
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, width))[full_graph.labels] + rng.normal(scale=0.01, size=(1000, width))
    attributed_graph = replace(graph, attributes=sp.csr_array(values, dtype=np.float32))
    assert 1 - evaluate_auc(attributed_graph, pairs) < 0.9 * (1 - evaluate_auc(graph, pairs))
    np.testing.assert_allclose(
        predict_links(attributed_graph, pairs, without="attributes"), predict_links(graph, pairs), atol=1e-4
    )


def test_scores_are_invariant_to_other_queries_and_endpoint_order(link_task, monkeypatch):
    graph, pairs = link_task
    scores = predict_links(graph, pairs)
    np.testing.assert_array_equal(predict_links(graph, pairs), scores)
    monkeypatch.setattr(inference, "BATCH_SIZE", 50)
    np.testing.assert_allclose(predict_links(graph, pairs[::-3, ::-1]), scores[::-3], atol=1e-4)


def test_scores_are_invariant_to_isolated_node_count(link_task):
    graph, pairs = link_task
    pairs = np.vstack([pairs, [[0, 600], [600, 601]]])
    few_isolated, many_isolated = (
        Graph(pad_matrix(graph.adjacency, extra_count, extra_count), np.arange(600 + extra_count))
        for extra_count in (2, 300)
    )
    np.testing.assert_allclose(
        predict_links(few_isolated, pairs), predict_links(many_isolated, pairs), atol=1e-4
    )


def test_node_order_variance_is_comparable_to_seed_variance(link_task):
    graph, pairs = link_task
    orders = [np.random.default_rng(seed).permutation(600) for seed in range(4)]
    shuffled = np.array([predict_links(graph.subgraph(order), np.argsort(order)[pairs]) for order in orders])
    reseeded = np.array([predict_links(graph, pairs, seed) for seed in range(4)])
    noise = reseeded.std(axis=0, ddof=1).mean()
    assert shuffled.std(axis=0, ddof=1).mean() < 1.5 * noise < 0.06
    assert np.abs(shuffled.mean(axis=0) - reseeded.mean(axis=0)).mean() < 1.5 * noise


DEGENERATE_GRAPHS = {
    "no edges": nx.empty_graph(5),
    "one edge": nx.path_graph(2),
    "complete": nx.complete_graph(30),
    "star": nx.star_graph(400),
    "path": nx.path_graph(500),
    "matching": nx.Graph((node, node + 250) for node in range(250)),
    "clique with a tail": nx.lollipop_graph(30, 3),
    "complete bipartite": nx.complete_bipartite_graph(10, 400),
    "equal cliques": nx.caveman_graph(150, 4),
}


@pytest.mark.parametrize("name", DEGENERATE_GRAPHS)
@pytest.mark.parametrize("attributes", [None, 0, 1])
@pytest.mark.filterwarnings("error")
def test_scores_are_valid_on_degenerate_graphs(name, attributes):
    node_count = len(DEGENERATE_GRAPHS[name]) + 2
    graph = Graph.from_edges(list(DEGENERATE_GRAPHS[name].edges), node_count)
    if attributes is not None:
        graph = replace(graph, attributes=sp.csr_array(np.full((node_count, 3), attributes, np.float32)))
    query_nodes = np.unique(np.r_[0:4, node_count - 4 : node_count])
    pairs = np.array([(first, second) for first in query_nodes for second in query_nodes])
    scores, is_edge = predict_links(graph, pairs), graph.adjacency[pairs[:, 0], pairs[:, 1]] > 0
    is_self_pair = pairs[:, 0] == pairs[:, 1]
    assert (scores[is_edge] == 1).all() and (scores[is_self_pair] == 0).all()
    assert ((scores > 0) & (scores < 1))[~is_edge & ~is_self_pair].all()


def test_empty_queries_return_empty_scores(link_task):
    assert predict_links(link_task[0], np.empty((0, 2), int)).shape == (0,)


def test_scores_ignore_view_examples():
    view, context = split_links(generate_planted_partition(300, 6), 0)[0], Context(checkpoint=RELEASED)
    expected = inference.links(View(view.graph, queries=view.queries), context)
    np.testing.assert_array_equal(inference.links(view, context), expected)


@pytest.mark.parametrize("channel", CHANNELS[:-1])
def test_auc_stays_high_with_one_channel_excluded(link_task, channel):
    scores = predict_links(*link_task, without=channel)
    assert np.abs(scores - predict_links(*link_task)).max() > 0.01
    assert compute_auc(*np.split(scores, 2)) > 0.85


def test_pretrained_weights_outperform_untrained_without_correction(link_task, monkeypatch):
    monkeypatch.setattr(inference, "MAX_ADAPTATION_EPISODES", 0)
    assert (
        evaluate_auc(*link_task)
        > max(evaluate_auc(*link_task, untrained=True, seed=seed) for seed in range(3)) + 0.02
    )


def test_unknown_channel_and_missing_checkpoint_raise_user_error(link_task):
    with pytest.raises(UserError, match="Did you mean 'spectral'"):
        predict_links(*link_task, without="spectrl")
    with pytest.raises(UserError, match="needs a checkpoint"):
        inference.links(View(link_task[0], queries=link_task[1]), Context())
