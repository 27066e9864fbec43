"""The spectral relaxation of a partition objective, which the partition study caches."""

import numpy as np

from netspectra.graph import Graph
from netspectra.partition.objectives import OPERATOR_BY_OBJECTIVE, count_required_eigenpairs
from netspectra.spectral.laplacian import smallest_eigenpairs


def compute_arrays(graph: Graph, k: int, objective: str, device: str = "cpu") -> dict[str, np.ndarray]:
    """Compute the smallest eigenpairs of the objective's Laplacian, without requiring convergence.

    Unconverged eigenvectors are still useful to a partitioner, but `compute_lower_bound` returns None for
    them.

    Parameters
    ----------
    graph
        Graph to partition.
    k
        Number of parts.
    objective
        "ratio" or "normalized".
    device
        Device of the eigensolver.

    Returns
    -------
    arrays
        The fields of `Eigenpairs`, for at most `count_required_eigenpairs(k)` eigenpairs.
    """
    return smallest_eigenpairs(
        graph.adjacency,
        count_required_eigenpairs(k),
        OPERATOR_BY_OBJECTIVE[objective],
        device=device,
        require_convergence=False,
    )._asdict()
