import networkx as nx
import numpy as np
import pytest
import yaml

from netspectra.data.catalog import catalog
from netspectra.data.graph_fingerprint import compute_fingerprint
from netspectra.data.load import load_dataset
from netspectra.graph import Graph
from netspectra.report.contamination import CATALOG_FINGERPRINTS

STORED_FINGERPRINTS = yaml.safe_load(CATALOG_FINGERPRINTS.read_bytes())


def fingerprint_networkx(graph):
    return compute_fingerprint(
        Graph.from_edges(list(nx.convert_node_labels_to_integers(graph).edges), len(graph))
    )


@pytest.mark.parametrize(
    "graph",
    [
        nx.karate_club_graph(),
        nx.path_graph(200),
        nx.random_regular_graph(3, 100, seed=0),
        nx.disjoint_union_all([nx.cycle_graph(6), nx.star_graph(6), nx.path_graph(4)]),
        nx.disjoint_union(nx.cycle_graph(6), nx.star_graph(6)),
        nx.empty_graph(3),
    ],
)
def test_node_order_weights_and_isolated_nodes_do_not_change_the_fingerprint(graph):
    rng, node_count = np.random.default_rng(0), len(graph) + 500
    edges = rng.permutation(node_count)[rng.permutation(np.array(graph.edges, int))]
    copy = Graph.from_edges(edges, node_count, rng.uniform(0.1, 9, len(edges)))
    assert compute_fingerprint(copy) == fingerprint_networkx(graph)


def test_a_graph_matches_a_component_only_if_that_has_most_of_the_edges():
    karate, triangle = nx.karate_club_graph(), nx.cycle_graph(3)
    assert fingerprint_networkx(nx.disjoint_union(triangle, karate)) == fingerprint_networkx(karate)
    assert fingerprint_networkx(nx.disjoint_union_all([triangle] * 3)) != fingerprint_networkx(triangle)


def test_connected_graphs_of_up_to_seven_nodes_have_distinct_fingerprints():
    graphs = [graph for graph in nx.graph_atlas_g()[1:] if nx.is_connected(graph)]
    assert len(set(map(fingerprint_networkx, graphs))) == len(graphs) == 996


@pytest.mark.parametrize("degree", [3, 8])
def test_random_regular_graphs_have_distinct_fingerprints(degree):
    graphs = [nx.random_regular_graph(degree, 200, seed=seed) for seed in range(20)]
    assert len(set(map(fingerprint_networkx, graphs))) == len(graphs)


def test_only_the_largest_catalog_graphs_lack_a_stored_fingerprint():
    """The others are identified by their edge count, which must be too large to coincide by chance."""
    assert set(STORED_FINGERPRINTS) <= set(catalog())
    assert all(
        entry.edges > 1_000_000 for name, entry in catalog().items() if name not in STORED_FINGERPRINTS
    )


def test_stored_fingerprints_match_the_offline_graphs(tmp_path):
    for name, entry in catalog().items():
        if not entry.files:
            assert compute_fingerprint(load_dataset(entry, tmp_path)) == STORED_FINGERPRINTS[name], name


@pytest.mark.slow
def test_stored_fingerprints_match_the_mirror(mirror):
    for name in STORED_FINGERPRINTS:
        assert (
            compute_fingerprint(load_dataset(catalog()[name], mirror / name)) == STORED_FINGERPRINTS[name]
        ), name
