"""The supervised baseline: a 3-layer GCN trained from scratch.

Its input features, dropout rate and epoch are selected on the validation set. The inputs are topological
features, and the attributes if the view has any. On a large graph, an epoch is one step on a batch with
sampled neighbours. Prediction always uses all edges.
"""

from collections.abc import Callable

import numpy as np
import torch

from netspectra.features.attributes import get_scaled_attributes
from netspectra.features.sampling import needs_neighbour_sampling
from netspectra.features.structural import standardise_log_features
from netspectra.graph import Graph
from netspectra.models.gcn import GCN, GCNPropagator
from netspectra.models.message_passing import multiply_pair_rows
from netspectra.models.trainer import compute_supervised_loss, fit_model
from netspectra.spectral.operators import normalise_rows_l2
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import (
    compute_validation_score,
    ensure_validation_set,
    predict_with_best_candidate,
)
from netspectra.tasks.views import View

ALL_FEATURES = ("structural", "vectors", "svd")
SMOOTH_FEATURES = ("structural", "vectors")
STRUCTURAL_FEATURES = ("structural",)
NODE_GRID = ((ALL_FEATURES, 0.5), (SMOOTH_FEATURES, 0.3), (STRUCTURAL_FEATURES, 0.1))
LINK_GRID = ((ALL_FEATURES, 0.3), (SMOOTH_FEATURES, 0.1))
MAX_ATTRIBUTE_WIDTH = 256
"""Wider attributes are reduced to this many singular vectors, so that they can be stored densely."""
ROW_NORM = 4
EDGE_FOLD_COUNT = 5
NODE_BATCH_SIZE = PAIR_BATCH_SIZE = 8192

type TrainingSetup = tuple[torch.nn.Module, Callable[[], torch.Tensor], Callable[[np.ndarray], np.ndarray]]
"""A model, a function for its training loss, and a function that scores nodes or pairs."""


