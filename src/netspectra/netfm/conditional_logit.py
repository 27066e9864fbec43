"""Newton's method for a conditional logit model, whose weights are shared by all classes.

It stacks the node experts and corrects the link model. scikit-learn has no shared weights, prior mean or sign
constraint.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

NEWTON_STEPS = 8


@dataclass(frozen=True, eq=False)
class ConditionalLogitFit:
    """Fitted weights, with the local quadratic model of the cross-entropy."""

    weights: np.ndarray
    gradient: np.ndarray
    """Gradient of the cross-entropy at `weights`, shape (regressors,)."""
    hessian: np.ndarray
    """Hessian of the cross-entropy at `weights`, shape (regressors, regressors)."""


def softmax(logits: np.ndarray) -> np.ndarray:
    """Compute the softmax over the last axis.

    Parameters
    ----------
    logits
        Values more than 50 below their row's maximum are clipped.

    Returns
    -------
    probabilities
        Same shape as `logits`.
    """
    exponentials = np.exp((logits - logits.max(axis=-1, keepdims=True)).clip(-50))
    return exponentials / (exponentials @ np.ones(logits.shape[-1], exponentials.dtype))[..., None]


def fit_conditional_logit(
    scores: np.ndarray,
    labels: np.ndarray,
    prior: np.ndarray,
    precision: float,
    tolerance: float,
    non_negative: bool = False,
) -> ConditionalLogitFit:
    """Minimise the summed cross-entropy of `softmax(weights @ scores)` under a Gaussian prior.

    Parameters
    ----------
    scores
        Float32, shape (regressors, examples, classes).
    labels
        Class of each example.
    prior
        Prior mean and initial value of the weights, float32 of shape (regressors,).
    precision
        Inverse variance of the prior.
    tolerance
        The iteration stops when a step would change no weight by this much.
    non_negative
        Whether to constrain `weights >= 0`.

    Returns
    -------
    fit
        Result of at most `NEWTON_STEPS` iterations.
    """
    rows = np.arange(len(labels))

    def evaluate_weights(weights: np.ndarray) -> tuple[np.ndarray, float]:
        probabilities = softmax(np.tensordot(weights, scores, 1))
        penalty = precision / 2 * ((weights - prior) ** 2).sum()
        return probabilities, penalty - np.log(probabilities[rows, labels]).sum()

    weights, (probabilities, loss) = prior, evaluate_weights(prior)
    for remaining in reversed(range(NEWTON_STEPS)):
        centred = scores - np.einsum("enc,nc->en", scores, probabilities)[..., None]
        gradient = -centred[:, rows, labels].sum(axis=1)
        weighted = (centred * np.sqrt(probabilities)).reshape(len(scores), -1)
        hessian = weighted @ weighted.T
        damping = precision + 1e-6 * hessian.trace()
        factor = np.linalg.cholesky(hessian + damping * np.eye(len(scores)))
        whitened_gradient = solve_triangular(factor, gradient + precision * (weights - prior), lower=True)
        if non_negative:
            from scipy.optimize import nnls  # slow to import

            step = nnls(factor.T, factor.T @ weights - whitened_gradient)[0] - weights
        else:
            step = -solve_triangular(factor.T, whitened_gradient)
        step = step.astype(np.float32)
        if not remaining or np.abs(step).max() < tolerance:
            break
        while (trial := evaluate_weights(weights + step))[1] > loss and np.abs(step).max() > 1e-3:
            step /= 2
        weights, (probabilities, loss) = weights + step, trial
    return ConditionalLogitFit(weights, gradient, hessian)
