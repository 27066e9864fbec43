"""Link prediction by the Katz index."""

import logging

import numpy as np

from netspectra.baselines.parameters import get_integer, get_number
from netspectra.features.pair_sums import sum_matrix_powers, sum_short_walks
from netspectra.spectral.svd import compute_truncated_svd
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

MAX_MULTIPLICATIONS = 6e10
"""The budget for the products from every source node. It limits the length of the walks."""
LOCAL_LENGTH = 3
"""Walks of up to this length are summed around each pair, without those products."""

log = logging.getLogger(__name__)


def score_katz(view: View, context: Context) -> np.ndarray:
    """Score pairs by their entry of `sum_k (damping A / spectral_radius)^k` (Katz, 1953).

    Parameters
    ----------
    view
        A link prediction view.
    context
        `params` holds `damping`, and `steps`, the largest k. On a large graph, `steps` is reduced to fit
        `MAX_MULTIPLICATIONS`, but not below `LOCAL_LENGTH`.

    Returns
    -------
    scores
        Shape (query_count,).
    """
    graph = view.graph
    damping, step_count = get_number(context, "damping", 1e-6, 1), get_integer(context, "steps", 2)
    if not graph.edge_count:
        return np.zeros(len(view.queries))
    # The cost is that of all sources, so that a pair's score does not depend on the other queries.
    step_cost = graph.node_count * (graph.adjacency.nnz + graph.node_count)
    if step_count > (max_step_count := max(int(MAX_MULTIPLICATIONS // step_cost), LOCAL_LENGTH)):
        log.warning("katz reduces steps from %d to %d on a graph of this size", step_count, max_step_count)
        step_count = max_step_count
    operator = graph.adjacency / abs(compute_truncated_svd(graph.adjacency, 1)[1][0])
    coefficients = damping ** np.arange(1, step_count + 1)
    if step_count <= LOCAL_LENGTH:
        return coefficients @ sum_short_walks(operator, view.queries, np.ones(graph.node_count), step_count)
    return sum_matrix_powers(operator, view.queries, coefficients[:, None]).ravel()
