"""Link prediction by the distance between node embeddings, in Euclidean, spherical or hyperbolic space."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
import torch

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.models.receptive_fields import ReceptiveField
from netspectra.models.trainer import compute_supervised_loss
from netspectra.studies.geometry.classifier import FieldBuilder, build_encoder
from netspectra.studies.geometry.curved_gnn import FermiDiracDecoder
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import compute_validation_score
from netspectra.tasks.nodes.fitting import check_training_params, fit_with_params
from netspectra.tasks.views import View

FOLD_COUNT = 5
EDGE_BATCH_SIZE = 8192


def links(view: View, context: Context) -> np.ndarray:
    """Train a `FermiDiracDecoder`, stopping early on the validation set with uniform negatives.

    Parameters
    ----------
    view
        A link prediction view with attributes.
    context
        `params` holds the parameters of `build_encoder` and `fit_with_params`.

    Returns
    -------
    logits
        Shape (query_count,).

    Raises
    ------
    UserError
        If `refit` is true, or another parameter is invalid.
    """
    params, graph = context.params, view.graph
    check_training_params(params)
    if params["refit"]:
        raise UserError(
            "refit must be false for link prediction; got true. It applies to node classification."
        )
    encoder, build_field = build_encoder(graph, context)
    model = FermiDiracDecoder(encoder).to(context.device)
    full_field, valid = build_field(graph.adjacency, np.arange(graph.node_count)), view.valid[0]
    batches = _generate_batches(graph, build_field, np.random.default_rng(context.seed))

    def compute_loss() -> torch.Tensor:
        field, pairs, targets = next(batches)
        return compute_supervised_loss(model(field, pairs), targets)

    def compute_score() -> float:
        return compute_validation_score(model(full_field, valid.items).cpu().numpy(), valid.targets)

    fit_with_params(model, compute_loss, compute_score, graph, params)
    with torch.no_grad():
        return model(full_field, view.queries).cpu().numpy()


def _generate_batches(
    graph: Graph, build_field: FieldBuilder, rng: np.random.Generator
) -> Iterator[tuple[ReceptiveField, np.ndarray, np.ndarray]]:
    """Yield (field, pairs, targets) indefinitely. The positives are a fold of edges absent from the field.

    Each positive has one uniform and one degree-matched random pair as its negatives.
    """
    edges, nodes = graph.edges(), np.arange(graph.node_count)
    folds = rng.permutation(len(edges)) % FOLD_COUNT
    fold_inputs = [
        (build_field(graph.keep_edges(folds != fold).adjacency, nodes), edges[folds == fold])
        for fold in np.unique(folds)
    ]
    for field, held_out_edges in cycle(fold_inputs):
        positives = (
            held_out_edges
            if len(held_out_edges) <= EDGE_BATCH_SIZE
            else rng.choice(held_out_edges, EDGE_BATCH_SIZE, replace=False)
        )
        negatives = (
            rng.integers(len(nodes), size=positives.shape),
            rng.choice(positives.ravel(), positives.shape),
        )
        yield field, np.concatenate([positives, *negatives]), np.repeat([1, 0, 0], len(positives))
