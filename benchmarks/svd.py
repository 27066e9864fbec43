"""The adjacency's 256 leading singular vectors, against SciPy's ARPACK and scikit-learn's randomised SVD."""

import numpy as np

from benchmarks.graphs import DENSE_GRAPH, POWER_LAW_GRAPH, ROAD_GRAPH
from benchmarks.harness import Stage

RANK = 256


def prepare_netspectra(graph, device):
    """Return the workload for `compute_truncated_svd`."""
    from netspectra.spectral.svd import compute_truncated_svd

    return lambda: compute_truncated_svd(graph.adjacency, RANK, device=device)[0]


def prepare_eigsh(graph, device):
    """Return the ARPACK workload, in float32 and with netspectra's 0.5% tolerance for a fair comparison."""
    from scipy.sparse.linalg import eigsh

    return lambda: eigsh(graph.adjacency, RANK, tol=0.005, rng=0)[1]


def prepare_randomized(graph, device):
    """Return the workload for scikit-learn's randomised SVD."""
    from sklearn.utils.extmath import randomized_svd

    return lambda: randomized_svd(graph.adjacency, RANK, random_state=0)[0]


def compute_metrics(graph, vectors):
    """Return the singular values attained by `vectors`. They are lower bounds, so higher is better."""
    product = graph.adjacency @ vectors
    values = np.sqrt(np.linalg.eigvalsh((product.T @ product).astype(np.float64)).clip(0))
    orthogonality_error = np.abs(vectors.T @ vectors - np.eye(RANK)).max()
    return {"last_value": values[0], "mean_value": values.mean(), "orthogonality": orthogonality_error}


STAGE = Stage(
    {"netspectra": prepare_netspectra, "eigsh": prepare_eigsh, "randomized": prepare_randomized},
    compute_metrics,
    ("pubmed", "com_dblp", POWER_LAW_GRAPH, ROAD_GRAPH, DENSE_GRAPH),
    warm_up_graphs=("power_law:1500:3",),
)
