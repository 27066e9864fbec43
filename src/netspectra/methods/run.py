"""Run a registered method in memory, through the functions that the pipeline's jobs call."""

from dataclasses import replace

import numpy as np

from netspectra.graph import Graph
from netspectra.methods.loading import load_function
from netspectra.registry import FEATURES, Method, Step
from netspectra.tasks.context import Context
from netspectra.tasks.disconnected import handle_disconnected_nodes
from netspectra.tasks.predictions import compute_predictions
from netspectra.tasks.views import View


def compute_embedding(method: Method, graph: Graph, context: Context) -> np.ndarray:
    """Return the embedding of `graph` by `method`, which must have an `embed` step."""
    assert method.embed is not None
    return np.asarray(
        load_function(method.embed.function)(graph, prepare_context(method, method.embed, graph, context))
    )


def run_step(method: Method, step: Step, view: View, context: Context) -> np.ndarray:
    """Return the predictions for the queries of `view` from `step`, one of `method.steps`."""
    function = handle_disconnected_nodes(load_function(step.function), method.ignores)
    return compute_predictions(function, view, prepare_context(method, step, view.graph, context))


def prepare_context(method: Method, step: Step, graph: Graph, context: Context) -> Context:
    """Return `context` with the defaults of `method`, and the arrays in `step.needs` for `graph`."""
    arrays = dict(context.arrays)
    for need in step.resolve_needs(graph.attributes is not None).needs:
        if need == "embedding":
            arrays[need] = compute_embedding(method, graph, context)
        else:
            arrays |= load_function(FEATURES[need].function)(graph)
    return replace(
        context,
        params={**method.params, **context.params},
        arrays=arrays,
        checkpoint=context.checkpoint or method.checkpoint,
    )
