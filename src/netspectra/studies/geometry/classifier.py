"""Node classification by distances to class prototypes, in Euclidean, spherical or hyperbolic space."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import scipy.sparse as sp
import torch

from netspectra.baselines.gnn import check_network_params
from netspectra.errors import UserError, make_unknown_name_error
from netspectra.features.attributes import get_scaled_attributes
from netspectra.graph import Graph
from netspectra.models.layers import LAYERS
from netspectra.models.receptive_fields import MessageGraph, ReceptiveField, build_receptive_field
from netspectra.studies.geometry.curved_gnn import CurvedGNN, PrototypeClassifier, scale_input_attributes
from netspectra.studies.geometry.manifolds import CURVATURE_RANGE, SPACES
from netspectra.tasks.context import Context
from netspectra.tasks.nodes.fitting import fit_and_classify
from netspectra.tasks.views import View

DENSE_MIN_DENSITY = 0.25
"""The fraction of nonzero attributes from which a dense product is faster."""

type FieldBuilder = Callable[[sp.csr_array, np.ndarray], ReceptiveField]
"""Maps an adjacency matrix and distinct nodes to the encoder's input for those nodes."""


def classify(view: View, context: Context) -> np.ndarray:
    """Train a `PrototypeClassifier`, and classify the queries.

    Parameters
    ----------
    view
        A node classification view with attributes.
    context
        `params` holds the parameters of `build_encoder` and `fit_and_classify`.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    return _fit_classifier(view, context)[0]


def compute_layer_embeddings(view: View, context: Context) -> list[np.ndarray]:
    """Train as `classify` does, and embed the queries.

    Parameters
    ----------
    view, context
        See `classify`.

    Returns
    -------
    embeddings
        The first layer's outputs, and the final points mapped to vectors. Each has one row per query.
    """
    _, encoder, build_field = _fit_classifier(view, context)
    with torch.no_grad():
        layer_outputs = encoder.compute_layer_outputs(build_field(view.graph.adjacency, view.queries))
        final_vectors = encoder.space.map_to_vectors(encoder.space.map_to_points(layer_outputs[-1]))
    return [layer_outputs[0][: len(final_vectors)].cpu().numpy(), final_vectors.cpu().numpy()]


def build_encoder(graph: Graph, context: Context) -> tuple[CurvedGNN, FieldBuilder]:
    """Seed torch, and build an untrained encoder.

    Parameters
    ----------
    graph
        The graph that provides the attributes.
    context
        `params` holds `space`, `dimensions`, `scaling`, the network's parameters and, optionally, `curvature`
        and `learn_curvature`.

    Returns
    -------
    encoder, build_field
        The network, and the function that builds its input.

    Raises
    ------
    UserError
        If a parameter is invalid.
    """
    params = {"curvature": 1.0, "learn_curvature": False, **context.params}
    _check_geometry_params(params)
    torch.manual_seed(context.seed)
    space_class, layer_class = SPACES[params["space"]], LAYERS[params["layer"]]
    inputs = scale_input_attributes(get_scaled_attributes(graph, params["scaling"]), space_class)
    attributes = inputs.toarray() if inputs.nnz >= DENSE_MIN_DENSITY * np.prod(inputs.shape) else inputs

    def build_field(adjacency: sp.csr_array, nodes: np.ndarray) -> ReceptiveField:
        message_graph = MessageGraph(layer_class.normalise_adjacency(adjacency))
        hops = layer_class.hops * params["layers"]
        return build_receptive_field(attributes, message_graph, hops, nodes, context.device)

    widths = [inputs.shape[1], *[params["width"]] * (params["layers"] - 1), params["dimensions"]]
    dropout_rates = params["dropout"], params["input_dropout"]
    return CurvedGNN(
        space_class(params["curvature"], params["learn_curvature"]), layer_class, widths, *dropout_rates
    ), build_field


def _fit_classifier(view: View, context: Context) -> tuple[np.ndarray, CurvedGNN, FieldBuilder]:
    encoder, build_field = build_encoder(view.graph, context)
    model = PrototypeClassifier(encoder, view.classes).to(context.device)
    probabilities = fit_and_classify(
        model, lambda nodes: build_field(view.graph.adjacency, nodes), view, context.params
    )
    return probabilities, encoder, build_field


def _check_geometry_params(params: Mapping[str, Any]) -> None:
    check_network_params({**params, "heads": 1})
    if params["space"] not in SPACES:
        raise make_unknown_name_error("space", params["space"], SPACES)
    if not isinstance(params["dimensions"], int) or params["dimensions"] < 1:
        raise UserError(f"dimensions must be an integer >= 1; got {params['dimensions']!r}.")
    curvature, (minimum, maximum) = params["curvature"], CURVATURE_RANGE
    if not (isinstance(curvature, int | float) and minimum <= curvature <= maximum):
        raise UserError(f"curvature must be a magnitude in [{minimum:g}, {maximum:g}]; got {curvature!r}.")
    if not isinstance(params["learn_curvature"], bool):
        raise UserError(f"learn_curvature must be true or false; got {params['learn_curvature']!r}.")
