"""Few-shot `netfm_sage`: cross-validation selects the frozen encoder or a fine-tuned last layer.

Only the last layer is trained, because few labels cannot constrain more. Its inputs are constant, so a step
computes only the labelled rows. On a large graph their neighbours are sampled, as in pretraining.
"""

import copy
from collections.abc import Iterator

import numpy as np
import torch

from netspectra.features.sampling import needs_neighbour_sampling, sample_row_entries
from netspectra.models.message_passing import SparseOperator, select_rows
from netspectra.models.trainer import compute_supervised_loss
from netspectra.netfm.sage.inference import load_encoder
from netspectra.netfm.sage.model import LAYER_COUNT, build_encoder_inputs
from netspectra.spectral.operators import build_transition_matrix
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import predict_with_best_candidate
from netspectra.tasks.probe import generate_class_candidates, normalise_embedding
from netspectra.tasks.views import Examples, View

LEARNING_RATE = 1e-3
FAN_OUT = 15
SCALING_SAMPLE_SIZE = 20_000
"""Number of extra nodes embedded on a large graph to estimate the embedding's mean and scale."""


def classify(view: View, context: Context) -> np.ndarray:
    """Classify the queries with the best probe on the frozen or the fine-tuned embedding.

    Parameters
    ----------
    view
        Graph, labelled nodes and query nodes.
    context
        Seed, device, checkpoint, cached features and the parameter `finetune_steps`.

    Returns
    -------
    probabilities
        Shape (queries, classes).
    """
    tuner = _LastLayerTuner(view, context)

    def generate_candidates(train: Examples, nodes: np.ndarray) -> Iterator[np.ndarray]:
        embedded_nodes = np.union1d(tuner.scaling_nodes, np.union1d(train.items, nodes))
        local_train = Examples(np.searchsorted(embedded_nodes, train.items), train.targets)
        for step in tuner.run_steps(train):
            if step in (0, context.params["finetune_steps"]):
                with torch.no_grad():
                    embedding = (
                        tuner.layer(*(select_rows(block, embedded_nodes) for block in tuner.inputs))
                        .cpu()
                        .numpy()
                    )
                yield from generate_class_candidates(
                    normalise_embedding(embedding),
                    view.classes,
                    local_train,
                    np.searchsorted(embedded_nodes, nodes),
                )

    return predict_with_best_candidate(view, generate_candidates)


def predict_per_epoch(view: View, context: Context) -> Iterator[np.ndarray]:
    """Predict with the fine-tuning head before the first step and after each step.

    Parameters
    ----------
    view
        Graph, training examples and query nodes or pairs.
    context
        Seed, device, checkpoint, cached features and the parameter `finetune_steps`.

    Yields
    ------
    probabilities
        Shape (queries, classes) for nodes, or (queries,) for pairs.
    """
    tuner = _LastLayerTuner(view, context)
    for _ in tuner.run_steps(view.train):
        with torch.no_grad():
            logits = tuner.compute_logits(view.queries).double()
        yield (logits.sigmoid() if logits.ndim == 1 or view.multilabel else logits.softmax(1)).cpu().numpy()


class _LastLayerTuner:
    def __init__(self, view: View, context: Context) -> None:
        self.encoder, self.context = load_encoder(context), context
        self.output_count = 1 if view.queries.ndim == 2 else view.classes
        self.transition = build_transition_matrix(view.graph.adjacency)
        self.use_sampling = needs_neighbour_sampling(view.graph.adjacency)
        self.rng = np.random.default_rng(context.seed)
        self.scaling_nodes = self.rng.permutation(view.graph.node_count)[
            : SCALING_SAMPLE_SIZE if self.use_sampling else None
        ]
        aggregate = SparseOperator(self.transition, context.device)
        with torch.no_grad():
            self_features = self.encoder(
                build_encoder_inputs(view.graph, context.arrays, context.device), aggregate, LAYER_COUNT - 1
            )
            self.inputs = self_features, aggregate(self_features)

    def run_steps(self, train: Examples) -> Iterator[int]:
        """Reset the layer and the head, then train. Yield the number of completed steps, from 0."""
        torch.manual_seed(self.context.seed)
        self.layer = copy.deepcopy(self.encoder.layers[-1])
        self.head = torch.nn.Linear(self.inputs[0].shape[1], self.output_count).to(self.context.device)
        optimiser = torch.optim.Adam([*self.layer.parameters(), *self.head.parameters()], LEARNING_RATE)
        yield 0
        for step in range(1, self.context.params["finetune_steps"] + 1):
            optimiser.zero_grad()
            compute_supervised_loss(
                self.compute_logits(train.items, self.use_sampling), train.targets
            ).backward()
            optimiser.step()
            yield step

    def compute_logits(self, items: np.ndarray, sample_neighbours: bool = False) -> torch.Tensor:
        (self_features, neighbour_features), nodes = self.inputs, items.ravel()
        if sample_neighbours:
            aggregate = SparseOperator(
                sample_row_entries(self.transition, nodes, FAN_OUT, self.rng), self.context.device
            )
        embedding = self.layer(
            select_rows(self_features, nodes),
            aggregate(self_features) if sample_neighbours else select_rows(neighbour_features, nodes),
        )
        return self.head(embedding[::2] * embedding[1::2])[:, 0] if items.ndim == 2 else self.head(embedding)
