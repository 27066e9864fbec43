import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.spectral.svd import compute_truncated_svd

GRAPHS = {
    "power law": lambda: nx.barabasi_albert_graph(700, 3, seed=0),
    "bipartite grid": lambda: nx.grid_2d_graph(25, 28),
    "dense": lambda: nx.gnp_random_graph(500, 0.4, seed=0),
    "star of rank two": lambda: nx.star_graph(600),
    "clique": lambda: nx.complete_graph(400),
    "matching": lambda: nx.Graph((2 * i, 2 * i + 1) for i in range(300)),
    "equal stars": lambda: nx.disjoint_union_all([nx.star_graph(4)] * 120),
    "mostly isolated": lambda: nx.disjoint_union(nx.path_graph(5), nx.empty_graph(500)),
    "cycle": lambda: nx.cycle_graph(801),
    "one dominant value": lambda: nx.lollipop_graph(300, 500),
    "smaller than the rank": lambda: nx.path_graph(3),
    "no edges": lambda: nx.empty_graph(500),
}


@pytest.mark.parametrize("rank", [1, 40])
@pytest.mark.parametrize("name", GRAPHS)
def test_svd_matches_dense_solver(name, rank):
    matrix = nx.to_scipy_sparse_array(GRAPHS[name](), dtype=np.float32)
    vectors, values = compute_truncated_svd(matrix, rank)
    expected = np.sort(np.abs(np.linalg.eigvalsh(matrix.toarray().astype(float))))[::-1][:rank]
    absolute_tolerance = 2e-5 * expected[0]
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.abs(values), expected, rtol=0.005, atol=absolute_tolerance)
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(len(expected)), atol=1e-4)
    assert (
        np.linalg.norm(matrix @ vectors - vectors * values, axis=0) <= 0.021 * expected + absolute_tolerance
    ).all()


@pytest.mark.parametrize("scale", [1e-25, 1e25])
def test_singular_values_scale_with_weights(scale):
    matrix = nx.to_scipy_sparse_array(GRAPHS["power law"](), dtype=np.float32)
    np.testing.assert_allclose(
        compute_truncated_svd(matrix * scale, 8)[1] / scale, compute_truncated_svd(matrix, 8)[1], 1e-3
    )


def test_same_seed_is_deterministic_and_signs_are_seed_independent():
    matrix = sp.csr_array(nx.to_scipy_sparse_array(GRAPHS["power law"](), dtype=np.float32))
    first, same_seed, other_seed = (compute_truncated_svd(matrix, 16, seed)[0] for seed in (0, 0, 1))
    assert np.array_equal(first, same_seed)
    np.testing.assert_allclose(first[:, :3], other_seed[:, :3], atol=1e-3)
