"""In-memory splitting and scoring, through the same functions as the pipeline's jobs."""

from pkgutil import resolve_name

import numpy as np

from netspectra.graph import Graph
from netspectra.tasks.few_shot import sample_few_shot_view
from netspectra.tasks.table import TASKS
from netspectra.tasks.views import View


def make_view(
    graph: Graph, task: str, seed: int, shots: int | None = None
) -> tuple[View, dict[str, np.ndarray]]:
    """Split a graph for a task.

    Parameters
    ----------
    graph
        The full graph, with its labels.
    task
        A key of `TASKS`.
    seed
        The split's seed.
    shots
        The number of training examples per class, or None for all of them.

    Returns
    -------
    view, answers
        The method's input, and the held-out ground truth for `score_predictions`.
    """
    view, answers = resolve_name(TASKS[task].split)(graph, seed)
    return view if shots is None else sample_few_shot_view(view, shots, seed), answers


def score_predictions(task: str, predictions: np.ndarray, answers: dict[str, np.ndarray]) -> dict[str, float]:
    """Compute a task's test metrics.

    Parameters
    ----------
    task
        A key of `TASKS`.
    predictions
        The method's output for the view.
    answers
        The ground truth from `make_view`.

    Returns
    -------
    metrics
        Values by name. The first is the metric that ranks methods.
    """
    return dict(resolve_name(TASKS[task].score)(predictions, answers))
