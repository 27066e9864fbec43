from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netspectra.data.generators import generate_planted_partition, generate_power_law
from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, UNLABELLED, VALID, Graph
from netspectra.tasks.communities.split import split_communities
from netspectra.tasks.criteria import compute_auc
from netspectra.tasks.few_shot import sample_few_shot_view
from netspectra.tasks.links.negatives import find_nearest_non_neighbours
from netspectra.tasks.links.split import split_links
from netspectra.tasks.nodes.split import split_nodes
from netspectra.tasks.views import NEGATIVE_KINDS

deterministic = settings(derandomize=True, deadline=None, max_examples=20, database=None)
graphs = st.builds(
    generate_planted_partition,
    nodes=st.integers(60, 200),
    classes=st.integers(2, 6),
    degree=st.integers(4, 10),
    mixing=st.just(0.3),
    seed=st.integers(0, 99),
)
seeds = st.integers(0, 2**31)


def convert_to_set(pairs):
    return set(map(tuple, pairs))


@deterministic
@given(graphs, seeds)
def test_link_split_partitions_edges_and_negatives_are_non_edges(graph, seed):
    view, answers = split_links(graph, seed)
    visible_edges = convert_to_set(view.graph.edges())
    test_edges = convert_to_set(view.queries[answers["edges"]])
    valid_edges = convert_to_set(view.valid[0].items[view.valid[0].targets == 1])
    assert visible_edges | valid_edges | test_edges == convert_to_set(graph.edges())
    assert (len(test_edges), len(valid_edges)) == (graph.edge_count // 10, graph.edge_count // 20)
    assert len(visible_edges) + len(valid_edges) + len(test_edges) == graph.edge_count
    assert view.graph.labels is None and (view.graph.adjacency != view.graph.adjacency.T).nnz == 0
    assert convert_to_set(view.train.items[view.train.targets == 1]) <= visible_edges
    assert len(convert_to_set(view.queries)) == len(view.queries)
    for kind in NEGATIVE_KINDS:
        negatives = view.queries[answers[kind]]
        assert len(negatives) == len(test_edges) and (negatives[:, 0] < negatives[:, 1]).all()
        assert not convert_to_set(negatives) & convert_to_set(graph.edges())


@deterministic
@given(graphs, seeds)
def test_drop_edges_removes_only_the_batch(graph, seed):
    weights = np.random.default_rng(seed).uniform(0.5, 2, graph.edge_count)
    view, _ = split_links(Graph.from_edges(graph.edges(), graph.node_count, weights), seed)
    batch, expected = view.train.items[:32], view.graph.adjacency.toarray()
    expected[*batch.T] = expected[*batch.T[::-1]] = 0
    masked = view.graph.drop_edges(np.concatenate([batch[:, ::-1], batch[:8]]))
    assert np.array_equal(masked.adjacency.toarray(), expected)
    assert view.graph.edge_count - masked.edge_count == view.train.targets[:32].sum()
    assert masked.adjacency.dtype == np.float32 and masked.adjacency.has_sorted_indices
    assert view.graph.drop_edges(batch[:0]).edge_count == view.graph.edge_count


@pytest.mark.parametrize("pairs", [[0, 1], [[0, 1, 2], [1, 2, 0]], [[0, 3]], [[-1, 0]]])
def test_drop_edges_rejects_invalid_pairs(pairs):
    with pytest.raises(ValueError, match=r"shape|index"):
        Graph.from_edges([[0, 1], [1, 2]], 3).drop_edges(pairs)


@deterministic
@given(graphs, seeds)
def test_node_split_is_60_20_20_of_labelled_nodes(graph, seed):
    graph.labels[:10] = UNLABELLED
    view, answers = split_nodes(graph, seed)
    subsets = view.train.items, view.valid[0].items, view.queries
    assert sorted(np.concatenate(subsets)) == list(range(10, graph.node_count))
    assert np.allclose(
        [len(subset) / (graph.node_count - 10) for subset in subsets], [0.6, 0.2, 0.2], atol=0.02
    )
    assert (answers["labels"] == graph.labels[view.queries]).all() and view.graph.labels is None


@deterministic
@given(graphs, seeds, st.integers(1, 12))
def test_few_shot_view_has_k_labels_per_class_and_no_validation(graph, seed, shots):
    node_view, link_view = split_nodes(graph, seed)[0], split_links(graph, seed)[0]
    for view, pool in (node_view, node_view.train), (link_view, link_view.valid[0]):
        few_shot_view = sample_few_shot_view(view, shots, seed)
        counts, available_counts = (
            np.bincount(examples.targets, minlength=view.classes) for examples in (few_shot_view.train, pool)
        )
        assert few_shot_view.valid == () and (counts == np.minimum(shots, available_counts)).all()


def test_multi_label_node_without_labels_is_unlabelled():
    labels = np.eye(3, dtype=bool)[np.arange(40) % 3] & (np.arange(40) >= 20)[:, None]
    view, _ = split_nodes(replace(generate_power_law(40, 2, seed=0), labels=labels), 0)
    assert sorted(np.concatenate([view.train.items, view.valid[0].items, view.queries])) == list(
        range(20, 40)
    )


def test_single_class_is_rejected_for_nodes_and_ignored_for_communities():
    graph = replace(generate_power_law(40, 2, seed=0), labels=np.zeros(40, int))
    with pytest.raises(UserError, match="class_count >= 2; got 1"):
        split_nodes(graph, 0)
    assert "labels" not in split_communities(graph, 0)[1]


def test_official_splits_cycle_by_seed():
    roles = np.array([[TRAIN, VALID, TEST, TEST], [TEST, TEST, VALID, TRAIN]])
    graph = replace(Graph.from_edges([[0, 1], [2, 3]], 4), labels=np.array([0, 1, 0, 1]), splits=roles)
    results = [split_nodes(graph, seed) for seed in range(3)]
    assert [(view.train.items.tolist(), answers["split"]) for view, answers in results] == [
        ([0], 0),
        ([3], 1),
        ([0], 0),
    ]


def test_degree_separates_only_uniform_negatives_and_hard_ones_share_neighbours():
    view, answers = split_links(generate_power_law(4000, 3, seed=0), 0)
    degree_products = view.graph.degrees[view.queries].prod(axis=1)
    assert compute_auc(degree_products[answers["edges"]], degree_products[answers["uniform"]]) > 0.6
    assert compute_auc(
        degree_products[answers["edges"]], degree_products[answers["degree_matched"]]
    ) == pytest.approx(0.5, abs=0.04)
    has_common_neighbour = (view.graph.adjacency @ view.graph.adjacency)[tuple(view.queries.T)] > 0
    assert has_common_neighbour[answers["hard"]].mean() > 5 * has_common_neighbour[answers["uniform"]].mean()


def test_nearest_non_neighbours_are_sorted_and_padded():
    path = Graph.from_edges(list(nx.path_graph(5).edges), 6)
    assert find_nearest_non_neighbours(path, np.array([0, 5]), 5).tolist() == [[2, 3, 4, -1, -1], [-1] * 5]


@pytest.mark.parametrize(
    "graph, message", [(nx.complete_graph(20), "too dense"), (nx.path_graph(9), "too few")]
)
def test_link_split_rejects_small_or_dense_graph(graph, message):
    with pytest.raises(UserError, match=message):
        split_links(Graph.from_edges(list(graph.edges), len(graph)), 0)
