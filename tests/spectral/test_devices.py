"""GPU solvers match the CPU: eigenvalues within rtol=1e-4, and leading subspaces within 0.01 radians."""

import networkx as nx
import numpy as np
import pytest
import torch
from scipy.linalg import subspace_angles

from netspectra.data.generators import generate_planted_partition
from netspectra.spectral import laplacian
from netspectra.spectral.svd import compute_truncated_svd

ADJACENCY = generate_planted_partition(900, 6, degree=20).adjacency


@pytest.fixture(autouse=True)
def check_sparse_product_device(gpu, monkeypatch):
    devices, original_addmm = set(), torch.Tensor.addmm_

    def record_device(out, *factors, **kwargs):
        devices.add(out.device.type)
        return original_addmm(out, *factors, **kwargs)

    monkeypatch.setattr(torch.Tensor, "addmm_", record_device)
    yield
    assert devices == {gpu}


def test_svd_matches_cpu(gpu):
    (vectors, values), (expected_vectors, expected) = (
        compute_truncated_svd(ADJACENCY, 70, 0, device) for device in (gpu, "cpu")
    )
    np.testing.assert_allclose(values, expected, rtol=1e-4)
    assert subspace_angles(vectors[:, :6], expected_vectors[:, :6]).max() < 1e-2


@pytest.mark.parametrize("graph", [nx.star_graph(600), nx.Graph((2 * i, 2 * i + 1) for i in range(300))])
def test_svd_matches_cpu_on_low_rank_and_repeated_values(gpu, graph):
    matrix = nx.to_scipy_sparse_array(graph, dtype=np.float32)
    values, expected = (np.abs(compute_truncated_svd(matrix, 20, 0, device)[1]) for device in (gpu, "cpu"))
    np.testing.assert_allclose(values, expected, atol=1e-4 * expected[0])


@pytest.mark.parametrize("operator", laplacian.OPERATORS)
def test_eigenpairs_match_cpu(gpu, operator, monkeypatch):
    monkeypatch.setattr(laplacian, "find_fill_reducing_order", lambda _: None)
    actual, expected = (
        laplacian.smallest_eigenpairs(ADJACENCY, 12, operator, device=device) for device in (gpu, "cpu")
    )
    np.testing.assert_allclose(actual.values, expected.values, rtol=1e-4)
    assert subspace_angles(actual.vectors[:, :6], expected.vectors).max() < 1e-2
