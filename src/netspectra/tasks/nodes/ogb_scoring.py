"""Metrics from OGB's official evaluators."""

import numpy as np

from netspectra.data.ogb_package import create_node_evaluator


def compute_ogb_scores(evaluator: str, predictions: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Score node predictions with an OGB evaluator.

    Parameters
    ----------
    evaluator
        The OGB dataset name, such as `ogbn-arxiv`.
    predictions
        Shape (nodes, classes).
    labels
        Class indices, or multi-label indicators.

    Returns
    -------
    metrics
        `accuracy`, or `roc_auc` if multi-label.
    """
    if labels.ndim == 2:
        result = create_node_evaluator(evaluator).eval({"y_true": labels.astype(int), "y_pred": predictions})
        return {"roc_auc": float(result["rocauc"])}
    evaluator_input = {"y_true": labels[:, None], "y_pred": predictions.argmax(axis=1)[:, None]}
    return {"accuracy": float(create_node_evaluator(evaluator).eval(evaluator_input)["acc"])}
