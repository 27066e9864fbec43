"""Hyperparameter search with a fixed trial budget, using Optuna's tree-structured Parzen estimator."""

import logging
import math
from collections.abc import Callable, Mapping
from typing import Any

import optuna

from netspectra.errors import UserError

type Settings = dict[str, Any]
type SearchSpace = Mapping[str, list[Any] | Mapping[str, Any]]
"""For each parameter: a list of choices, or a range with `low`, `high` and `log`."""

STARTUP_TRIAL_COUNT = 5
"""The trials before TPE starts: the defaults, then random ones."""

log = logging.getLogger(__name__)


def search_hyperparameters(
    space: SearchSpace,
    defaults: Mapping[str, Any],
    trial_count: int,
    seed: int,
    evaluate_settings: Callable[[Settings], float],
) -> list[tuple[Settings, float]]:
    """Search for the settings that maximise a score.

    No trial depends on `trial_count`, so a larger budget repeats a smaller one's trials and then continues.

    Parameters
    ----------
    space
        The domain of each searched parameter.
    defaults
        Default values. Those inside their domain are used in the first trial.
    trial_count
        The budget. Trials with a non-finite score, as when training diverges, count towards it.
    seed
        The sampler's seed.
    evaluate_settings
        Returns a trial's score, where higher is better.

    Returns
    -------
    results
        The settings and score of each trial with a finite score, best first.

    Raises
    ------
    UserError
        If no score is finite.
    """
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(n_startup_trials=STARTUP_TRIAL_COUNT, seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial(
        {name: defaults[name] for name in space if _contains_value(space[name], defaults.get(name))}
    )
    results = []
    for trial_number in range(1, trial_count + 1):
        trial = study.ask()
        settings = {name: _suggest_value(trial, name, domain) for name, domain in space.items()}
        score = evaluate_settings(settings)
        study.tell(trial, score if math.isfinite(score) else -math.inf)
        log.info("trial %d of %d: %.4f with %s", trial_number, trial_count, score, settings)
        if math.isfinite(score):
            results.append((settings, score))
    if not results:
        raise UserError(
            f"Every trial gave a NaN or infinite score (trials={trial_count}). "
            "Narrow the ranges under `tune`."
        )
    return sorted(results, key=lambda result: -result[1])


def _suggest_value(trial: optuna.Trial, name: str, domain: list[Any] | Mapping[str, Any]) -> Any:
    """Sample a value from `domain`. Floats are rounded to two significant digits."""
    if isinstance(domain, list):
        return trial.suggest_categorical(name, domain)
    low, high = domain["low"], domain["high"]
    if isinstance(low, int) and isinstance(high, int):
        return trial.suggest_int(name, low, high, log=domain["log"])
    rounded = float(f"{trial.suggest_float(name, low, high, log=domain['log']):.2g}")
    return min(max(rounded, low), high)


def _contains_value(domain: list[Any] | Mapping[str, Any], value: Any) -> bool:
    if isinstance(domain, list):
        return value in domain
    return isinstance(value, int | float) and domain["low"] <= value <= domain["high"]
