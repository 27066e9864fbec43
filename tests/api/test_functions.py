import networkx as nx
import numpy as np
import pandas as pd
import pytest

import netspectra
from netspectra.api import links as links_module
from netspectra.data.generators import generate_overlapping_communities, generate_planted_partition
from netspectra.errors import UserError

PLANTED = generate_planted_partition(150, 3, degree=10, mixing=0.1)
KARATE = nx.karate_club_graph()
RESOURCE_ALLOCATION = {"method": "resource_allocation", "weights": False}


def compute_resource_allocation(graph):
    return {(u, v): score for u, v, score in nx.resource_allocation_index(graph)}


def test_all_input_types_give_the_same_embedding(tmp_path):
    table = nx.to_pandas_edgelist(KARATE)
    table.sample(frac=1, random_state=0).to_csv(tmp_path / "karate.csv", index=False)
    sources = KARATE, table, nx.to_scipy_sparse_array(KARATE), tmp_path / "karate.csv"
    first, *others = (netspectra.embed(source, method="structural") for source in sources)
    assert list(first.columns[:3]) == ["node", "0", "1"] and first["node"].tolist() == list(range(34))
    for other in others:
        pd.testing.assert_frame_equal(other.astype({"node": int}), first)


def test_seed_is_passed_to_the_method():
    first, repeated, other = (netspectra.embed(KARATE, method="random", seed=seed) for seed in (1, 1, 2))
    assert first.equals(repeated) and not first.equals(other)


def test_pairs_are_scored_in_order_and_unknown_nodes_warn_once(caplog):
    pairs = [(33, 0), (4, 5), ("x", 1), (0, 33), ("y", "x")]
    table = netspectra.links(KARATE, pairs, **RESOURCE_ALLOCATION)
    expected = compute_resource_allocation(KARATE)
    assert list(zip(table["source"], table["target"], strict=True)) == pairs
    assert table["score"].tolist() == pytest.approx([expected[0, 33], expected[4, 5], 0, expected[0, 33], 0])
    assert sum("2 nodes not in the graph" in message for message in caplog.messages) == 1


def test_method_that_needs_training_examples_scores_pairs():
    pairs = np.random.default_rng(0).integers(150, size=(300, 2))
    scores = netspectra.links(PLANTED, pairs, method="personalised_pagerank")["score"]
    same_class = PLANTED.labels[pairs[:, 0]] == PLANTED.labels[pairs[:, 1]]
    assert scores[same_class].median() > 2 * scores[~same_class].median()


def test_top_returns_the_highest_scoring_non_edges():
    table = netspectra.links(KARATE, top=10, **RESOURCE_ALLOCATION)
    assert table["score"].tolist() == pytest.approx(
        sorted(compute_resource_allocation(KARATE).values(), reverse=True)[:10]
    )
    assert not any(KARATE.has_edge(*pair) for pair in table[["source", "target"]].to_numpy())
    assert len(netspectra.links(KARATE, top=10_000, **RESOURCE_ALLOCATION)) == len(
        compute_resource_allocation(KARATE)
    )


def test_top_per_node_includes_unknown_nodes():
    table = netspectra.links(KARATE, top=3, nodes=[30, "new", 4], **RESOURCE_ALLOCATION)
    assert table["source"].tolist() == [30] * 3 + ["new"] * 3 + [4] * 3
    expected = sorted(
        (score for pair, score in compute_resource_allocation(KARATE).items() if 4 in pair), reverse=True
    )
    assert table["score"].tolist()[6:] == pytest.approx(expected[:3])
    assert set(table["target"][3:6]) <= set(KARATE)


def test_top_scores_a_bounded_number_of_pairs(monkeypatch):
    scored_pairs = []
    monkeypatch.setattr(
        links_module, "_score_pairs", lambda _, graph, pairs: scored_pairs.append(pairs) or pairs[:, 0]
    )
    netspectra.links(generate_planted_partition(5000, 5), top=5, **RESOURCE_ALLOCATION)
    assert 5000 < len(scored_pairs[0]) <= links_module.CANDIDATE_BUDGET


def test_classify_preserves_known_labels_and_label_objects():
    relabelled = nx.relabel_nodes(nx.from_scipy_sparse_array(PLANTED.adjacency), lambda node: ("n", node))
    true_labels = {("n", node): 10 * label for node, label in enumerate(PLANTED.labels)}
    known_labels = dict(list(true_labels.items())[:30]) | {("n", 0): 99}
    table = netspectra.classify(relabelled, known_labels, method="label_propagation")
    predicted = dict(zip(table["node"], zip(table["label"], table["confidence"], strict=True), strict=True))
    assert all(predicted[node] == (label, 1) for node, label in known_labels.items())
    assert np.mean([predicted[node][0] == label for node, label in true_labels.items()]) > 0.9


