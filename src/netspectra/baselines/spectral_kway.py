"""k-way spectral clustering: k-means on the k smallest eigenvectors (Shi and Malik, 2000)."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from netspectra.partition.objectives import Level, build_finest_level
from netspectra.partition.part_count import add_singleton_parts
from netspectra.tasks.communities.kmeans import fit_k_means
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


def partition(view: View, context: Context) -> np.ndarray:
    """Partition a graph by k-means on its k smallest eigenvectors, divided by the root of the node masses.

    Parameters
    ----------
    view
        `classes` is k.
    context
        `arrays["vectors"]` holds the eigenvectors for `params["objective"]`.

    Returns
    -------
    parts
        One index per node.
    """
    level = build_finest_level(view.graph.adjacency, context.params["objective"])
    points = context.arrays["vectors"][:, : view.classes] / np.sqrt(level.masses)[:, None]
    return partition_by_k_means(level, points, view.classes, context.seed)


def partition_by_k_means(level: Level, points: np.ndarray, k: int, seed: int) -> np.ndarray:
    """Cluster nodes into exactly k non-empty parts, even with fewer than k distinct points.

    Parameters
    ----------
    level
        The graph and its node masses.
    points
        Shape (node_count, width).
    k
        The number of parts.
    seed
        The k-means seed.

    Returns
    -------
    parts
        One index per node.
    """
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return add_singleton_parts(level, fit_k_means(points, k, seed), k)
