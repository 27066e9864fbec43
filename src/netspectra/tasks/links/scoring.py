"""Ranking metrics for link prediction. Ties get their mean rank."""

from collections.abc import Mapping

import numpy as np

from netspectra.tasks.criteria import compute_auc, compute_ranks
from netspectra.tasks.views import NEGATIVE_KINDS

HITS_CUTOFFS = (50, 100)


def score_links(predictions: np.ndarray, answers: Mapping[str, np.ndarray]) -> dict[str, float]:
    """Rank the test edges against each kind of negative.

    Parameters
    ----------
    predictions
        One score per query.
    answers
        The ground truth from `split_links`.

    Returns
    -------
    metrics
        `compute_ranking_scores` for each kind, with names such as `auc/hard`. Those for uniform negatives
        have no suffix.
    """
    return {
        f"{metric}/{kind}".removesuffix("/uniform"): value
        for kind in NEGATIVE_KINDS
        for metric, value in compute_ranking_scores(
            predictions[answers["edges"]], predictions[answers[kind]]
        ).items()
    }


def compute_average_precision(positives: np.ndarray, negatives: np.ndarray) -> float:
    """Compute the mean precision over thresholds at the positives' scores.

    Parameters
    ----------
    positives, negatives
        One-dimensional scores. A score equal to the threshold counts as retrieved.

    Returns
    -------
    average_precision
        A value in (0, 1].
    """
    true_positives, false_positives = (
        len(group) - np.searchsorted(np.sort(group), positives) for group in (positives, negatives)
    )
    return float((true_positives / (true_positives + false_positives)).mean())


def compute_ranking_scores(positives: np.ndarray, negatives: np.ndarray) -> dict[str, float]:
    """Compute the ranking metrics for one set of negatives.

    Parameters
    ----------
    positives, negatives
        One-dimensional scores, where higher is better.

    Returns
    -------
    metrics
        `auc`, `ap`, `hits@K` and `mrr`. Hits@K is omitted with fewer than 2K negatives, where a constant
        score would reach 1.
    """
    ranks = compute_ranks(positives, negatives)
    return {
        "auc": compute_auc(positives, negatives),
        "ap": compute_average_precision(positives, negatives),
        **{f"hits@{k}": float((ranks <= k).mean()) for k in HITS_CUTOFFS if len(negatives) >= 2 * k},
        "mrr": float((1 / ranks).mean()),
    }
