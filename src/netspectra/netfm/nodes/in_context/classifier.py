"""In-context node classification in NumPy."""

from collections.abc import Mapping

import numpy as np
from scipy.special import expit

from netspectra.netfm.nodes.features.representations import NodeRepresentations
from netspectra.netfm.nodes.in_context.expert_scores import SupportSet
from netspectra.netfm.nodes.in_context.experts import fit_experts
from netspectra.netfm.nodes.in_context.network import GatingNetwork
from netspectra.netfm.nodes.in_context.network_inputs import CANDIDATE_COUNT, NetworkInputBuilder


class InContextClassifier:
    """Classifier that fits the experts to each set of labels and combines them with frozen weights.

    Parameters
    ----------
    state
        Node model weights.
    representations
        Label-independent node representations of the graph.
    excluded_channel
        Name of the input channel to omit, or None.
    rng
        Random number generator.
    """

    def __init__(
        self,
        state: Mapping[str, np.ndarray],
        representations: NodeRepresentations,
        excluded_channel: str | None,
        rng: np.random.Generator,
    ) -> None:
        self.network = GatingNetwork(state, np)
        self.representations = representations
        self.excluded_channel = excluded_channel
        self.rng = rng

    def predict_single_label(
        self, train_nodes: np.ndarray, targets: np.ndarray, queries: np.ndarray
    ) -> np.ndarray:
        """Predict one class per query.

        Parameters
        ----------
        train_nodes
            Indices of the labelled nodes.
        targets
            One-hot labels, shape (train nodes, classes), with at least two columns and none empty.
        queries
            Indices of the nodes to classify.

        Returns
        -------
        probabilities
            Shape (queries, classes). Each row sums to 1.
        """
        support = SupportSet.from_labels(train_nodes, targets.astype(np.float32), self.rng)
        expert_scores = fit_experts(self.representations, support, self.excluded_channel)
        return self._predict(
            NetworkInputBuilder(
                self.representations, support, expert_scores, self.excluded_channel, self.rng
            ),
            queries,
        )

    def predict_multi_label(
        self, train_nodes: np.ndarray, targets: np.ndarray, queries: np.ndarray
    ) -> np.ndarray:
        """Predict each label as a binary problem. The first-stage experts are fitted once for all labels.

        Parameters
        ----------
        train_nodes
            Indices of the labelled nodes.
        targets
            Boolean, shape (train nodes, labels). Each column must contain both values.
        queries
            Indices of the nodes to classify.

        Returns
        -------
        probabilities
            Shape (queries, labels).
        """
        label_count = targets.shape[1]
        support = SupportSet.from_labels(
            train_nodes, np.hstack([targets, ~targets]).astype(np.float32), self.rng
        )
        expert_scores = fit_experts(self.representations, support, self.excluded_channel)
        probabilities = np.empty((len(queries), label_count), np.float32)
        for label in range(label_count):
            columns = np.array([label, label_count + label])
            binary_scores = {name: scores.select_classes(columns) for name, scores in expert_scores.items()}
            input_builder = NetworkInputBuilder(
                self.representations,
                support.select_classes(columns),
                binary_scores,
                self.excluded_channel,
                self.rng,
            )
            probabilities[:, label] = self._predict(input_builder, queries)[:, 0]
        return probabilities

    def _predict(self, input_builder: NetworkInputBuilder, queries: np.ndarray) -> np.ndarray:
        weights, summary = self.network.compute_expert_weights(
            _add_task_axis(input_builder.get_task_inputs())
        )
        probabilities = np.empty((len(queries), input_builder.class_count), np.float32)
        for batch in input_builder.split_batches(len(queries)):
            inputs, candidates, remainder_distribution = input_builder.build_node_inputs(queries[batch])
            (logits,) = self.network.compute_logits(weights, summary, _add_task_axis(inputs))
            remainder_probability = expit(logits[:, -1:]) * (input_builder.class_count > CANDIDATE_COUNT)
            probabilities[batch] = remainder_probability * remainder_distribution
            np.put_along_axis(
                probabilities[batch], candidates, (1 - remainder_probability) * np.exp(logits[:, :-1]), axis=1
            )
        return probabilities


def _add_task_axis(inputs: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {name: values[None] for name, values in inputs.items()}
