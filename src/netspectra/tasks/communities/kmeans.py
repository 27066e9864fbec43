"""Community detection by k-means on an embedding."""

import numpy as np
from sklearn.cluster import KMeans

from netspectra.features.louvain import count_communities, detect_louvain_communities
from netspectra.spectral.operators import normalise_rows_l2
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

RESTART_COUNT = 10
MIN_SAMPLE_SIZE, SAMPLES_PER_COMMUNITY = 20_000, 50
REFINEMENT_ITERATIONS = 10
CENTROID_BUDGET = 1000
"""Limits k x restarts on a sample. With large k, initialisation noise averages out within one restart."""


def communities(view: View, context: Context) -> np.ndarray:
    """Cluster the L2-normalised rows of an embedding, whose norms mostly reflect degree.

    On a large graph the restarts run on a sample, and the best centroids are refined on all nodes.

    Parameters
    ----------
    view
        See `choose_community_count`.
    context
        `arrays["embedding"]` has shape (node_count, width).

    Returns
    -------
    communities
        One index per node.
    """
    points = normalise_rows_l2(context.arrays["embedding"])
    k = choose_community_count(view, context.seed)
    seed = context.seed
    if len(points) <= 2 * (sample_size := max(MIN_SAMPLE_SIZE, SAMPLES_PER_COMMUNITY * k)):
        return fit_k_means(points, k, seed)
    # k-means++ would convert a float32 sample again for every centroid.
    sample = np.random.default_rng(seed).choice(points, sample_size, replace=False).astype(np.float64)
    restart_count = min(RESTART_COUNT, 1 + CENTROID_BUDGET // k)
    centroids = (
        KMeans(k, n_init=restart_count, random_state=seed).fit(sample).cluster_centers_.astype(points.dtype)
    )
    return np.asarray(
        KMeans(k, init=centroids, max_iter=REFINEMENT_ITERATIONS, copy_x=False).fit_predict(points)
    )


def choose_community_count(view: View, seed: int) -> int:
    """Return `view.classes`, or if it is 0, the number of communities that Louvain finds with `seed`."""
    return view.classes or count_communities(detect_louvain_communities(view.graph, seed))


def fit_k_means(points: np.ndarray, k: int, seed: int, restart_count: int = RESTART_COUNT) -> np.ndarray:
    """Cluster points with k-means.

    Parameters
    ----------
    points
        Shape (point_count, width).
    k
        The number of clusters.
    seed
        The initialisation's seed.
    restart_count
        The number of initialisations. The one with the lowest inertia is kept.

    Returns
    -------
    clusters
        One index per point.
    """
    return np.asarray(KMeans(k, n_init=restart_count, random_state=seed).fit_predict(points))
