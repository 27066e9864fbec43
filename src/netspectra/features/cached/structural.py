"""The cached structural node features."""

import numpy as np

from netspectra.features.structural import compute_structural_features
from netspectra.graph import Graph


def compute_arrays(graph: Graph) -> dict[str, np.ndarray]:
    """Return the structural features of `graph`, shape (node_count, 6), under the key `structural`."""
    return {"structural": compute_structural_features(graph)}
