"""Metrics for graph partitioning."""

from collections.abc import Mapping

import numpy as np

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.partition.summary import summarise_partition
from netspectra.spectral.laplacian import Eigenpairs


def score_partition(
    parts: np.ndarray, answers: Mapping[str, np.ndarray], graph: Graph, eigenpairs: Mapping[str, np.ndarray]
) -> dict[str, float]:
    """Compute a partition's cuts, lower bound and part sizes.

    Parameters
    ----------
    parts
        One part index per node.
    answers
        The request from `split_partition`.
    graph
        The partitioned graph.
    eigenpairs
        The fields of the objective's `Eigenpairs`, for the lower bound.

    Returns
    -------
    metrics
        Values by name, with the objective first. Undefined ones are omitted.

    Raises
    ------
    UserError
        If a part exceeds the balance limit.
    """
    objective = str(answers["objective"])
    summary = summarise_partition(
        graph, parts.astype(int), int(answers["k"]), objective, Eigenpairs(**eigenpairs)
    )
    if summary.sizes[0] > answers["limit"]:
        raise UserError(
            f"The largest part has {summary.sizes[0]} nodes; balance allows at most {answers['limit']}."
        )
    cuts = {"ratio_cut": summary.ratio_cut, "normalized_cut": summary.normalized_cut}
    scores = {
        f"{objective}_cut": cuts[f"{objective}_cut"],
        **cuts,
        "lower_bound": summary.bound,
        "gap": summary.gap,
        "smallest_part": summary.sizes[-1],
        "median_part": np.median(summary.sizes),
        "largest_part": summary.sizes[0],
    }
    return {name: float(value) for name, value in scores.items() if value is not None}
