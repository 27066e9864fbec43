from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.data.generators import generate_planted_partition, generate_road_grid
from netspectra.features.structural import count_triangles
from netspectra.graph import Graph
from netspectra.netfm.links.features import distances, neighbourhoods, spectrum
from netspectra.netfm.links.features.extractor import SYMMETRIC_FEATURE_COUNT, PairFeatureExtractor


def sample_non_edges(graph, count=200):
    pairs = np.random.default_rng(0).integers(graph.node_count, size=(count, 2))
    return pairs[(pairs[:, 0] != pairs[:, 1]) & (graph.adjacency[pairs[:, 0], pairs[:, 1]] == 0)]


def compute_local_features(graph, pairs):
    feature_group = neighbourhoods.NeighbourhoodFeatures(
        graph, count_triangles(graph.adjacency), np.random.default_rng(0)
    )
    return feature_group(np.ascontiguousarray(pairs.T))


def test_path_counts_match_matrix_powers():
    graph = generate_planted_partition(40, 2, degree=4)
    pairs, dense = sample_non_edges(graph), graph.adjacency.toarray().astype(float)
    pairs = pairs[graph.degrees[pairs].all(axis=1)]
    symmetric, per_endpoint = compute_local_features(graph, pairs)
    walk, pair_index = dense / graph.degrees.clip(1)[:, None], tuple(pairs.T)

    def compute_lift(steps):
        return np.linalg.matrix_power(walk, steps)[pair_index] * dense.sum() / graph.degrees[pairs[:, 1]]

    np.testing.assert_allclose(np.expm1(symmetric[0]), (dense @ dense)[pair_index], atol=1e-4)
    np.testing.assert_allclose(np.exp(symmetric[3]) - 1e-3, (dense @ walk)[pair_index], atol=1e-5)
    np.testing.assert_allclose(np.expm1(symmetric[9]), (dense @ dense @ dense)[pair_index], atol=1e-4)
    np.testing.assert_allclose(np.exp(symmetric[8]) - 0.01, compute_lift(2), atol=1e-4)
    np.testing.assert_allclose(np.exp(symmetric[12]) - 0.01, compute_lift(3), atol=1e-4)
    # Pruned walks are lower bounds on the exact values.
    for steps, column in zip((4, 5, 6), per_endpoint[8:11], strict=True):
        actual = np.exp(column[0]) - 0.01
        assert (actual <= compute_lift(steps) + 1e-4).all()
        assert actual.sum() > 0.6 * compute_lift(steps).sum()


def test_sampled_expansion_estimates_path_counts_of_dense_graph():
    rng = np.random.default_rng(0)
    graph = Graph.from_edges(np.argwhere(np.triu(rng.random((1000, 1000)) < 0.5)), 1000)
    assert graph.degrees.min() ** 2 > neighbourhoods.TWO_HOP_PATH_BUDGET
    pairs, dense = sample_non_edges(graph, 40), graph.adjacency.toarray()
    symmetric, _ = compute_local_features(graph, pairs)
    np.testing.assert_allclose(np.expm1(symmetric[0]), (dense @ dense)[*pairs.T], rtol=1e-4)
    np.testing.assert_allclose(np.expm1(symmetric[9]), (dense @ dense @ dense)[*pairs.T], rtol=0.15)


def test_distances_match_networkx_and_ignore_the_direct_edge():
    graph = generate_road_grid(12, 12)
    network, pairs = nx.from_scipy_sparse_array(graph.adjacency), sample_non_edges(graph, 60)
    pairs = np.vstack([pairs, graph.edges()[:40]])
    hops, paths, *_ = distances.DistanceFeatures(graph, np.random.default_rng(0))(pairs.T).symmetric
    for (first, second), hop, count in zip(pairs, np.exp(hops), np.expm1(paths), strict=True):
        without_edge = nx.restricted_view(network, [], [(first, second)])
        shortest = (
            list(nx.all_shortest_paths(without_edge, first, second))
            if nx.has_path(without_edge, first, second)
            else []
        )
        assert count == pytest.approx(len(shortest))
        assert hop == pytest.approx(len(shortest[0]) - 1 if shortest else 64)


def test_search_reports_exceeded_budget():
    ring = Graph.from_edges(nx.cycle_graph(6000).edges, 6000)
    hops, _, budget_exceeded, *_ = distances.DistanceFeatures(ring, np.random.default_rng(0))(
        np.array([[0, 0], [9, 3000]])
    ).symmetric
    assert budget_exceeded.tolist() == [False, True]
    assert 500 < np.exp(hops[1]) <= 3000


def test_spectral_features_are_invariant_to_signs_and_rotations(monkeypatch):
    graph = Graph.from_edges(nx.convert_node_labels_to_integers(nx.grid_2d_graph(15, 15, True)).edges, 225)
    endpoints, solve = sample_non_edges(graph).T, spectrum.compute_truncated_svd

    def solve_in_permuted_basis(matrix, rank, seed):
        order = np.random.default_rng(1).permutation(225)
        vectors, values = solve(matrix[order][:, order], rank, seed)
        return vectors[np.argsort(order)] * np.random.default_rng(2).choice([-1, 1], rank), values

    original = spectrum.SpectralFeatures(graph, np.random.default_rng(0))
    monkeypatch.setattr(spectrum, "compute_truncated_svd", solve_in_permuted_basis)
    rotated = spectrum.SpectralFeatures(graph, np.random.default_rng(0))
    assert not np.allclose(np.abs(original.vectors), np.abs(rotated.vectors), atol=0.01)
    for expected_columns, actual_columns in zip(original(endpoints), rotated(endpoints), strict=True):
        for expected, actual in zip(expected_columns, actual_columns, strict=True):
            np.testing.assert_allclose(expected, actual, atol=2e-3)


def test_swapping_endpoints_negates_only_antisymmetric_columns():
    graph = generate_planted_partition(200, 4, degree=3)
    graph = replace(graph, attributes=sp.csr_array(np.eye(4, dtype=np.float32)[graph.labels]))
    extractor, pairs = PairFeatureExtractor(graph, 0), sample_non_edges(graph)
    pairs = pairs[graph.degrees[pairs].all(axis=1)]
    features, swapped = extractor(pairs), extractor(pairs[:, ::-1])
    assert np.abs(features[:, SYMMETRIC_FEATURE_COUNT:]).max() > 1
    np.testing.assert_allclose(
        features[:, :SYMMETRIC_FEATURE_COUNT], swapped[:, :SYMMETRIC_FEATURE_COUNT], atol=1e-5
    )
    np.testing.assert_allclose(
        features[:, SYMMETRIC_FEATURE_COUNT:], -swapped[:, SYMMETRIC_FEATURE_COUNT:], atol=1e-5
    )
