"""The optimisation direction and value range of each metric."""

from math import inf

from netspectra.tasks.table import HIGHER, TASKS

DIRECTIONS = {metric: sign for task in TASKS.values() for metric, sign in task.metrics.items()}
CHANCE_ADJUSTED_LOWER_BOUNDS = {"ari": -0.5, "ami": -1.0}
"""The lower bounds of the metrics that can be negative."""


def get_direction(metric: str) -> int:
    """Return the optimisation direction of a metric.

    Parameters
    ----------
    metric
        Metric name. A suffix that names the reference, as in `auc/hard`, is ignored.

    Returns
    -------
    int
        1 if higher is better, -1 if lower is better, 0 if the metric is not ranked.
    """
    return DIRECTIONS[metric.partition("/")[0]]


def get_bounds(metric: str) -> tuple[float, float]:
    """Return the value range of a metric.

    Parameters
    ----------
    metric
        Metric name, with an optional `/reference` suffix.

    Returns
    -------
    tuple
        The lower and upper bound. The upper bound may be infinite.
    """
    name = metric.partition("/")[0]
    if name in CHANCE_ADJUSTED_LOWER_BOUNDS:
        return CHANCE_ADJUSTED_LOWER_BOUNDS[name], 1
    return (0, 1) if get_direction(name) == HIGHER or name == "calibration_error" else (0, inf)
