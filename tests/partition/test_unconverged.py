"""A fan graph has thousands of nearly equal eigenvalues, on which the eigensolver does not converge."""

import networkx as nx
import pytest

import netspectra
from netspectra.errors import UserError
from netspectra.spectral.laplacian import smallest_eigenpairs


def make_fan_graph(node_count):
    return nx.compose(nx.star_graph(node_count - 1), nx.path_graph(node_count))


@pytest.fixture
def low_iteration_limits(monkeypatch):
    monkeypatch.setattr("netspectra.spectral.lobpcg.MAX_ITERATIONS", 3)
    monkeypatch.setattr("netspectra.spectral.shift_invert.MAX_RESTARTS", 1)


@pytest.mark.parametrize("method", ["cut_search", "metis", "spectral_kway", "fiedler_kmeans"])
def test_unconverged_partition_has_no_bound(low_iteration_limits, method):
    result = netspectra.partition(make_fan_graph(600), 8, method=method).attrs
    assert len(result["sizes"]) == 8 and result["bound"] is None and result["gap"] is None


@pytest.mark.slow
def test_large_fan_graph_is_partitioned_without_bound():
    result = netspectra.partition(make_fan_graph(10_000), 8).attrs
    assert len(result["sizes"]) == 8 and result["bound"] is None and result["ratio_cut"] < 8.1


def test_error_omits_weights_for_unweighted_graph(low_iteration_limits):
    with pytest.raises(UserError, match="did not converge") as error_info:
        smallest_eigenpairs(nx.to_scipy_sparse_array(make_fan_graph(600)), 8, "combinatorial")
    assert "weight" not in str(error_info.value)
