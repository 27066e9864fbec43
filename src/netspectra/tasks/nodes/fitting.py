"""Training of the studies' models, with early stopping or with refitting on all labels."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.models.threads import limit_torch_threads
from netspectra.models.trainer import compute_supervised_loss, fit_model
from netspectra.tasks.model_selection import compute_validation_score
from netspectra.tasks.views import View


def fit_and_classify(
    model: torch.nn.Module,
    build_inputs: Callable[[np.ndarray], Any],
    view: View,
    params: Mapping[str, Any],
    use_mixed_precision: bool = False,
) -> np.ndarray:
    """Train a node classifier, and predict the queries.

    With `refit`, or without a validation set, it trains on all labelled nodes for exactly `epochs`. Otherwise
    it stops early on the validation set.

    Parameters
    ----------
    model
        The network, which is trained in place.
    build_inputs
        `model(build_inputs(nodes))` must return the logits of `nodes`.
    view
        A node classification view.
    params
        `epochs`, `learning_rate`, `weight_decay`, `patience` and `refit`.
    use_mixed_precision
        See `fit_model`.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """

    def predict_probabilities(inputs: Any) -> np.ndarray:
        logits = model(inputs)
        return (logits.sigmoid() if view.multilabel else logits.softmax(dim=1)).cpu().numpy()

    check_training_params(params)
    if params["refit"] or not view.valid:
        train, compute_score = view.merge_validation().train, None
    else:
        train, (valid,) = view.train, view.valid
        valid_inputs = build_inputs(valid.items)

        def compute_score() -> float:
            return compute_validation_score(predict_probabilities(valid_inputs), valid.targets)

    inputs = build_inputs(train.items)
    fit_with_params(
        model,
        lambda: compute_supervised_loss(model(inputs), train.targets),
        compute_score,
        view.graph,
        params,
        use_mixed_precision,
    )
    with torch.no_grad():
        return predict_probabilities(build_inputs(view.queries))


def fit_with_params(
    model: torch.nn.Module,
    compute_loss: Callable[[], torch.Tensor],
    compute_score: Callable[[], float] | None,
    graph: Graph,
    params: Mapping[str, Any],
    use_mixed_precision: bool = False,
) -> None:
    """Call `fit_model` with a method's parameters, and a thread limit for the graph's size.

    Parameters
    ----------
    model, compute_loss, compute_score
        See `fit_model`.
    graph
        Its edge count sets the thread limit.
    params
        `epochs`, `learning_rate`, `weight_decay` and `patience`.
    use_mixed_precision
        See `fit_model`.
    """
    hyperparameters = params["epochs"], params["learning_rate"], params["weight_decay"]
    with limit_torch_threads(graph.edge_count):
        fit_model(
            model,
            compute_loss,
            compute_score,
            *hyperparameters,
            early_stopping_epochs=params["patience"],
            use_mixed_precision=use_mixed_precision,
        )


def check_training_params(params: Mapping[str, Any]) -> None:
    """Validate the training parameters.

    Parameters
    ----------
    params
        A method's parameters.

    Raises
    ------
    UserError
        If `learning_rate`, `weight_decay`, `patience`, `refit` or `halfhop` has an invalid type or value.
    """
    for name, minimum in ("learning_rate", 1e-12), ("weight_decay", 0), ("patience", 1):
        if not isinstance(params[name], int | float) or not minimum <= params[name] < np.inf:
            raise UserError(f"{name} must be a finite number >= {minimum}; got {params[name]!r}.")
    for name in "refit", "halfhop":
        if not isinstance(params.get(name, False), bool):
            raise UserError(f"{name} must be true or false; got {params[name]!r}.")
