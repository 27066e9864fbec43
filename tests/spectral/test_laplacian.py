import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.errors import UserError
from netspectra.spectral import laplacian, lobpcg, shift_invert
from netspectra.spectral.laplacian import OPERATORS, smallest_eigenpairs


def assign_random_weights(graph):
    rng = np.random.default_rng(0)
    nx.set_edge_attributes(graph, {edge: rng.lognormal(0, 2) for edge in graph.edges}, "weight")
    return graph


GRAPHS = {
    "power law": lambda: nx.barabasi_albert_graph(600, 2, seed=0),
    "weighted": lambda: assign_random_weights(nx.barabasi_albert_graph(600, 2, seed=0)),
    "torus": lambda: nx.grid_2d_graph(24, 24, periodic=True),
    "star": lambda: nx.star_graph(550),
    "tree": lambda: nx.balanced_tree(8, 3),
    "dense": lambda: nx.gnp_random_graph(520, 0.2, seed=0),
    "many components": lambda: nx.gnm_random_graph(800, 600, seed=0),
    "equal components": lambda: nx.disjoint_union_all([nx.path_graph(50)] * 11),
    "smaller than k": lambda: nx.disjoint_union(nx.path_graph(4), nx.empty_graph(2)),
    "no edges": lambda: nx.empty_graph(30),
}


def build_adjacency(name):
    return nx.to_scipy_sparse_array(GRAPHS[name](), dtype=np.float32)


@pytest.fixture(params=["automatic", "lobpcg with factorisation", "lobpcg with polynomial"])
def solver(request, monkeypatch):
    if request.param == "lobpcg with factorisation":
        monkeypatch.setattr(laplacian, "run_lanczos", lambda *_: None)
    if request.param == "lobpcg with polynomial":
        monkeypatch.setattr(laplacian, "find_fill_reducing_order", lambda _: None)


@pytest.mark.parametrize("operator", OPERATORS)
@pytest.mark.parametrize("name", GRAPHS)
def test_eigenpairs_match_dense_solver(name, operator, solver):
    adjacency = build_adjacency(name)
    matrix = sp.csgraph.laplacian(adjacency.toarray().astype(float), normed=operator == "normalized")
    component_count = sp.csgraph.connected_components(adjacency)[0]
    expected = np.linalg.eigvalsh(matrix)[component_count:][:20]
    values, vectors, residuals = smallest_eigenpairs(adjacency, 20, operator, include_trivial=False)
    np.testing.assert_allclose(values, expected, rtol=1e-4)
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(len(expected)), atol=1e-7)
    np.testing.assert_allclose(
        np.linalg.norm(matrix @ vectors - vectors * values, axis=0), residuals, atol=1e-9
    )


@pytest.mark.parametrize("operator", OPERATORS)
@pytest.mark.parametrize(
    ("k", "trivial_count", "pair_count"), [(0, 0, 0), (2, 2, 2), (4, 3, 4), (6, 3, 6), (99, 3, 6)]
)
def test_each_component_has_one_trivial_pair(operator, k, trivial_count, pair_count):
    values, vectors, _ = smallest_eigenpairs(build_adjacency("smaller than k"), k, operator)
    assert (values == 0).sum() == trivial_count
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(pair_count), atol=1e-12)


def test_same_seed_gives_identical_vectors(solver):
    first, second = (smallest_eigenpairs(build_adjacency("tree"), 12, "normalized").vectors for _ in range(2))
    assert np.array_equal(first, second)


def test_nonconvergence_raises_user_error(monkeypatch):
    monkeypatch.setattr(lobpcg, "MAX_ITERATIONS", 1)
    with pytest.raises(UserError, match="did not converge"):
        smallest_eigenpairs(build_adjacency("dense"), 10, "combinatorial")


def test_unknown_operator_raises_user_error():
    with pytest.raises(UserError, match="Did you mean 'normalized'"):
        smallest_eigenpairs(build_adjacency("star"), 2, "normalised")


@pytest.mark.parametrize(
    ("graph", "expects_ordering"),
    [(nx.grid_2d_graph(4, 5000), True), (nx.barabasi_albert_graph(20_000, 2, 0), False)],
)
def test_large_graph_is_ordered_only_if_slowly_mixing(graph, expects_ordering, monkeypatch):
    ordering_calls = []
    monkeypatch.setattr(shift_invert, "_is_factor_within_budget", lambda *_: ordering_calls.append(1) or True)
    smallest_eigenpairs(nx.to_scipy_sparse_array(graph, dtype=np.float32), 3, "normalized")
    assert bool(ordering_calls) == expects_ordering
