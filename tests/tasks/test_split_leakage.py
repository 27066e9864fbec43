"""A view and its seed must not leak the test answers."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import eye_array
from scipy.sparse.linalg import matrix_power

from netspectra.data.generators import generate_planted_partition, generate_power_law, generate_road_grid
from netspectra.graph import TEST, TRAIN, VALID, Graph, compute_pair_keys
from netspectra.tasks.criteria import compute_auc
from netspectra.tasks.links.split import split_links
from netspectra.tasks.nodes.split import split_nodes
from netspectra.tasks.views import NEGATIVE_KINDS

GRAPH = generate_planted_partition(1000, 4, degree=8)


def compute_overlap(first, second):
    return np.isin(first, second).mean()


def test_link_split_sampling_depends_on_every_edge():
    """A method does not know the test edges, so it cannot reproduce the sampling."""
    draws = []
    for graph in GRAPH, Graph.from_edges(GRAPH.edges()[:-1], GRAPH.node_count):
        view, answers = split_links(graph, 0)
        groups = [view.queries[answers[name]] for name in ("edges", *NEGATIVE_KINDS)]
        groups += [examples.items[examples.targets == 0] for examples in (view.train, *view.valid)]
        draws.append([compute_pair_keys(pairs, GRAPH.node_count) for pairs in groups])
    assert max(map(compute_overlap, *draws, strict=True)) < 0.2


@pytest.mark.parametrize("official", [False, True])
def test_node_split_and_query_order_depend_on_every_label(official):
    splits = np.resize([TRAIN, VALID, TEST], (1, GRAPH.node_count)) if official else None
    labels = GRAPH.labels.copy()
    labels[2] = (labels[2] + 1) % 4
    first, second = (
        split_nodes(replace(GRAPH, labels=variant, splits=splits), 0)[0].queries
        for variant in (GRAPH.labels, labels)
    )
    assert (first == second).mean() < 0.05
    assert compute_overlap(first, second) == pytest.approx(1 if official else 0.2, abs=0.1)


@pytest.mark.parametrize(
    "graph",
    [generate_road_grid(80, 80), generate_planted_partition(5000, 4, degree=4), generate_power_law(5000, 2)],
)
def test_endpoint_counts_and_query_order_have_chance_auc(graph):
    view, answers = split_links(graph, 0)
    counts, degrees = np.bincount(view.queries.ravel(), minlength=graph.node_count), view.graph.degrees
    # Methods may use the visible degree, so counts are centred within the nodes of equal degree.
    is_queried = counts > 0
    expected = np.bincount(degrees, counts) / np.bincount(degrees, is_queried).clip(1)
    excess = (counts - expected[degrees]).round()[view.queries]
    for scores in excess.min(axis=1), excess.max(axis=1), np.arange(len(view.queries)):
        for kind in NEGATIVE_KINDS:
            assert compute_auc(scores[answers["edges"]], scores[answers[kind]]) == pytest.approx(
                0.5, abs=0.05
            )


def test_short_distance_query_counts_have_chance_auc():
    """The edges are independent, so an AUC other than 0.5 indicates a leak."""
    graph = Graph.from_edges(np.random.default_rng(0).integers(6000, size=(12_000, 2)), 6000)
    view, answers = split_links(graph, 0)
    within_four_hops = matrix_power(view.graph.adjacency + eye_array(6000), 4)
    is_near = within_four_hops[tuple(view.queries.T)] > 0
    counts = np.bincount(view.queries[is_near].ravel(), minlength=6000)
    scores = counts[view.queries].sum(axis=1) - 2 * is_near
    for kind in "uniform", "degree_matched":
        assert compute_auc(scores[answers["edges"]], scores[answers[kind]]) == pytest.approx(0.5, abs=0.05)
