"""L2-regularised logistic regression: multinomial, or for many binary labels in one solve.

`python -m benchmarks logistic` compares it with scikit-learn, which fits each label separately.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

MAX_LBFGS_ITERATIONS = 150
MINI_BATCH_MIN_ENTRIES = 2**23
"""From this many rows x classes, mini-batch Adam replaces L-BFGS, as it needs fewer passes over the data."""
BATCH_SIZE, BATCH_COUNT = 1024, 500
LEARNING_RATE = 0.03


class LinearClassifier(NamedTuple):
    """A fitted logistic regression.

    Attributes
    ----------
    weights, bias
        Shapes (width, class_count) and (class_count,).
    is_multinomial
        True for a softmax over the classes, false for a sigmoid per label.
    """

    weights: np.ndarray
    bias: np.ndarray
    is_multinomial: bool

    def predict_probabilities(self, features: np.ndarray) -> np.ndarray:
        """Map `features` of shape (rows, width) to float64 probabilities of shape (rows, class_count)."""
        probabilities = np.empty((len(features), len(self.bias)))
        for start in range(0, len(features), 16 * BATCH_SIZE):
            rows = slice(start, start + 16 * BATCH_SIZE)
            probabilities[rows] = _convert_to_probabilities(
                (features[rows] @ self.weights + self.bias).astype(np.float64), self.is_multinomial
            )
        return probabilities


def fit_logistic_path(
    features: np.ndarray, targets: np.ndarray, class_count: int, penalties: Iterable[float]
) -> Iterator[LinearClassifier]:
    """Fit a regularisation path, warm-starting each fit from the previous one.

    Each fit minimises `sum(log loss) + penalty |W|^2 / 2`.

    Parameters
    ----------
    features
        Shape (rows, width), float32.
    targets
        Class indices of shape (rows,), or binary indicators of shape (rows, labels).
    class_count
        The number of classes. It is ignored for binary indicators.
    penalties
        The regularisation strengths.

    Yields
    ------
    classifier
        One per penalty, in order.
    """
    is_multinomial = targets.ndim == 1
    indicators = np.arange(class_count) == targets[:, None] if is_multinomial else targets
    solver = _solve_lbfgs if indicators.size < MINI_BATCH_MIN_ENTRIES else _solve_adam
    return solver(features, indicators, is_multinomial, penalties)


def _solve_lbfgs(
    features: np.ndarray, indicators: np.ndarray, is_multinomial: bool, penalties: Iterable[float]
) -> Iterator[LinearClassifier]:
    indicators, (row_count, width) = indicators.astype(np.float32), features.shape

    def unpack_coefficients(flat_coefficients: np.ndarray) -> LinearClassifier:
        coefficients = flat_coefficients.reshape(width + 1, -1).astype(np.float32)
        return LinearClassifier(coefficients[:-1], coefficients[-1], is_multinomial)

    def compute_loss_and_gradient(flat_coefficients: np.ndarray, penalty: float) -> tuple[float, np.ndarray]:
        weights, bias, _ = unpack_coefficients(flat_coefficients)
        logits = features @ weights + bias
        if is_multinomial:
            log_probabilities = log_softmax(logits, axis=1)
            losses, errors = -log_probabilities * indicators, np.exp(log_probabilities) - indicators
        else:
            losses = logits.clip(0) + np.log1p(np.exp(-np.abs(logits))) - logits * indicators
            errors = expit(logits) - indicators
        loss = losses.sum(dtype=np.float64) + penalty * np.square(weights).sum(dtype=np.float64) / 2
        gradient = np.vstack([features.T @ errors + penalty * weights, errors.sum(axis=0)])
        return loss / row_count, gradient.ravel().astype(np.float64) / row_count

    flat_coefficients = np.zeros((width + 1) * indicators.shape[1])
    options = {"maxiter": MAX_LBFGS_ITERATIONS, "ftol": 1e-6, "maxcor": 5}
    for penalty in penalties:
        flat_coefficients = minimize(
            compute_loss_and_gradient, flat_coefficients, (penalty,), "L-BFGS-B", jac=True, options=options
        ).x
        yield unpack_coefficients(flat_coefficients)


def _solve_adam(
    features: np.ndarray, indicators: np.ndarray, is_multinomial: bool, penalties: Iterable[float]
) -> Iterator[LinearClassifier]:
    """Run Adam with a linearly decaying learning rate on whitened features, for a well-conditioned loss."""
    row_count, rng = len(features), np.random.default_rng(0)
    variances, eigenvectors = np.linalg.eigh((features.T @ features).astype(np.float64) / row_count)
    inverse_scales = (variances.clip(0) + 1e-4 * variances.mean() + 1e-30) ** -0.5
    whitening = (eigenvectors * inverse_scales).astype(np.float32)
    penalty_scales = np.append(inverse_scales**2 / row_count, 0)[:, None]
    whitened = np.column_stack([features @ whitening, np.ones(row_count, np.float32)])
    coefficients = np.zeros((whitened.shape[1], indicators.shape[1]), np.float32)
    class_prior = (indicators.sum(axis=0) + 1) / (row_count + 2)
    coefficients[-1] = np.log(class_prior if is_multinomial else class_prior / (1 - class_prior))
    for penalty in penalties:
        decay = (penalty * penalty_scales).astype(np.float32)
        first_moment, second_moment = np.zeros((2, *coefficients.shape), np.float32)
        for step in range(1, BATCH_COUNT + 1):
            batch_rows = rng.integers(row_count, size=BATCH_SIZE)
            batch = whitened[batch_rows]
            errors = _convert_to_probabilities(batch @ coefficients, is_multinomial) - indicators[batch_rows]
            gradient = batch.T @ errors / BATCH_SIZE + decay * coefficients
            first_moment += 0.1 * (gradient - first_moment)
            second_moment += max(1 / step, 0.01) * (gradient**2 - second_moment)
            coefficients -= (
                LEARNING_RATE * (1 - step / BATCH_COUNT) * first_moment / (np.sqrt(second_moment) + 1e-8)
            )
        yield LinearClassifier(whitening @ coefficients[:-1], coefficients[-1].copy(), is_multinomial)


def _convert_to_probabilities(logits: np.ndarray, is_multinomial: bool) -> np.ndarray:
    return np.asarray(softmax(logits, axis=1) if is_multinomial else expit(logits))
