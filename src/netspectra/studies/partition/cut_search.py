"""The default partitioner: candidates from sweeps, bridges and flows, then selection and refinement."""

import numpy as np

from netspectra.partition.search import search_partition
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


def partition(view: View, context: Context) -> np.ndarray:
    """Partition a graph with `search_partition`.

    Parameters
    ----------
    view
        `classes` is the number of parts.
    context
        `params` holds `objective` and `balance`. `arrays` may hold the objective's eigenvectors, as
        `vectors`.

    Returns
    -------
    parts
        One index per node.
    """
    objective, balance = context.params["objective"], context.params["balance"]
    vectors = context.arrays.get("vectors")
    return search_partition(view.graph.adjacency, view.classes, objective, balance, vectors, context.seed)
