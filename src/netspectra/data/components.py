"""Connected components."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from netspectra.graph import Graph


def extract_largest_component(graph: Graph) -> Graph:
    """Return the subgraph of `graph` induced on the connected component with the most nodes."""
    _, components = connected_components(graph.adjacency, directed=False)
    return graph.subgraph(np.flatnonzero(components == np.bincount(components).argmax()))
