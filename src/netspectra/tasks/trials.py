"""Validation views and scores for hyperparameter trials."""

import hashlib
from dataclasses import replace
from typing import Literal

import numpy as np

from netspectra.tasks.model_selection import assign_folds, compute_validation_score
from netspectra.tasks.views import View

type Validation = Literal["kept", "halved", "withheld"]


def create_trial_views(view: View, validation: Validation, seed: int) -> list[tuple[View, np.ndarray]]:
    """Create views whose queries are validation items instead of test items.

    Parameters
    ----------
    view
        The original view. Without a validation set, its training examples are cross-validated. Links are
        scored against uniform negatives.
    validation
        What the method sees of the validation set, to which it must not fit: `kept` if it uses it only for
        early stopping, `withheld` if it will be refitted on it, and otherwise `halved`, which shows one half
        and scores the other.
    seed
        The seed for halving.

    Returns
    -------
    trial_views
        Each view with the targets of its queries.
    """
    if not view.valid:
        folds = assign_folds(view)
        return [
            (
                replace(view, train=view.train[~is_held_out], queries=view.train.items[is_held_out]),
                view.train.targets[is_held_out],
            )
            for is_held_out in (folds == fold for fold in np.unique(folds))
        ]
    scored_examples, visible_sets = view.valid[0], view.valid
    if validation == "withheld":
        visible_sets = ()
    elif validation == "halved":
        order = np.random.default_rng(seed).permutation(len(scored_examples))
        scored_examples, visible_sets = scored_examples[order[::2]], (scored_examples[order[1::2]],)
    return [(replace(view, valid=visible_sets[:1], queries=scored_examples.items), scored_examples.targets)]


def score_trial(predictions: np.ndarray, answers: np.ndarray) -> float:
    """Return `compute_validation_score(predictions, answers)`, or NaN if a prediction is not finite."""
    return compute_validation_score(predictions, answers) if np.isfinite(predictions).all() else np.nan


def compute_split_digest(view: View) -> str:
    """Hash the items that a search may read. Tuned settings are valid only for the same digest.

    Parameters
    ----------
    view
        The view that is searched on.

    Returns
    -------
    digest
        12 hexadecimal digits of the SHA-256 of the training and validation items.
    """
    content_hash = hashlib.sha256()
    for examples in view.train, *view.valid:
        content_hash.update(np.ascontiguousarray(examples.items, "<i8").data)
    return content_hash.hexdigest()[:12]
