"""An MLP, GCN, GraphSAGE or GAT on a graph's attributes, with or without Half-Hop."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.features.attributes import get_scaled_attributes
from netspectra.features.halfhop import HalfHop
from netspectra.models.gnn import GNN
from netspectra.models.layers import LAYERS
from netspectra.models.receptive_fields import Attributes, MessageGraph, build_receptive_field
from netspectra.tasks.context import Context
from netspectra.tasks.nodes.fitting import fit_and_classify
from netspectra.tasks.views import View

MIXED_PRECISION_MIN_WIDTH = 256
"""The width from which bfloat16 is faster on dense attributes."""


def classify(view: View, context: Context) -> np.ndarray:
    """Train a network on the graph's attributes, and classify the queries.

    Parameters
    ----------
    view
        A node classification view with attributes.
    context
        `params` holds the attributes' `scaling`, and the parameters of `classify_from_features`.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    return classify_from_features(get_scaled_attributes(view.graph, context.params["scaling"]), view, context)


def classify_from_features(features: Attributes, view: View, context: Context) -> np.ndarray:
    """Train a network on the given features, and classify the queries.

    Parameters
    ----------
    features
        Shape (node_count, width), sparse or dense.
    view
        A node classification view.
    context
        `params` holds the network, training and Half-Hop parameters. `layer` defaults to `mlp`.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    params = {"layer": "mlp", "heads": 1, "halfhop": False, **context.params}
    check_network_params(params)
    torch.manual_seed(context.seed)
    layer_class, adjacency = LAYERS[params["layer"]], view.graph.adjacency
    message_graph = MessageGraph(adjacency)
    if params["halfhop"]:
        message_graph = MessageGraph.from_halfhop(adjacency, HalfHop(params["alpha"], params["p"]))
    message_graph = message_graph._replace(incoming=layer_class.normalise_adjacency(message_graph.incoming))
    widths = [features.shape[1], *[params["width"]] * (params["layers"] - 1), view.classes]
    model = GNN(layer_class, widths, params["dropout"], params["input_dropout"], params["heads"]).to(
        context.device
    )
    return fit_and_classify(
        model,
        lambda nodes: build_receptive_field(
            features, message_graph, layer_class.hops * len(model.layers), nodes, context.device
        ),
        view,
        params,
        use_mixed_precision=isinstance(features, np.ndarray)
        and features.shape[1] >= MIXED_PRECISION_MIN_WIDTH,
    )


def check_network_params(params: Mapping[str, Any]) -> None:
    """Validate a network's parameters.

    Parameters
    ----------
    params
        A method's parameters.

    Raises
    ------
    UserError
        If `layer`, `layers`, `width`, `heads`, `epochs`, `dropout` or `input_dropout` is invalid.
    """
    if params["layer"] not in LAYERS:
        raise make_unknown_name_error("layer", params["layer"], LAYERS)
    for name in "layers", "width", "heads", "epochs":
        if not isinstance(params[name], int) or params[name] < 1:
            raise UserError(f"{name} must be an integer >= 1; got {params[name]!r}.")
    for name in "dropout", "input_dropout":
        if not 0 <= params[name] < 1:
            raise UserError(f"{name} must be in [0, 1); got {params[name]}.")
    if params["width"] % params["heads"]:
        raise UserError(
            f"width must be divisible by heads; got width={params['width']}, heads={params['heads']}."
        )
