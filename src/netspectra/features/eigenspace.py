"""The cached attribute eigenspace, shared by all strategies, ratios and seeds."""

import numpy as np

from netspectra.features.attributes import get_scaled_attributes
from netspectra.graph import Graph
from netspectra.spectral.eigenspace import Standardiser, fit_eigenspace


def compute_arrays(graph: Graph) -> dict[str, np.ndarray]:
    """Fit the eigenspace of the standardised attributes.

    Parameters
    ----------
    graph
        Graph with node attributes.

    Returns
    -------
    arrays
        Each field of `Eigenspace` in float32, under the key `eigenspace_<field>`.
    """
    attributes = get_scaled_attributes(graph)
    eigenspace = fit_eigenspace(Standardiser.fit(attributes)(attributes), graph.adjacency)
    return {f"eigenspace_{name}": array.astype(np.float32) for name, array in eigenspace._asdict().items()}
