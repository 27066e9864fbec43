"""Search a method's settings on the validation data of one view."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from netspectra.graph import Graph
from netspectra.models.tuner import Settings, search_hyperparameters
from netspectra.tasks.context import Context
from netspectra.tasks.disconnected import handle_disconnected_nodes
from netspectra.tasks.model_selection import select_candidate
from netspectra.tasks.predictions import compute_predictions
from netspectra.tasks.trial_log import TrialLog
from netspectra.tasks.trials import Validation, create_trial_views, score_trial
from netspectra.tasks.views import View


def search_settings(
    function: Callable[[View, Context], Any],
    view: View,
    context: Context,
    embed: Callable[[Graph, Context], np.ndarray] | None,
    space: Mapping[str, Any],
    trials: int,
    validation: Validation,
    ignores: Collection[str],
    log: TrialLog,
) -> tuple[Settings, list[dict[str, Any]]]:
    """Tune a method.

    Parameters
    ----------
    function, embed
        The method's predictor, and its embedding if the predictor reads one.
    view, context
        The split, and the context with the method's default parameters.
    space, trials
        The search space and the number of trials.
    validation
        What the method gets of the validation data: see `create_trial_views`.
    ignores
        The method's `Method.ignores`.
    log
        Trials that have finished, to which this search adds its own.

    Returns
    -------
    The selected settings, and each trial's `settings` and `quality`.
    """
    trial_views = create_trial_views(view, validation, context.seed)
    predict = handle_disconnected_nodes(function, ignores)
    log.start_search(trials)
    history: list[tuple[Settings, list[float]]] = []

    def compute_scores(settings: Settings) -> list[float]:
        trial = replace(context, params={**context.params, **settings})
        if embed:
            trial = replace(trial, arrays={**trial.arrays, "embedding": embed(view.graph, trial)})
        return [
            score_trial(compute_predictions(predict, each, trial), answers) for each, answers in trial_views
        ]

    def run_trial(settings: Settings) -> float:
        if (scores := log.find_scores(settings)) is None:
            log.add_scores(settings, scores := compute_scores(settings))
        if np.isfinite(scores).all():
            history.append((settings, scores))
        return float(np.mean(scores))

    results = search_hyperparameters(space, context.params, trials, context.seed, run_trial)
    selected, _ = history[select_candidate(np.column_stack([scores for _, scores in history]))]
    return selected, [{"settings": settings, "quality": quality} for settings, quality in results]
