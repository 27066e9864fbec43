"""Node classification by scikit-learn's histogram gradient boosting on neighbourhood aggregates."""

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier

from netspectra.baselines.node_inputs import check_range, compute_node_inputs
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

MAX_MIN_LEAF_SIZE, LEAVES_PER_CLASS = 20, 4
"""scikit-learn's minimum of 20 examples per leaf allows no split below 40 labels, so it shrinks with them."""
FEATURE_FRACTION = 0.1
"""Of the columns that each split may use. With few labels, many columns tie, and the first would win."""


def classify(view: View, context: Context) -> np.ndarray:
    """Classify nodes by boosted trees on their degrees and on `compute_node_inputs`.

    A multi-label task has one ensemble per label.

    Parameters
    ----------
    view
        A node classification view. If it has a validation set, boosting stops early on its log loss.
    context
        `params` holds `iterations`, `learning_rate`, `leaves` and the L2 `penalty`. See also
        `compute_node_inputs`.

    Returns
    -------
    probabilities
        Shape (query_count, classes). A class without training examples has probability 0.
    """
    model = _create_model(view, context)
    blocks = [*compute_node_inputs(view.graph, context), view.graph.degrees[:, None]]
    train, valid = view.train, view.valid[0] if view.valid else view.train[np.arange(0)]
    train_rows, valid_rows, query_rows = (
        np.hstack([block[nodes] for block in blocks], dtype=np.float64)
        for nodes in (train.items, valid.items, view.queries)
    )

    def fit_and_predict(train_targets: np.ndarray, valid_targets: np.ndarray, class_count: int) -> np.ndarray:
        classes, probabilities = np.unique(train_targets), np.zeros((len(query_rows), class_count))
        if len(classes) < 2:
            probabilities[:, classes] = 1
            return probabilities
        is_known = np.isin(valid_targets, classes)  # scikit-learn rejects the other classes
        validation = (
            {"X_val": valid_rows[is_known], "y_val": valid_targets[is_known]} if is_known.any() else {}
        )
        ensemble = clone(model).set_params(early_stopping=bool(validation))
        probabilities[:, classes] = ensemble.fit(train_rows, train_targets, **validation).predict_proba(
            query_rows
        )
        return probabilities

    if not view.multilabel:
        return fit_and_predict(train.targets, valid.targets, view.classes)
    columns = zip(train.targets.T.astype(np.int8), valid.targets.T.astype(np.int8), strict=True)
    return np.column_stack([fit_and_predict(*targets, 2)[:, 1] for targets in columns])


def _create_model(view: View, context: Context) -> HistGradientBoostingClassifier:
    params = context.params
    check_range(params, "iterations", 1, is_integer=True)
    check_range(params, "leaves", 2, is_integer=True)
    check_range(params, "learning_rate", 1e-12)
    check_range(params, "penalty", 0)
    return HistGradientBoostingClassifier(
        learning_rate=params["learning_rate"],
        max_iter=params["iterations"],
        max_leaf_nodes=params["leaves"],
        min_samples_leaf=min(MAX_MIN_LEAF_SIZE, max(1, len(view.train) // (LEAVES_PER_CLASS * view.classes))),
        l2_regularization=params["penalty"],
        max_features=FEATURE_FRACTION,
        random_state=context.seed,
    )
