"""The community detection split, in which all edges are visible."""

from typing import Any

from netspectra.features.louvain import count_communities, detect_louvain_communities
from netspectra.graph import Graph
from netspectra.tasks.views import View
from netspectra.tasks.visibility import create_visible_graph


def split_communities(graph: Graph, seed: int) -> tuple[View, dict[str, Any]]:
    """Create a community detection view and its ground truth.

    Parameters
    ----------
    graph
        The full graph.
    seed
        Louvain's seed.

    Returns
    -------
    view
        `classes` is the number of classes if the graph is single-label with at least two, and otherwise
        Louvain's number of communities.
    answers
        `louvain`, and `labels` in the first case.
    """
    answers: dict[str, Any] = {"louvain": detect_louvain_communities(graph, seed), "split": 0, "overlap": 0}
    if graph.labels is None or graph.labels.ndim == 2 or graph.class_count < 2:
        return View(create_visible_graph(graph), classes=count_communities(answers["louvain"])), answers
    return View(create_visible_graph(graph), classes=graph.class_count), answers | {"labels": graph.labels}
