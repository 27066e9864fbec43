"""The single entry point through which jobs, searches and commands call a method on a view."""

from collections.abc import Callable
from typing import Any

import numpy as np

from netspectra.errors import UserError
from netspectra.tasks.context import Context
from netspectra.tasks.views import NEGATIVE_KINDS, View


def compute_predictions(function: Callable[[View, Context], Any], view: View, context: Context) -> np.ndarray:
    """Call a method function, and validate the shape of its output.

    Parameters
    ----------
    function
        A `classify`, `links`, `communities` or `partition` function.
    view, context
        Its arguments.

    Returns
    -------
    predictions
        Shape (query_count,) for pairs, (query_count, classes) for nodes, or (node_count,) without queries.

    Raises
    ------
    UserError
        If the output has another shape.
    """
    predictions, query_count = np.asarray(function(view, context)), len(view.queries)
    if view.queries.ndim == 2:
        expected_shape: tuple[int, ...] = (query_count,)
        if predictions.shape == (query_count, len(NEGATIVE_KINDS)):
            raise UserError(
                f"links() returned shape {predictions.shape}, one column for each kind of negative. "
                "Return one score per pair, such as `scores[:, 0]`: see the upgrade steps in CHANGELOG.md."
            )
        if predictions.shape == (query_count, 1):
            predictions = predictions[:, 0]
    else:
        expected_shape = (query_count, view.classes) if query_count else (view.graph.node_count,)
    if predictions.shape != expected_shape:
        raise UserError(f"The method returned shape {predictions.shape}; expected {expected_shape}.")
    return predictions
