"""The cached truncated SVD of the adjacency matrix."""

import numpy as np

from netspectra.graph import Graph
from netspectra.spectral.svd import compute_truncated_svd

RANK = 256


def compute_arrays(graph: Graph, device: str = "cpu") -> dict[str, np.ndarray]:
    """Compute the leading singular vectors and values of the adjacency matrix.

    Parameters
    ----------
    graph
        The visible graph.
    device
        Device of the solver.

    Returns
    -------
    arrays
        `singular_vectors`, shape (node_count, RANK), and `singular_values`, shape (RANK,). Both are
        zero-padded if node_count < RANK.
    """
    vectors, values = compute_truncated_svd(graph.adjacency, RANK, device=device)
    padding = (0, RANK - len(values))
    return {
        "singular_vectors": np.pad(vectors, ((0, 0), padding)) if any(padding) else vectors,
        "singular_values": np.pad(np.abs(values), padding).astype(np.float32),
    }