def test_classify_multilabel():
    graph = generate_overlapping_communities(200, 3, degree=16)
    known_labels = pd.DataFrame(np.argwhere(graph.labels[:120]), columns=["node", "label"])
    table = netspectra.classify(graph, known_labels, multilabel=True, method="label_propagation")
    nodes = table["node"].astype(int)
    assert nodes.nunique() == 200 and (nodes < 120).sum() == len(known_labels)
    assert graph.labels[nodes, table["label"]][nodes >= 120].mean() > 0.8


def test_communities_are_numbered_by_size():
    cliques = nx.disjoint_union_all([nx.complete_graph(size) for size in (4, 9, 6)])
    predicted = netspectra.communities(cliques, method="leiden")["community"]
    assert predicted.tolist() == [2] * 4 + [0] * 9 + [1] * 6


def test_evaluate_compares_with_baselines():
    table = netspectra.evaluate(PLANTED, PLANTED.labels, method="random", splits=2)
    means = table.set_index(["setting", "metric", "method"])["mean"]
    assert set(table["runs"]) == {2}
    assert means["60% of labels", "accuracy", "label_propagation"] > 0.9
    assert means["60% of labels", "accuracy", "random"] < 0.55
    assert means["10% of edges hidden", "auc", "personalised_pagerank"] > 0.7
    assert means["k = classes", "nmi", "leiden"] > 0.8
    assert 0 < means["10 labels a class", "calibration_error", "svd"] < 1


def test_evaluate_reports_the_calibration_of_link_probabilities():
    table = netspectra.evaluate(generate_planted_partition(1000, 10), splits=1)
    means = table.set_index(["method", "metric"])["mean"]
    assert means["netfm_released", "calibration_error"] < 0.1


def test_ignored_weights_log_a_warning(caplog):
    netspectra.links(KARATE, [(0, 9)], method="resource_allocation")
    assert "method 'resource_allocation' ignores weights" in caplog.messages


def test_non_finite_output_raises(monkeypatch):
    monkeypatch.setattr(
        "netspectra.baselines.untrained_embeddings.embed_random", lambda graph, _: np.full((34, 2), np.nan)
    )
    with pytest.raises(UserError, match="returned NaN"):
        netspectra.embed(KARATE, method="random")


@pytest.mark.parametrize(
    ("function_name", "arguments", "message"),
    [
        ("embed", {"method": "svdd"}, "Did you mean 'svd'"),
        ("embed", {"method": "leiden"}, "does not support embedding.*node2vec"),
        ("embed", {"method": "netfm_sage"}, "--checkpoint"),
        ("embed", {"method": "svd", "checkpoint": "x"}, "takes no checkpoint"),
        ("embed", {"seed": -1}, "seed"),
        ("links", {}, "either --pairs"),
        ("links", {"top": 0}, "top must be >= 1; got 0"),
        ("links", {"top": 1, "graph": nx.complete_graph(5), **RESOURCE_ALLOCATION}, "no link is missing"),
        ("classify", {"labels": {0: "a", 1: "a"}}, "at least 2 classes"),
        ("communities", {"k": 35}, "34 nodes"),
        ("evaluate", {"graph": nx.path_graph(9), "method": "svd"}, "too few"),
        ("evaluate", {"graph": nx.complete_graph(12), "method": "svd"}, "too dense"),
    ],
)
def test_invalid_arguments_raise_user_error(function_name, arguments, message):
    with pytest.raises(UserError, match=message):
        getattr(netspectra, function_name)(**{"graph": KARATE} | arguments)


DEGENERATE_GRAPHS = {
    "one edge": nx.path_graph(2),
    "star": nx.star_graph(6),
    "complete": nx.complete_graph(5),
    "disconnected": nx.disjoint_union_all([nx.path_graph(3), nx.empty_graph(2), nx.cycle_graph(4)]),
    "extreme weights": nx.Graph([(0, 1, {"weight": 1e-30}), (1, 2, {"weight": 1e30}), (2, 3, {"weight": 1})]),
}


@pytest.mark.parametrize("graph", DEGENERATE_GRAPHS.values(), ids=DEGENERATE_GRAPHS)
def test_released_model_handles_degenerate_graphs(graph):
    node_count, features = len(graph), np.ones((len(graph), 1))
    assert len(netspectra.embed(graph, features=features)) == node_count
    assert netspectra.links(graph, [(0, 1), (1, 1), (0, "new")])["score"].between(0, 1).all()
    assert netspectra.classify(graph, {0: "a", "new": "b"})["confidence"].between(0.5, 1).all()
    for k in None, 1, node_count:
        assert netspectra.communities(graph, k)["community"].max() < (k or node_count)


def test_netfm_without_a_checkpoint_is_the_released_model():
    assert netspectra.embed(KARATE, method="netfm").equals(netspectra.embed(KARATE))
