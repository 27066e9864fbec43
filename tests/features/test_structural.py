import networkx as nx
import numpy as np
import pytest

from netspectra.features.sampling import sample_neighbours
from netspectra.features.structural import (
    STRUCTURAL_FEATURE_NAMES,
    compute_structural_features,
    standardise_columns,
)
from netspectra.graph import Graph


def convert_from_networkx(reference):
    return Graph.from_edges(list(reference.edges), len(reference))


def test_structural_features_match_networkx():
    reference = nx.powerlaw_cluster_graph(150, 3, 0.4, seed=0)
    reference.add_edges_from([(0, 150), (150, 151), *nx.complete_graph(8).edges])
    reference.add_node(152)
    expected = {
        "degree": dict(reference.degree),
        "clustering": nx.clustering(reference),
        "pagerank": nx.pagerank(reference, tol=1e-12),
        "triangles": nx.triangles(reference),
        "core": nx.core_number(reference),
        "eigenvector": nx.eigenvector_centrality(reference, tol=1e-12),
    }
    for name, column in zip(
        STRUCTURAL_FEATURE_NAMES, compute_structural_features(convert_from_networkx(reference)).T, strict=True
    ):
        assert column == pytest.approx([expected[name][node] for node in range(153)], abs=1e-5), name


@pytest.mark.parametrize(
    "reference", [nx.empty_graph(4), nx.disjoint_union(nx.cycle_graph(6), nx.cycle_graph(8))]
)
def test_constant_features_standardise_to_zero(reference):
    assert not standardise_columns(compute_structural_features(convert_from_networkx(reference))).any()


def test_sampled_edges_exist_and_respect_fan_out():
    graph = convert_from_networkx(nx.random_regular_graph(20, 2000, seed=0))
    nodes, edges = sample_neighbours(graph.adjacency, np.array([7]), (5, 3), np.random.default_rng(0))
    assert graph.adjacency[nodes[edges[:, 0]], nodes[edges[:, 1]]].all()
    assert sorted(np.unique(edges[:, 0], return_counts=True)[1]) == [3, 3, 3, 3, 3, 5]
