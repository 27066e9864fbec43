"""Metrics for node classification."""

from collections.abc import Mapping

import numpy as np

from netspectra.tasks.criteria import compute_auc, compute_mean_auc, compute_micro_f1

TOP_K = 5
CALIBRATION_BIN_COUNT = 15


def score_nodes(predictions: np.ndarray, answers: Mapping[str, np.ndarray]) -> dict[str, float]:
    """Score predicted classes against the test labels.

    Parameters
    ----------
    predictions
        Shape (query_count, classes).
    answers
        The ground truth from `split_nodes`.

    Returns
    -------
    metrics
        See `compute_single_label_scores` and `compute_multi_label_scores`.
    """
    labels = answers["labels"]
    return (compute_multi_label_scores if labels.ndim == 2 else compute_single_label_scores)(
        predictions, labels
    )


def compute_single_label_scores(probabilities: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Compute the metrics for one class per node.

    Parameters
    ----------
    probabilities
        Shape (nodes, classes). Unnormalised scores are accepted.
    labels
        Class indices.

    Returns
    -------
    metrics
        `accuracy`; `top5` with more than five classes; `macro_f1` over the classes that are true or
        predicted; `weighted_f1`; `roc_auc` with two classes, if `labels` has both; and `calibration_error`
        if the rows are probability distributions.
    """
    class_count, predicted = probabilities.shape[1], probabilities.argmax(axis=1)
    is_correct = predicted == labels
    support, predicted_counts, true_positives = (
        np.bincount(class_indices, minlength=class_count)
        for class_indices in (labels, predicted, labels[is_correct])
    )
    f1 = 2 * true_positives / (support + predicted_counts).clip(1)
    true_class_scores = np.take_along_axis(probabilities, labels[:, None], axis=1)
    # The probability that the true class is among the TOP_K, with ties broken at random.
    top_k_probabilities = (
        (TOP_K - (probabilities > true_class_scores).sum(axis=1))
        / (probabilities == true_class_scores).sum(axis=1)
    ).clip(0, 1)
    sums_to_one = probabilities.min() >= 0 and np.allclose(probabilities.sum(axis=1), 1, atol=1e-3)
    has_two_classes = class_count == 2 and support.all()
    return {
        "accuracy": float(is_correct.mean()),
        **({"top5": float(top_k_probabilities.mean())} if class_count > TOP_K else {}),
        "macro_f1": float(f1[support + predicted_counts > 0].mean()),
        "weighted_f1": float(np.average(f1, weights=support)),
        **({"roc_auc": _compute_two_class_auc(probabilities, labels)} if has_two_classes else {}),
        **(
            {"calibration_error": compute_calibration_error(probabilities.max(axis=1), is_correct)}
            if sums_to_one
            else {}
        ),
    }


def compute_multi_label_scores(scores: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Compute the metrics for several labels per node.

    Parameters
    ----------
    scores, labels
        Scores and boolean indicators, both of shape (nodes, labels).

    Returns
    -------
    metrics
        `roc_auc` and `micro_f1`.
    """
    return {"roc_auc": compute_mean_auc(scores, labels), "micro_f1": compute_micro_f1(scores, labels)}


def compute_calibration_error(confidence: np.ndarray, is_correct: np.ndarray) -> float:
    """Compute the expected calibration error over equal-width bins.

    Parameters
    ----------
    confidence, is_correct
        For each prediction, its probability and whether it is correct.

    Returns
    -------
    error
        The mean of `|confidence - accuracy|` over the bins, weighted by their sizes.
    """
    bins = (confidence * CALIBRATION_BIN_COUNT).astype(int).clip(0, CALIBRATION_BIN_COUNT - 1)
    return float(np.abs(np.bincount(bins, confidence - is_correct)).sum() / len(is_correct))


def _compute_two_class_auc(scores: np.ndarray, labels: np.ndarray) -> float:
    """Rank by the difference of the columns: one column of unnormalised scores does not order the nodes."""
    margins = scores[:, 1].astype(np.float64) - scores[:, 0]
    return compute_auc(margins[labels == 1], margins[labels == 0])
