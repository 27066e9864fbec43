"""The cached eigenpairs of the normalised Laplacian."""

import numpy as np

from netspectra.graph import Graph
from netspectra.spectral.laplacian import smallest_eigenpairs

EIGENPAIR_COUNT = 64


def compute_arrays(graph: Graph, device: str = "cpu") -> dict[str, np.ndarray]:
    """Compute the `EIGENPAIR_COUNT` smallest non-trivial eigenpairs of the normalised Laplacian.

    Parameters
    ----------
    graph
        The visible graph.
    device
        Device of the eigensolver.

    Returns
    -------
    arrays
        The fields of `Eigenpairs`: `values`, `vectors` and `residuals`.
    """
    return smallest_eigenpairs(
        graph.adjacency, EIGENPAIR_COUNT, "normalized", include_trivial=False, device=device
    )._asdict()
