"""Experts with closed-form fits, which give leave-one-out scores without refitting."""

import numpy as np
from scipy.special import ndtri

from netspectra.netfm.nodes.features.projections import compute_squared_norms
from netspectra.netfm.nodes.in_context.expert_scores import ExpertScores, LazyMatrix, SupportSet


def fit_ridge(vectors: np.ndarray | LazyMatrix, support: SupportSet) -> ExpertScores:
    """Fit a ridge regression with penalty 1 to the centred one-hot targets.

    Parameters
    ----------
    vectors
        Node representation, shape (nodes, dimensions).
    support
        Labelled nodes and their validation split.

    Returns
    -------
    scores
        Predicted targets.
    """
    return ExpertScores(
        vectors, *_solve_ridge(vectors, support, support.targets - support.targets.mean(axis=0), 1.0)
    )


def fit_ordinal(vectors: np.ndarray, support: SupportSet) -> ExpertScores:
    """Fit one regression for classes that are intervals of a latent variable.

    Classes are ordered by their mean in the first column of `vectors`. They share one weight vector, so this
    expert needs the fewest labels.

    Parameters
    ----------
    vectors
        Node representation, shape (nodes, dimensions).
    support
        Labelled nodes and their validation split.

    Returns
    -------
    scores
        Negative squared distance to each class's normal quantile, up to a constant per node.
    """
    counts = support.targets.sum(axis=0)
    means = vectors[support.nodes, 0] @ support.targets / counts
    cumulative_counts = (1 + np.sign(means[:, None] - means)) / 2 @ counts
    quantiles = ndtri(cumulative_counts / counts.sum())
    weights, validation_predictions = _solve_ridge(
        vectors, support, support.targets @ quantiles[:, None], 3.0
    )
    predictions = vectors @ weights
    score_weights = np.vstack([2 * quantiles / (predictions.std() + 1e-6), -(quantiles**2)])
    return ExpertScores(
        _append_intercept(predictions),
        score_weights,
        _append_intercept(validation_predictions) @ score_weights,
    )


def fit_nearest_direction(vectors: np.ndarray, support: SupportSet) -> ExpertScores:
    """Fit the unit-norm mean direction of each class.

    Parameters
    ----------
    vectors
        Node representation, shape (nodes, dimensions).
    support
        Labelled nodes and their validation split.

    Returns
    -------
    scores
        Inner product with each direction.
    """
    sums, _, products, squared_norms = _compute_leave_one_out_sums(vectors, support)
    return ExpertScores(
        vectors,
        sums.T / np.sqrt(compute_squared_norms(sums) + 1e-3),
        products / np.sqrt(squared_norms + 1e-3),
    )


def fit_nearest_centroid(vectors: np.ndarray, support: SupportSet) -> ExpertScores:
    """Fit a nearest-centroid classifier, which unlike ridge does not mask a class between two others.

    Parameters
    ----------
    vectors
        Node representation, shape (nodes, dimensions).
    support
        Labelled nodes and their validation split.

    Returns
    -------
    scores
        Negative squared distance to each centroid, up to a constant per node.
    """
    sums, counts, products, squared_norms = _compute_leave_one_out_sums(vectors, support)
    means = sums / support.targets.sum(axis=0)[:, None]
    weights = np.vstack([2 * means.T, -compute_squared_norms(means)])
    return ExpertScores(
        _append_intercept(vectors), weights, 2 * products / counts - squared_norms / counts**2
    )


def invert_regularised(gram: np.ndarray, penalty: float) -> np.ndarray:
    """Invert `gram + (penalty + 1e-6 trace(gram)) I`.

    Parameters
    ----------
    gram
        Symmetric positive semi-definite matrix.
    penalty
        Ridge penalty.

    Returns
    -------
    inverse
        Same shape as `gram`.
    """
    # The trace term dominates the rounding error of a large Gram matrix.
    return np.linalg.inv(gram + (penalty + 1e-6 * gram.trace()) * np.eye(len(gram), dtype=gram.dtype))


def _solve_ridge(
    vectors: np.ndarray | LazyMatrix, support: SupportSet, targets: np.ndarray, penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the ridge weights and the leave-one-out predictions of the validation rows."""
    train_vectors = vectors[support.nodes]
    if len(train_vectors) < train_vectors.shape[1]:
        precision = invert_regularised(train_vectors @ train_vectors.T, penalty)
        duals = precision @ targets
        return train_vectors.T @ duals, (targets - duals / precision.diagonal()[:, None])[
            support.validation_rows
        ]
    covariance = invert_regularised(train_vectors.T @ train_vectors, penalty)
    weights = covariance @ (train_vectors.T @ targets)
    validation_vectors = train_vectors[support.validation_rows]
    leverage = np.einsum("ij,ij->i", validation_vectors @ covariance, validation_vectors).clip(max=0.999)[
        :, None
    ]
    return weights, (validation_vectors @ weights - leverage * targets[support.validation_rows]) / (
        1 - leverage
    )


def _compute_leave_one_out_sums(vectors: np.ndarray, support: SupportSet) -> tuple[np.ndarray, ...]:
    """Return the class sums and, per validation row left out, their counts, products and squared norms."""
    sums = support.targets.T @ vectors[support.nodes]
    validation_vectors = vectors[support.nodes[support.validation_rows]]
    validation_targets = support.targets[support.validation_rows]
    products = validation_vectors @ sums.T
    self_products = validation_targets * compute_squared_norms(validation_vectors)[:, None]
    squared_norms = (compute_squared_norms(sums) - 2 * validation_targets * products + self_products).clip(0)
    return (
        sums,
        (support.targets.sum(axis=0) - validation_targets).clip(1),
        products - self_products,
        squared_norms,
    )


def _append_intercept(columns: np.ndarray) -> np.ndarray:
    return np.column_stack([columns, np.ones(len(columns), np.float32)])
