"""Selection among a method's hyperparameter candidates, by validation or cross-validation."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from netspectra.tasks.criteria import compute_auc, compute_mean_auc, compute_micro_f1
from netspectra.tasks.views import Examples, View

type CandidateGenerator = Callable[[Examples, np.ndarray], Iterator[np.ndarray]]
"""Fits to the examples, and yields one array of the items' scores per candidate, the default first."""
FOLD_COUNT = 5


def compute_validation_score(scores: np.ndarray, targets: np.ndarray) -> float:
    """Compute the model selection criterion, where higher is better.

    Parameters
    ----------
    scores
        Shape (pairs,) for links, or (nodes, classes).
    targets
        Binary link labels, class indices, or multi-label indicators.

    Returns
    -------
    score
        AUC for links; mean AUC plus micro-F1 for multi-label nodes; otherwise accuracy, with ties broken by
        the Brier score.
    """
    if scores.ndim == 1:
        return compute_auc(scores[targets == 1], scores[targets == 0]) if 0 < targets.mean() < 1 else 0.5
    if targets.ndim == 2:
        return compute_mean_auc(scores, targets) + compute_micro_f1(scores, targets)
    brier_score = (scores**2).sum(axis=1).mean() - 2 * scores[np.arange(len(targets)), targets].mean()
    return float((scores.argmax(axis=1) == targets).mean() - 1e-4 * brier_score)


def predict_with_best_candidate(view: View, generate_candidates: CandidateGenerator) -> np.ndarray:
    """Select a candidate, and return its predictions.

    Parameters
    ----------
    view
        Its first validation set selects the candidate; for links, that set has uniform negatives. Without
        one, the training examples are cross-validated.
    generate_candidates
        See `CandidateGenerator`.

    Returns
    -------
    scores
        The selected candidate's scores for `view.queries`.
    """
    if not view.valid:
        return next(
            islice(
                generate_candidates(view.train, view.queries),
                _select_by_cross_validation(view, generate_candidates),
                None,
            )
        )
    valid = view.valid[0]
    all_scores = generate_candidates(view.train, np.concatenate([valid.items, view.queries]))
    return max(all_scores, key=lambda scores: compute_validation_score(scores[: len(valid)], valid.targets))[
        len(valid) :
    ]


def ensure_validation_set(view: View) -> View:
    """Hold out one fold for validation, for a method that is too slow to cross-validate.

    Parameters
    ----------
    view
        Any view with training examples.

    Returns
    -------
    view
        The same object if it already has a validation set.
    """
    if view.valid:
        return view
    is_held_out = assign_folds(view) == 0
    return replace(
        view,
        train=view.train[~is_held_out] if len(is_held_out) > 1 else view.train,
        valid=(view.train[is_held_out],),
    )


def assign_folds(view: View) -> np.ndarray:
    """Assign the training examples to folds, stratified by class unless they are multi-label.

    Parameters
    ----------
    view
        Any view with training examples.

    Returns
    -------
    folds
        One index in [0, FOLD_COUNT) per training example.
    """
    class_order = (
        np.arange(len(view.train)) if view.multilabel else np.argsort(view.train.targets, kind="stable")
    )
    return np.argsort(class_order) % FOLD_COUNT


def _select_by_cross_validation(view: View, generate_candidates: CandidateGenerator) -> int:
    train = view.train
    if len(train) < FOLD_COUNT:
        return 0
    folds = assign_folds(view)
    fold_scores = [
        [
            compute_validation_score(scores, train.targets[is_held_out])
            for scores in generate_candidates(train[~is_held_out], train.items[is_held_out])
        ]
        for is_held_out in (folds == fold for fold in range(FOLD_COUNT))
    ]
    return select_candidate(np.array(fold_scores))


def select_candidate(fold_scores: np.ndarray) -> int:
    """Select the candidate whose mean improvement on the default, less its standard error, is largest.

    Parameters
    ----------
    fold_scores
        Shape (folds, candidates). Column 0 is the default.

    Returns
    -------
    index
        The selected column.
    """
    improvements = fold_scores - fold_scores[:, :1]
    standard_errors = (
        improvements.std(axis=0, ddof=1) / len(improvements) ** 0.5 if len(improvements) > 1 else 0
    )
    return int((improvements.mean(axis=0) - standard_errors).argmax())
