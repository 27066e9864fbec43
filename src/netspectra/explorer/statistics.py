"""Summary statistics of a graph."""

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, connected_components

from netspectra.features.structural import count_triangles
from netspectra.graph import Graph
from netspectra.spectral.operators import invert_nonzero

STATISTICS_ENTRY_POINTS = ("netspectra.explorer.statistics:compute_statistics",)
"""Functions whose code fingerprint is part of the cache key of the statistics."""
BFS_SWEEP_COUNT = 4


def compute_statistics(graph: Graph) -> dict[str, str]:
    """Compute size, degree, clustering and connectivity statistics.

    Parameters
    ----------
    graph
        Its edge weights are ignored.

    Returns
    -------
    dict
        Formatted values by label. The diameter is a lower bound for the largest component.
    """
    node_count, edge_count, degrees = graph.node_count, graph.edge_count, graph.degrees.astype(np.float64)
    component_count, components = connected_components(graph.adjacency, directed=False)
    triangle_counts = count_triangles(graph.adjacency.astype(np.float64))
    clustering = 2 * triangle_counts * invert_nonzero(degrees * (degrees - 1))
    hub = int(np.where(components == np.bincount(components).argmax(), degrees, -1).argmax())
    return {
        "Nodes": f"{node_count:,}",
        "Edges": f"{edge_count:,}",
        "Density": f"{2 * edge_count / max(node_count * (node_count - 1), 1):.2g}",
        "Mean degree": f"{degrees.mean():.1f}",
        "Median degree": f"{np.median(degrees):g}",
        "Largest degree": f"{degrees.max():,.0f}",
        "Mean clustering": f"{clustering.mean():.3f}",
        "Components": f"{component_count:,}",
        "Diameter, at least": str(_estimate_diameter(graph, hub)),
    }


def _estimate_diameter(graph: Graph, start: int) -> int:
    """Bound the diameter of `start`'s component from below; each BFS starts at the previous farthest node."""
    max_eccentricity = 0
    for _ in range(BFS_SWEEP_COUNT):
        bfs_order, predecessors = breadth_first_order(graph.adjacency, start)
        start = node = bfs_order[-1]
        eccentricity = 0
        while (node := predecessors[node]) >= 0:
            eccentricity += 1
        max_eccentricity = max(max_eccentricity, eccentricity)
    return max_eccentricity
