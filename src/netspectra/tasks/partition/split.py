"""The partitioning task. No data is held out, because the metrics depend only on the graph."""

from typing import Any

from netspectra.graph import Graph
from netspectra.partition.objectives import check_partition_parameters, compute_max_part_size
from netspectra.tasks.views import View


def split_partition(
    graph: Graph, seed: int, k: int, objective: str, balance: float | None
) -> tuple[View, dict[str, Any]]:
    """Create a partitioning view and the request that `score_partition` checks.

    Parameters
    ----------
    graph
        The graph to partition.
    seed
        Unused.
    k
        The number of parts.
    objective
        `ratio` or `normalized`.
    balance
        The fraction by which a part may exceed an equal share of the nodes, or None for no limit.

    Returns
    -------
    view, answers
        A view with `classes=k`; and `k`, `objective` and `limit`, the maximum part size.
    """
    check_partition_parameters(graph.node_count, k, objective, balance)
    max_part_size = compute_max_part_size(graph.node_count, k, balance)
    return View(graph, classes=k), {
        "k": k,
        "objective": objective,
        "limit": max_part_size,
        "split": 0,
        "overlap": 0,
    }
