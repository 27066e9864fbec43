"""Fine-tune NetFM's pretrained networks on a view's examples, and predict after each epoch.

Only the explorer uses this module. The leaderboard evaluates the frozen model.
"""

import copy
import logging
from collections.abc import Callable, Iterator

import numpy as np
import torch

from netspectra.errors import UserError
from netspectra.graph import UNLABELLED
from netspectra.models.trainer import compute_supervised_loss
from netspectra.netfm.links.features.extractor import PairFeatureExtractor
from netspectra.netfm.links.model import LinkModel
from netspectra.netfm.nodes.features.representations import NodeRepresentations, compute_representations
from netspectra.netfm.nodes.in_context.classifier import InContextClassifier
from netspectra.netfm.nodes.in_context.network_inputs import NetworkInputBuilder
from netspectra.netfm.nodes.model import NodeModel
from netspectra.netfm.nodes.pretraining import build_episode_step
from netspectra.netfm.nodes.training_tasks.episodes import (
    QUERIES_PER_EPISODE,
    NodeEpisode,
    build_node_episode,
)
from netspectra.netfm.weights import load_submodel_weights
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

LEARNING_RATE = 3e-4
"""One tenth of the pretraining learning rate."""
FOLD_COUNT, STEPS_PER_EPOCH = 5, 5
PAIRS_PER_STEP, MAX_TRAINING_PAIRS, INFERENCE_BATCH_SIZE = 256, 4096, 1 << 14
type StateDict = dict[str, torch.Tensor]

log = logging.getLogger(__name__)


def classify(view: View, context: Context, epoch_count: int) -> np.ndarray:
    """Fine-tune the node model by predicting each fold of the training labels from the other folds.

    Parameters
    ----------
    view
        Graph, training labels and query nodes.
    context
        Seed and pretrained checkpoint.
    epoch_count
        Number of fine-tuning epochs.

    Returns
    -------
    probabilities
        Shape (epochs, queries, classes).

    Raises
    ------
    UserError
        If the training labels yield no episode.
    """
    rng, model = np.random.default_rng(context.seed), NodeModel()
    representations = compute_representations(view.graph, rng)
    train_nodes = view.train.items
    targets = view.train.targets
    targets = targets.astype(bool) if view.multilabel else targets[:, None] == np.arange(view.classes)
    non_constant = targets.any(axis=0) & ~targets.all(axis=0)
    # Copy the generator so that the experts match the frozen model's and only the weights differ.
    frozen_rng = copy.deepcopy(rng)
    fold_episodes = list(
        _generate_fold_episodes(representations, train_nodes, targets[:, non_constant], view.multilabel, rng)
    )
    if not fold_episodes:
        raise UserError(
            f"Fine-tuning found no cross-validation fold with two training classes and a query node "
            f"among {len(train_nodes)} training labels. Label more nodes or set epochs=0."
        )
    step = build_episode_step(model, fold_episodes, "cpu")
    states = _train_epochs(
        model,
        load_submodel_weights(context, "nodes"),
        epoch_count,
        lambda: (step(rng)[0] for _ in range(STEPS_PER_EPOCH)),
    )
    classifier = _PerEpochClassifier(states, representations, frozen_rng)
    predict = classifier.predict_multi_label if view.multilabel else classifier.predict_single_label
    probabilities = np.tile(targets.all(axis=0).astype(np.float32), (epoch_count * len(view.queries), 1))
    probabilities[:, non_constant] = predict(
        train_nodes, targets[:, non_constant], np.tile(view.queries, epoch_count)
    )
    return probabilities.reshape(epoch_count, len(view.queries), -1)


