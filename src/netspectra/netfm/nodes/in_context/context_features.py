"""Class-, node- and task-level inputs of the gating network, scaled to about unit magnitude.

Counts are clipped to the range seen in pretraining, so that very large graphs stay in distribution.
"""

import numpy as np

from netspectra.netfm.nodes.features.representations import NodeRepresentations
from netspectra.netfm.nodes.in_context.expert_scores import SupportSet


def compute_class_features(
    support: SupportSet, pseudo_labels: np.ndarray, validation_probabilities: np.ndarray
) -> np.ndarray:
    """Compute each class's labelled and predicted frequency, relative recall and inverse root count.

    Parameters
    ----------
    support
        Labelled nodes and their validation split.
    pseudo_labels
        First-stage probabilities, shape (nodes, classes).
    validation_probabilities
        First-stage probabilities of the validation rows with their labels held out.

    Returns
    -------
    features
        Shape (classes, 4).
    """
    counts, targets = support.targets.sum(axis=0), support.targets[support.validation_rows]
    is_correct = targets[np.arange(len(targets)), validation_probabilities.argmax(axis=1)]
    recall = (is_correct - is_correct.sum() / max(len(is_correct), 1)) @ targets / (targets.sum(axis=0) + 2)
    predicted_frequencies = pseudo_labels.mean(axis=0) * len(counts)
    return np.column_stack(
        [np.log(counts / counts.mean()) / 2, np.log(predicted_frequencies) / 2, recall, counts**-0.5]
    )


def compute_label_density_features(representations: NodeRepresentations, support: SupportSet) -> np.ndarray:
    """Compute the labelled fraction of each node's neighbours and the label density at 2 to 3 hops.

    Parameters
    ----------
    representations
        Label-independent node representations of the graph.
    support
        Labelled nodes and their validation split.

    Returns
    -------
    features
        Shape (nodes, 2).
    """
    transition = representations.transition
    labelled = np.zeros(len(representations.node_features), np.float32)
    labelled[support.nodes] = 1
    one_hop = transition @ labelled
    two_hop = transition @ one_hop
    return np.column_stack([one_hop, np.log(0.1 + (two_hop + transition @ two_hop) / labelled.mean()) / 2])


def compute_task_features(
    support: SupportSet,
    node_count: int,
    validation_probabilities: np.ndarray,
    sample_probabilities: np.ndarray,
    neighbour_probabilities: np.ndarray,
) -> np.ndarray:
    """Summarise the label counts and the first stage's accuracy, confidence and homophily.

    Parameters
    ----------
    support
        Labelled nodes and their validation split.
    node_count
        Number of nodes.
    validation_probabilities
        First-stage probabilities of the validation rows with their labels held out.
    sample_probabilities
        First-stage probabilities of a node sample, shape (sample, classes).
    neighbour_probabilities
        The same for one random neighbour of each sampled node.

    Returns
    -------
    features
        Shape (10,), clipped to [-4, 4].
    """
    counts, labels = support.targets.sum(axis=0), support.targets[support.validation_rows].argmax(axis=1)
    class_count, largest_class_count = len(counts), (counts == counts.max()).sum()
    centred = sample_probabilities - sample_probabilities.mean(axis=0)
    summary = [
        np.log(min(class_count, 50)) - 2,
        np.log(min(counts.mean(), 500)) / 2 - 1.5,
        np.log(max(len(support.nodes) / node_count, 1e-3)) / 2 + 1,
        np.log1p(len(labels)) / 2 - 2,
        # Equal counts indicate K-shot sampling, under which counts do not reflect class frequencies.
        2 * largest_class_count / class_count * (largest_class_count > 1) - 1,
        min(np.log(counts).std(), 2),
        2 * ((validation_probabilities.argmax(axis=1) == labels).sum() + 1) / (len(labels) + 2) - 1,
        np.log(validation_probabilities[np.arange(len(labels)), labels] * class_count).sum()
        / (len(labels) + 2)
        / np.log(class_count),
        2 * sample_probabilities.max(axis=1).mean() - 1,
        (centred * neighbour_probabilities).sum() / ((centred**2).sum() + 0.01),
    ]
    return np.array(summary, np.float32).clip(-4, 4)
