import networkx as nx
import numpy as np
import pytest

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.partition.summary import compute_lower_bound, summarise_partition
from netspectra.spectral.laplacian import smallest_eigenpairs

KARATE = Graph.from_edges(list(nx.karate_club_graph().edges), 34)


def test_objectives_of_weighted_path_with_isolated_node():
    graph = Graph.from_edges([[0, 1], [1, 2], [2, 3]], 5, np.array([1, 2, 4]))
    summary = summarise_partition(graph, np.array([0, 0, 1, 1, 2]), 3, "ratio", None)
    assert summary.ratio_cut == pytest.approx(2 / 2 + 2 / 2)
    assert summary.normalized_cut == pytest.approx(2 / 4 + 2 / 10)
    assert (summary.edge_cut, summary.sizes, summary.bound, summary.gap) == (2, [2, 2, 1], None, None)


@pytest.mark.parametrize("parts", [[0, 0, 2, 2], [0, 1, 1, 1], [0, 1, 2], [-1, 0, 1, 2]])
def test_invalid_parts_raise_user_error(parts):
    with pytest.raises(UserError, match="3 non-empty parts"):
        summarise_partition(Graph.from_edges([[0, 1]], 4), np.array(parts), 3, "ratio", None)


def test_bound_is_tight_on_clique():
    graph = Graph.from_edges(list(nx.complete_graph(9).edges), 9)
    summary = summarise_partition(
        graph, np.arange(9) % 3, 3, "ratio", smallest_eigenpairs(graph.adjacency, 3, "combinatorial")
    )
    assert 0 <= summary.gap < 1e-9


def test_bound_subtracts_eigenvalue_error():
    eigenpairs = smallest_eigenpairs(KARATE.adjacency, 4, "combinatorial")
    bound = compute_lower_bound(KARATE, 4, "ratio", eigenpairs._replace(values=eigenpairs.values * 1.0005))
    assert 0.999 * eigenpairs.values.sum() < bound <= eigenpairs.values.sum()


def test_bound_is_none_for_invalid_eigenpairs():
    eigenpairs = smallest_eigenpairs(KARATE.adjacency, 4, "combinatorial")
    repeated_indices = [0, 3, 3, 3]
    for invalid in (
        eigenpairs._replace(values=eigenpairs.values * 1.01),
        eigenpairs._replace(
            values=eigenpairs.values[repeated_indices], vectors=eigenpairs.vectors[:, repeated_indices]
        ),
        smallest_eigenpairs(KARATE.adjacency, 3, "combinatorial"),
        smallest_eigenpairs(KARATE.adjacency, 4, "normalized"),
        smallest_eigenpairs(KARATE.adjacency, 4, "combinatorial", include_trivial=False),
    ):
        assert compute_lower_bound(KARATE, 4, "ratio", invalid) is None
