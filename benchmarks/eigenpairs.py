"""The 64 smallest non-trivial normalised Laplacian eigenpairs of the largest component, against SciPy."""

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import laplacian

from benchmarks.graphs import DENSE_GRAPH, ROAD_GRAPH, load_graph
from benchmarks.harness import Stage
from netspectra.data.components import extract_largest_component

EIGENPAIR_COUNT = 64


def prepare_netspectra(graph, device):
    """Return the workload for netspectra's eigensolver."""
    from netspectra.spectral.laplacian import smallest_eigenpairs

    return lambda: (
        smallest_eigenpairs(
            graph.adjacency, EIGENPAIR_COUNT, "normalized", include_trivial=False, device=device
        ).vectors
    )


def prepare_shift_invert(graph, device):
    """Return the ARPACK workload, with a minimum-degree ordering: SciPy's default has far more fill-in."""
    from scipy.sparse.linalg import LinearOperator, eigsh, splu

    def run_workload():
        matrix, shift = _build_laplacian(graph), 1e-8
        shifted = (matrix + shift * sp.eye_array(graph.node_count)).tocsc()
        factor = splu(shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        solve = LinearOperator(matrix.shape, factor.solve, dtype=np.float64)
        return eigsh(matrix, EIGENPAIR_COUNT + 1, sigma=-shift, OPinv=solve, tol=1e-6, rng=0)[1][:, 1:]

    return run_workload


def prepare_lobpcg_amg(graph, device):
    """Return the LOBPCG workload, whose absolute tolerance equals netspectra's for the largest eigenvalue."""
    import pyamg
    from scipy.sparse.linalg import lobpcg

    from netspectra.spectral.laplacian import smallest_eigenpairs
    from netspectra.spectral.problem import RELATIVE_TOLERANCE

    tolerance = (
        RELATIVE_TOLERANCE
        * smallest_eigenpairs(graph.adjacency, EIGENPAIR_COUNT + 1, "normalized").values[-1]
    )

    def run_workload():
        matrix = _build_laplacian(graph)
        null_space = np.sqrt(graph.adjacency.sum(axis=1, dtype=np.float64))[:, None]
        shifted = (matrix + 1e-8 * sp.eye_array(graph.node_count)).tocsr()
        preconditioner = pyamg.smoothed_aggregation_solver(shifted, null_space).aspreconditioner()
        initial_block = np.random.default_rng(0).standard_normal((graph.node_count, EIGENPAIR_COUNT))
        return lobpcg(
            matrix, initial_block, M=preconditioner, Y=null_space, tol=tolerance, maxiter=500, largest=False
        )[1]

    return run_workload


def _build_laplacian(graph):
    return sp.csr_array(laplacian(graph.adjacency.astype(np.float64), normed=True))


def compute_metrics(graph, vectors):
    """Return the sum of the Rayleigh quotients and the largest relative residual."""
    product = _build_laplacian(graph) @ vectors
    values = np.einsum("ij,ij->j", vectors, product)
    residuals = np.linalg.norm(product - vectors * values, axis=0)
    return {"sum_of_values": values.sum(), "relative_residual": (residuals / values).max()}


def load_largest_component(name, mirror):
    """Load the largest connected component of the graph `name`."""
    return extract_largest_component(load_graph(name, mirror))


STAGE = Stage(
    {
        "netspectra": prepare_netspectra,
        "shift_invert": prepare_shift_invert,
        "lobpcg_amg": prepare_lobpcg_amg,
    },
    compute_metrics,
    (
        "power_grid",
        "as733",
        "twitch_en",
        "pubmed",
        "soc_epinions1",
        "power_law:20000:5",
        ROAD_GRAPH,
        DENSE_GRAPH,
    ),
    load_input=load_largest_component,
)
