"""Link prediction by proximity indices: resource allocation and personalised PageRank."""

import logging

import numba
import numpy as np
import scipy.sparse as sp

from netspectra.features.local_push import compute_pair_pagerank, compute_pair_resource_allocation
from netspectra.features.pair_sums import sum_matrix_powers
from netspectra.spectral.operators import (
    build_transition_matrix,
    invert_nonzero,
    normalise_symmetric,
)
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import predict_with_best_candidate
from netspectra.tasks.views import View

DAMPINGS = np.array([0.85, 0.1, 0.5, 0.95, 0.99])
MAX_STEPS = 20
MAX_EXACT_MULTIPLICATIONS = 5e11
"""Above this cost, PageRank is approximated by local pushes."""
TOLERANCE = 1e-4

log = logging.getLogger(__name__)


def score_resource_allocation(view: View, context: Context) -> np.ndarray:
    """Score pairs by the sum of 1 / degree over their common neighbours (Zhou, Lu and Zhang, 2009).

    Parameters
    ----------
    view
        A link prediction view. Edge weights are ignored.
    context
        Unused.

    Returns
    -------
    scores
        Shape (query_count,).
    """
    return compute_pair_resource_allocation(
        view.graph.adjacency.indptr, view.graph.adjacency.indices, view.queries
    )


def score_personalised_pagerank(view: View, context: Context) -> np.ndarray:
    """Score pairs by their entry of `sum_k (damping D^-1/2 A D^-1/2)^k`.

    Parameters
    ----------
    view
        A link prediction view, on which the damping is selected from `DAMPINGS`.
    context
        `params["steps"]` is the largest k, capped at `MAX_STEPS`.

    Returns
    -------
    scores
        Shape (query_count,).
    """
    adjacency = view.graph.adjacency
    step_count = min(context.params["steps"], MAX_STEPS)
    pairs = np.unique(np.concatenate([view.valid[0].items, view.queries]), axis=0)
    if len(np.unique(pairs[:, 0])) * adjacency.nnz * step_count <= MAX_EXACT_MULTIPLICATIONS:
        scores = compute_exact_pagerank(adjacency, pairs, step_count)
    else:
        log.info("PageRank is approximated by local pushes (edge_count=%d)", view.graph.edge_count)
        scores = np.array([compute_push_pagerank(adjacency, pairs, damping) for damping in DAMPINGS[:3]])
    key_weights = np.array([view.graph.node_count, 1])
    return predict_with_best_candidate(
        view, lambda _, items: iter(scores[:, np.searchsorted(pairs @ key_weights, items @ key_weights)])
    )


def compute_exact_pagerank(
    adjacency: sp.csr_array, pairs: np.ndarray, step_count: int = MAX_STEPS
) -> np.ndarray:
    """Compute the truncated PageRank series for pairs, by sparse matrix products.

    Parameters
    ----------
    adjacency
        The symmetric matrix A.
    pairs
        Shape (pair_count, 2).
    step_count
        The largest power in the series.

    Returns
    -------
    scores
        Shape (len(DAMPINGS), pair_count).
    """
    coefficients = np.array([DAMPINGS**step for step in range(1, step_count + 1)]).reshape(-1, len(DAMPINGS))
    return sum_matrix_powers(normalise_symmetric(adjacency), pairs, coefficients)


def compute_push_pagerank(adjacency: sp.csr_array, pairs: np.ndarray, damping: float) -> np.ndarray:
    """Approximate the PageRank series for pairs, by local pushes.

    Parameters
    ----------
    adjacency
        The symmetric matrix A.
    pairs
        Shape (pair_count, 2).
    damping
        The damping factor, in (0, 1).

    Returns
    -------
    scores
        Shape (pair_count,), on the scale of `compute_exact_pagerank`.
    """
    weighted_degrees = adjacency.sum(axis=1)
    transition_probabilities = build_transition_matrix(adjacency).data
    graph_arrays = adjacency.indptr, adjacency.indices, transition_probabilities, weighted_degrees.clip(1e-30)
    pageranks = compute_pair_pagerank(
        *graph_arrays, pairs, float(damping), TOLERANCE, numba.get_num_threads()
    )
    return np.asarray(
        pageranks
        * np.sqrt(weighted_degrees[pairs[:, 0]] * invert_nonzero(weighted_degrees)[pairs[:, 1]])
        / (1 - damping)
    )
