"""Correct and Smooth (Huang et al., 2021): a linear classifier, then two diffusions along the edges."""

from collections.abc import Iterator

import numpy as np

from netspectra.baselines.node_inputs import check_range, compute_node_inputs
from netspectra.models.logistic import fit_logistic_path
from netspectra.spectral.operators import normalise_symmetric
from netspectra.spectral.product import TiledMatrix
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import predict_with_best_candidate
from netspectra.tasks.views import Examples, View

MAX_ERROR_SCALE = 1000
"""A diffused error that needs a larger factor is too far from any label, and stays unscaled."""


def classify(view: View, context: Context) -> np.ndarray:
    """Classify nodes by logistic regression on `compute_node_inputs`, then correct and smooth the result.

    Parameters
    ----------
    view
        A node classification view, which selects whether each of the two stages is applied: both assume
        homophily. Only the training labels are diffused.
    context
        `params` holds the regression's L2 `penalty`, the dampings `correction` and `smoothing`, and the
        `steps` of each diffusion. See also `compute_node_inputs`.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    params = context.params
    check_range(params, "penalty", 0)
    check_range(params, "correction", 0, 1)
    check_range(params, "smoothing", 0, 1)
    check_range(params, "steps", 1, is_integer=True)
    features = np.hstack([_standardise(block) for block in compute_node_inputs(view.graph, context)])
    operator = TiledMatrix(normalise_symmetric(view.graph.adjacency))

    def generate_candidates(train: Examples, nodes: np.ndarray) -> Iterator[np.ndarray]:
        (classifier,) = fit_logistic_path(
            features[train.items], train.targets, view.classes, [params["penalty"]]
        )
        base = classifier.predict_probabilities(features).astype(np.float32)
        indicators = train.targets if view.multilabel else train.targets[:, None] == np.arange(view.classes)
        labels = Examples(train.items, indicators.astype(np.float32))
        corrected = correct_errors(operator, base, labels, params["correction"], params["steps"]).clip(0, 1)
        for scores in corrected, base:
            smoothed = smooth_scores(operator, scores, labels, params["smoothing"], params["steps"])
            for rows in smoothed[nodes], scores[nodes]:
                yield rows if view.multilabel else rows / rows.sum(axis=1, keepdims=True)

    return predict_with_best_candidate(view, generate_candidates)


def correct_errors(
    operator: TiledMatrix, scores: np.ndarray, labels: Examples, damping: float, step_count: int
) -> np.ndarray:
    """Diffuse the training errors, and add them with each row scaled to their mean L1 norm ("autoscale").

    Parameters
    ----------
    operator
        `S = D^-1/2 A D^-1/2`.
    scores
        Shape (node_count, classes).
    labels
        The training nodes, with targets of shape (examples, classes).
    damping, step_count
        Each step of the diffusion of X is `Z = damping S Z + (1 - damping) X`.

    Returns
    -------
    corrected
        Shaped like `scores`. Values may lie outside [0, 1].
    """
    errors = np.zeros_like(scores)
    errors[labels.items] = labels.targets - scores[labels.items]
    mean_norm = np.abs(errors[labels.items]).sum(axis=1).mean()
    errors = _diffuse(operator, errors, damping, step_count)
    norms = np.abs(errors).sum(axis=1, keepdims=True)
    errors *= np.divide(mean_norm, norms, out=np.ones_like(norms), where=MAX_ERROR_SCALE * norms > mean_norm)
    return np.asarray(scores + errors)


def smooth_scores(
    operator: TiledMatrix, scores: np.ndarray, labels: Examples, damping: float, step_count: int
) -> np.ndarray:
    """Replace the training nodes' scores by their labels, and diffuse the result.

    Parameters
    ----------
    operator, scores, labels, damping, step_count
        See `correct_errors`.

    Returns
    -------
    smoothed
        Shaped like `scores`. Each row is divided by the diffusion of a column of ones, so that it is a
        weighted mean, and a label's ranking of the nodes does not follow their degrees.
    """
    seeds = np.column_stack([scores, np.ones(len(scores), scores.dtype)])
    seeds[labels.items, :-1] = labels.targets
    mass = _diffuse(operator, seeds, damping, step_count)
    return np.asarray(mass[:, :-1] / mass[:, -1:])


def _diffuse(operator: TiledMatrix, seeds: np.ndarray, damping: float, step_count: int) -> np.ndarray:
    mass, restart = seeds, (1 - damping) * seeds
    for _ in range(step_count):
        mass = operator @ mass
        mass *= damping
        mass += restart
    return mass


def _standardise(block: np.ndarray) -> np.ndarray:
    """Centre `block`, and scale its mean row norm to 1, so that `penalty` is independent of its units."""
    centred = block - block.mean(axis=0)
    return np.asarray(centred / (np.linalg.norm(centred, axis=1).mean() or 1))
