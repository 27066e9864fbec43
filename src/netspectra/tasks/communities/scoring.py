"""Metrics for community detection."""

from collections.abc import Mapping

import numpy as np
from sklearn import metrics

from netspectra.graph import UNLABELLED


def score_communities(predictions: np.ndarray, answers: Mapping[str, np.ndarray]) -> dict[str, float]:
    """Compare predicted communities with the labels and with Louvain's partition.

    Parameters
    ----------
    predictions
        One community index per node.
    answers
        The ground truth from `split_communities`.

    Returns
    -------
    metrics
        `nmi`, `ami` and `ari` over the labelled nodes, if there are labels, and `nmi/louvain`.
    """
    scores = {}
    if "labels" in answers:
        is_labelled = answers["labels"] != UNLABELLED
        labelings = answers["labels"][is_labelled], predictions[is_labelled]
        scores["nmi"] = metrics.normalized_mutual_info_score(*labelings)
        scores["ami"] = metrics.adjusted_mutual_info_score(*labelings)
        scores["ari"] = metrics.adjusted_rand_score(*labelings)
    return scores | {"nmi/louvain": metrics.normalized_mutual_info_score(answers["louvain"], predictions)}
