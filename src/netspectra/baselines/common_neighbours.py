"""Link prediction by common neighbours: their count, and the Adamic-Adar index."""

import numpy as np

from netspectra.baselines.parameters import get_number
from netspectra.features.pair_sums import sum_short_walks
from netspectra.spectral.operators import invert_nonzero
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


def score_common_neighbours(view: View, context: Context) -> np.ndarray:
    """Score pairs by the number of their common neighbours (Newman, 2001).

    Parameters
    ----------
    view
        A link prediction view.
    context
        A common neighbour counts as the product of its two edge weights, raised to
        `params["weight_exponent"]`. With 0, weights are ignored.

    Returns
    -------
    scores
        Shape (query_count,).
    """
    return _sum_common_neighbours(view, context, np.ones(view.graph.node_count))


def score_adamic_adar(view: View, context: Context) -> np.ndarray:
    """Score pairs by the sum of 1 / log(degree) over their common neighbours (Adamic and Adar, 2003).

    Parameters
    ----------
    view, context
        See `score_common_neighbours`.

    Returns
    -------
    scores
        Shape (query_count,).
    """
    return _sum_common_neighbours(view, context, invert_nonzero(np.log(view.graph.degrees.clip(1))))


def _sum_common_neighbours(view: View, context: Context, node_weights: np.ndarray) -> np.ndarray:
    adjacency = view.graph.adjacency.astype(np.float64)
    adjacency.data **= get_number(context, "weight_exponent", -2, 2)
    return np.asarray(sum_short_walks(adjacency, view.queries, node_weights, max_length=2)[1])
