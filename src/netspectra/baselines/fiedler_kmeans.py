"""k-means on the Fiedler vector of D - A, as in github.com/NetoPedro/Spectral-Graph-Partitions."""

import numpy as np

from netspectra.baselines.spectral_kway import partition_by_k_means
from netspectra.partition.objectives import build_finest_level
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


def partition(view: View, context: Context) -> np.ndarray:
    """Partition a graph by k-means on its Fiedler vector.

    Parameters
    ----------
    view
        `classes` is the number of parts.
    context
        `arrays["vectors"]` holds eigenvectors of the combinatorial Laplacian, for either objective.

    Returns
    -------
    parts
        One index per node.
    """
    fiedler_vector = context.arrays["vectors"][:, :2][:, -1:]
    return partition_by_k_means(
        build_finest_level(view.graph.adjacency, "ratio"), fiedler_vector, view.classes, context.seed
    )