def classify(view: View, context: Context) -> np.ndarray:
    """Train the GCN on the labelled nodes, and classify the queries.

    Parameters
    ----------
    view
        A node classification view.
    context
        `arrays` holds the structural, SVD and eigenpair features. `params` holds `width`, `epochs`,
        `learning_rate` and `weight_decay`.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    view, rng = ensure_validation_set(view), np.random.default_rng(context.seed)
    use_sampling = needs_neighbour_sampling(view.graph.adjacency)
    propagator = GCNPropagator(view.graph.adjacency, context.device)

    def build_setup(features: torch.Tensor, dropout_rate: float) -> TrainingSetup:
        model = GCN(features.shape[1], context.params["width"], view.classes, dropout_rate)

        def predict(items: np.ndarray) -> np.ndarray:
            logits = propagator.compute_outputs(model, features, items)
            return (logits.sigmoid() if view.multilabel else logits.softmax(dim=1)).cpu().numpy()

        def compute_loss() -> torch.Tensor:
            batch = (
                view.train[rng.permutation(len(view.train))[:NODE_BATCH_SIZE]] if use_sampling else view.train
            )
            logits = propagator.compute_outputs(model, features, batch.items, rng if use_sampling else None)
            return compute_supervised_loss(logits, batch.targets)

        return model, compute_loss, predict

    return _train_and_select(view, context, NODE_GRID, build_setup)


def links(view: View, context: Context) -> np.ndarray:
    """Train the GCN with an MLP decoder, and score the query pairs.

    Each step predicts one fold of the edges from the other folds, so that the encoder never sees a target
    edge.

    Parameters
    ----------
    view
        A link prediction view.
    context
        See `classify`.

    Returns
    -------
    logits
        Shape (query_count,).
    """
    graph, device, rng = view.graph, context.device, np.random.default_rng(context.seed)
    edges, folds = graph.edges(), (rng.permutation(graph.edge_count) % EDGE_FOLD_COUNT).astype(np.int8)
    all_nodes = np.arange(graph.node_count)
    full_propagator = GCNPropagator(graph.adjacency, device)
    use_sampling = needs_neighbour_sampling(graph.adjacency)
    fold_propagators = [
        GCNPropagator(graph.keep_edges(folds != fold).adjacency, device) for fold in range(EDGE_FOLD_COUNT)
    ]

    def build_setup(features: torch.Tensor, dropout_rate: float) -> TrainingSetup:
        width = context.params["width"]
        encoder = GCN(features.shape[1], width, width, dropout_rate)
        decoder = torch.nn.Sequential(
            torch.nn.Linear(width, width), torch.nn.ReLU(), torch.nn.Linear(width, 1)
        )

        def predict(items: np.ndarray) -> np.ndarray:
            embedding = full_propagator.compute_outputs(encoder, features, all_nodes)
            batches = np.array_split(items, 1 + len(items) // PAIR_BATCH_SIZE)
            return (
                torch.cat([decoder(multiply_pair_rows(embedding, batch))[:, 0] for batch in batches])
                .cpu()
                .numpy()
            )

        def compute_loss() -> torch.Tensor:
            fold = rng.integers(EDGE_FOLD_COUNT)
            positives = edges[rng.permutation(np.flatnonzero(folds == fold))[: PAIR_BATCH_SIZE // 2]]
            uniform_negatives = rng.integers(graph.node_count, size=positives.shape)
            degree_matched_negatives = rng.choice(positives.ravel(), positives.shape)
            batch = np.concatenate(
                [
                    positives,
                    np.where(
                        rng.random((len(positives), 1)) < 0.5, uniform_negatives, degree_matched_negatives
                    ),
                ]
            )
            endpoints, endpoint_indices = (
                np.unique(batch, return_inverse=True) if use_sampling else (all_nodes, batch)
            )
            embedding = fold_propagators[fold].compute_outputs(
                encoder, features, endpoints, rng if use_sampling else None
            )
            logits = decoder(multiply_pair_rows(embedding, endpoint_indices))[:, 0]
            return compute_supervised_loss(logits, np.repeat([1, 0], len(positives)))

        return torch.nn.ModuleList([encoder, decoder]), compute_loss, predict

    return _train_and_select(view, context, LINK_GRID, build_setup)


def _train_and_select(
    view: View,
    context: Context,
    grid: tuple[tuple[tuple[str, ...], float], ...],
    build_setup: Callable[[torch.Tensor, float], TrainingSetup],
) -> np.ndarray:
    """Train a model for each (feature names, dropout rate) in `grid`, and return the best predictions."""
    arrays = context.arrays
    spectral_features = {
        "vectors": arrays["vectors"],
        "svd": arrays["singular_vectors"] * np.sqrt(arrays["singular_values"]),
    }
    blocks = {name: ROW_NORM * normalise_rows_l2(block) for name, block in spectral_features.items()}
    blocks["structural"] = standardise_log_features(arrays["structural"])

    attributes = _reduce_attributes(view.graph, context.seed)
    valid, params = view.valid[0], context.params
    if view.queries.ndim == 2:  # the pairs are shuffled, so a prefix suffices for early stopping
        valid = valid[np.arange(min(len(valid), PAIR_BATCH_SIZE))]

    def fit_and_predict(feature_names: tuple[str, ...], dropout_rate: float, items: np.ndarray) -> np.ndarray:
        torch.manual_seed(context.seed)
        features = np.hstack([*(blocks[name] for name in feature_names), attributes], dtype=np.float32)
        model, compute_loss, predict = build_setup(
            torch.as_tensor(features, device=context.device), dropout_rate
        )
        hyperparameters = params["epochs"], params["learning_rate"], params["weight_decay"]
        fit_model(
            model.to(context.device),
            compute_loss,
            lambda: compute_validation_score(predict(valid.items), valid.targets),
            *hyperparameters,
        )
        with torch.no_grad():
            return predict(items)

    return predict_with_best_candidate(
        view, lambda _, items: (fit_and_predict(*setting, items) for setting in grid)
    )


def _reduce_attributes(graph: Graph, seed: int) -> np.ndarray:
    """Return up to MAX_ATTRIBUTE_WIDTH dense, centred columns with a mean row norm of ROW_NORM."""
    if graph.attributes is None:
        return np.empty((graph.node_count, 0), np.float32)
    attributes = get_scaled_attributes(graph)
    if attributes.shape[1] <= MAX_ATTRIBUTE_WIDTH:
        columns = attributes.toarray()
    else:
        from sklearn.utils.extmath import randomized_svd  # slow to import

        vectors, values, _ = randomized_svd(attributes, MAX_ATTRIBUTE_WIDTH, random_state=seed)
        columns = vectors * values
    columns -= columns.mean(axis=0)
    return np.asarray(ROW_NORM * columns / (np.linalg.norm(columns, axis=1).mean() or 1))
