"""Leiden communities (Traag, Waltman and van Eck, 2019), by modularity."""

import numpy as np

from netspectra.features.louvain import build_seeded_igraph, count_communities
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

SEARCH_STEPS = 10


def communities(view: View, context: Context) -> np.ndarray:
    """Detect communities with the Leiden algorithm.

    Parameters
    ----------
    view
        `classes` is the target number of communities, or 0.
    context
        If `params["match_k"]` is true, the resolution is bisected to reach that target.

    Returns
    -------
    communities
        One index per node.
    """
    graph = build_seeded_igraph(view.graph, context.seed)

    def run_leiden(log_resolution: float) -> np.ndarray:
        return np.array(graph.community_leiden("modularity", "weight", 2**log_resolution).membership)

    # Small components are communities at any resolution, so they do not count towards k.
    components = np.array(graph.connected_components().membership)
    in_large_component = (
        np.bincount(components)[components] * 4 * view.classes >= np.bincount(components).max()
    )

    def count_excess_communities(membership: np.ndarray) -> int:
        return count_communities(membership[in_large_component]) - view.classes if view.classes else 0

    candidates = [run_leiden(0)]
    if context.params["match_k"] and view.classes:
        log_resolution = 0.0
        for step in range(SEARCH_STEPS):
            if not count_excess_communities(candidates[-1]):
                break
            log_resolution -= np.sign(count_excess_communities(candidates[-1])) * 3 / 2**step
            candidates.append(run_leiden(log_resolution))
    return min(candidates, key=lambda membership: abs(count_excess_communities(membership)))
