"""METIS (Karypis and Kumar, 1998): balanced parts with a small edge cut, for either objective."""

import numpy as np

from netspectra.partition.metis import DEFAULT_BALANCE, partition_with_metis
from netspectra.partition.objectives import build_finest_level
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


def partition(view: View, context: Context) -> np.ndarray:
    """Partition a graph with METIS.

    Parameters
    ----------
    view
        `classes` is the number of parts.
    context
        `params` holds `objective` and `balance`. A balance of None means `DEFAULT_BALANCE`.

    Returns
    -------
    parts
        One index per node.
    """
    balance = context.params["balance"]
    level = build_finest_level(view.graph.adjacency, context.params["objective"])
    seed = context.seed + 1  # C's rand() gives the same sequence for seeds 0 and 1
    return partition_with_metis(level, view.classes, seed, DEFAULT_BALANCE if balance is None else balance)