def links(view: View, context: Context, epoch_count: int) -> np.ndarray:
    """Fine-tune the link model, in place of the logistic correction of frozen inference.

    Parameters
    ----------
    view
        Graph, labelled pairs and query pairs.
    context
        Seed and pretrained checkpoint.
    epoch_count
        Number of fine-tuning epochs.

    Returns
    -------
    probabilities
        Shape (epochs, queries).
    """
    rng, model = np.random.default_rng(context.seed), LinkModel()
    examples = view.valid[0] if view.valid else view.train  # without valid, train holds visible edges
    extractor = PairFeatureExtractor(view.graph, context.seed)
    channels = torch.from_numpy(extractor.channels).float()
    features = torch.from_numpy(extractor(examples.items[:MAX_TRAINING_PAIRS]))

    def generate_losses() -> Iterator[torch.Tensor]:
        for batch in np.array_split(rng.permutation(len(features)), len(features) // PAIRS_PER_STEP + 1):
            yield compute_supervised_loss(model(features[batch], channels)[:, 0], examples.targets[batch])

    states = _train_epochs(model, load_submodel_weights(context, "links"), epoch_count, generate_losses)
    probabilities = np.empty((epoch_count, len(view.queries)))
    for batch in np.array_split(
        np.argsort(view.queries[:, 0]), len(view.queries) // INFERENCE_BATCH_SIZE + 1
    ):
        log.info("scoring %d of %d pairs at each epoch", len(batch), len(view.queries))
        query_features = torch.from_numpy(extractor(view.queries[batch]))
        for epoch, state in enumerate(states):
            model.load_state_dict(state)
            with torch.no_grad():
                probabilities[epoch, batch] = model(query_features, channels)[:, 0].double().sigmoid().numpy()
    return probabilities


def _train_epochs(
    model: torch.nn.Module,
    weights: dict[str, np.ndarray],
    epoch_count: int,
    generate_losses: Callable[[], Iterator[torch.Tensor]],
) -> list[StateDict]:
    """Return the state after each epoch. `generate_losses` yields one loss per step of an epoch."""
    model.load_state_dict({name: torch.tensor(values) for name, values in weights.items()})
    optimiser, states = torch.optim.Adam(model.parameters(), LEARNING_RATE), []
    for epoch in range(1, epoch_count + 1):
        values = []
        for loss in generate_losses():
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            values.append(loss.item())
        log.info("epoch %d of %d: loss %.4f", epoch, epoch_count, np.mean(values))
        states.append({name: tensor.clone() for name, tensor in model.state_dict().items()})
    return states


def _generate_fold_episodes(
    representations: NodeRepresentations,
    train_nodes: np.ndarray,
    targets: np.ndarray,
    multilabel: bool,
    rng: np.random.Generator,
) -> Iterator[NodeEpisode]:
    """Yield one episode per fold. For multi-label targets, each episode uses one random label."""
    for fold in np.array_split(rng.permutation(train_nodes), FOLD_COUNT) if targets.size else ():
        labels = np.full(len(representations.node_features), UNLABELLED)
        support_nodes = np.setdiff1d(train_nodes, fold)
        labels[train_nodes] = (
            targets[:, rng.integers(targets.shape[1])] if multilabel else targets.argmax(axis=1)
        )
        queries = fold[np.isin(labels[fold], labels[support_nodes])]
        if len(queries) and len(np.unique(labels[support_nodes])) > 1:
            log.info("holding out %d of %d training labels", len(queries), len(train_nodes))
            yield build_node_episode(
                representations,
                labels,
                support_nodes,
                rng.choice(queries, QUERIES_PER_EPISODE, len(queries) < QUERIES_PER_EPISODE),
                None,
                rng,
            )


class _PerEpochClassifier(InContextClassifier):
    """Classifier that fits the experts once and evaluates one copy of the queries per state."""

    def __init__(
        self, states: list[StateDict], representations: NodeRepresentations, rng: np.random.Generator
    ) -> None:
        weights = [{name: tensor.numpy() for name, tensor in state.items()} for state in states]
        super().__init__(weights[0], representations, None, rng)
        self.classifiers = [InContextClassifier(state, representations, None, rng) for state in weights]

    def _predict(self, input_builder: NetworkInputBuilder, queries: np.ndarray) -> np.ndarray:
        epoch_queries = zip(self.classifiers, np.split(queries, len(self.classifiers)), strict=True)
        return np.vstack([classifier._predict(input_builder, nodes) for classifier, nodes in epoch_queries])
