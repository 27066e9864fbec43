"""Metrics for model selection. They are in their own module so that adding a test metric retrains nothing."""

import numpy as np


def compute_ranks(positives: np.ndarray, negatives: np.ndarray) -> np.ndarray:
    """Rank each positive score among all the negative scores.

    Parameters
    ----------
    positives, negatives
        One-dimensional scores, where higher is better.

    Returns
    -------
    ranks
        One per positive, starting at 1. Ties get their mean rank.
    """
    sorted_negatives = np.sort(negatives)
    lower_counts = (
        np.searchsorted(sorted_negatives, positives, "left")
        + np.searchsorted(sorted_negatives, positives, "right")
    ) / 2
    return 1 + len(sorted_negatives) - lower_counts


def compute_auc(positives: np.ndarray, negatives: np.ndarray) -> float:
    """Compute the area under the ROC curve.

    Parameters
    ----------
    positives, negatives
        One-dimensional scores, where higher is better.

    Returns
    -------
    auc
        The probability that a positive outranks a negative, with ties counted as 1 / 2.
    """
    return float(1 - (compute_ranks(positives, negatives).mean() - 1) / len(negatives))


def compute_mean_auc(scores: np.ndarray, labels: np.ndarray) -> float:
    """Compute the macro-averaged AUC of a multi-label prediction.

    Parameters
    ----------
    scores, labels
        Scores and binary indicators, both of shape (nodes, labels).

    Returns
    -------
    auc
        The mean over the columns with both positives and negatives, or 0.5 if there are none.
    """
    columns = zip(scores.T, labels.T.astype(bool), strict=True)
    aucs = [
        compute_auc(column[is_positive], column[~is_positive])
        for column, is_positive in columns
        if 0 < is_positive.sum() < len(is_positive)
    ]
    return float(np.mean(aucs)) if aucs else 0.5


def compute_micro_f1(scores: np.ndarray, labels: np.ndarray) -> float:
    """Compute micro-F1, predicting as many top labels per node as it has (Tang and Liu, 2009).

    Parameters
    ----------
    scores, labels
        Scores and boolean indicators, both of shape (nodes, labels).

    Returns
    -------
    micro_f1
        A value in [0, 1].
    """
    ranks = np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1)
    predicted = ranks < labels.sum(axis=1, keepdims=True)
    return float((predicted & labels).sum() / max(labels.sum(), 1))
