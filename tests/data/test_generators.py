import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

from netspectra.data import generators

SIZE_ARGUMENTS = {
    "planted_partition": (200, 4),
    "overlapping_communities": (200, 4),
    "power_law": (200,),
    "road_grid": (10, 20),
    "small_world": (200,),
}


@pytest.mark.parametrize("name", generators.GENERATORS)
def test_seed_determines_the_graph(name):
    first, repeated, other = (
        generators.GENERATORS[name](*SIZE_ARGUMENTS[name], seed=seed) for seed in (1, 1, 2)
    )
    assert first.node_count == 200
    assert np.array_equal(first.edges(), repeated.edges())
    assert not np.array_equal(first.edges(), other.edges())


def test_mixing_sets_the_fraction_of_inter_class_edges():
    graph = generators.generate_planted_partition(5000, 5, mixing=0.25)
    endpoint_labels = graph.labels[graph.edges()]
    assert (endpoint_labels[:, 0] != endpoint_labels[:, 1]).mean() == pytest.approx(0.25 * 4 / 5, abs=0.02)


def test_overlap_sets_the_fraction_of_nodes_with_two_labels():
    labels = generators.generate_overlapping_communities(5000, 5, overlap=0.3).labels
    assert np.bincount(labels.sum(axis=1)) / 5000 == pytest.approx([0, 0.7, 0.3], abs=0.03)


def test_power_law_has_the_tail_of_preferential_attachment():
    graph = generators.generate_power_law(50_000, links=3)
    assert connected_components(graph.adjacency)[0] == 1
    for degree in (5, 10, 40):
        assert (graph.degrees >= degree).mean() == pytest.approx(3 * 4 / (degree * (degree + 1)), rel=0.15)


def test_road_grid_is_connected_and_sparse():
    graph = generators.generate_road_grid(40, 50, degree=2.8)
    assert connected_components(graph.adjacency)[0] == 1
    assert (graph.degrees.max(), graph.degrees.mean()) == (4, 2.8)
