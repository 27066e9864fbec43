"""Synthetic labels, weights and attributes for any topology, so that topology does not reveal the task."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import dijkstra

from netspectra.features.louvain import detect_louvain_communities
from netspectra.features.structural import compute_structural_features, standardise_columns
from netspectra.graph import UNLABELLED, Graph
from netspectra.netfm.nodes.training_tasks.topologies import sample_class_count, sample_log_uniform
from netspectra.spectral.operators import build_transition_matrix, multiply_sparse


def generate_smooth_noise(
    graph: Graph, column_count: int, rng: np.random.Generator, max_steps: float = 40
) -> np.ndarray:
    """Generate Gaussian noise and smooth it by neighbour averaging.

    Parameters
    ----------
    graph
        Input graph.
    column_count
        Number of independent signals.
    rng
        Random number generator.
    max_steps
        Upper bound of the log-uniform number of smoothing steps.

    Returns
    -------
    noise
        Standardised columns, shape (nodes, column_count).
    """
    transition = build_transition_matrix(graph.adjacency)
    field = rng.standard_normal((graph.node_count, column_count), np.float32)
    field /= np.sqrt(graph.degrees + 1, dtype=np.float32)[:, None]
    for _ in range(int(sample_log_uniform(rng, max_steps / 20, max_steps))):
        field = 0.3 * field + 0.7 * multiply_sparse(transition, field)
    return standardise_columns(np.tanh(standardise_columns(field)))


def generate_community_labels(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """Assign classes to Louvain communities or graph Voronoi cells, then apply noisy majority voting.

    Parameters
    ----------
    graph
        Input graph.
    rng
        Random number generator.

    Returns
    -------
    labels
        Shape (nodes,).
    """
    node_count, class_count = graph.node_count, sample_class_count(graph.node_count, rng)
    if rng.random() < 0.5:
        regions = detect_louvain_communities(
            graph.keep_edges(rng.random(graph.edge_count) < 0.7), int(rng.integers(2**31))
        )
    else:
        edge_lengths = graph.adjacency.copy()
        edge_lengths.data = rng.exponential(size=edge_lengths.nnz) * graph.degrees.repeat(graph.degrees)
        seeds = rng.permutation(node_count)[: int(class_count * sample_log_uniform(rng, 1, 30))]
        regions = dijkstra(edge_lengths, indices=seeds, min_only=True, return_predecessors=True)[2]
        regions = np.where(regions < 0, np.arange(node_count), regions)
    # Smooth logits make adjacent regions likely to share a class.
    logits = np.zeros((node_count, class_count))
    np.add.at(logits, regions, generate_smooth_noise(graph, class_count, rng, 150))
    logits = logits[regions] / np.bincount(regions)[regions, None]
    labels = (logits + sample_log_uniform(rng, 0.03, 2) * rng.normal(size=logits.shape)[regions]).argmax(
        axis=1
    )
    transition = build_transition_matrix(graph.adjacency)
    for _ in range(rng.integers(3)):
        votes = np.eye(class_count, dtype=np.float32)[labels]
        labels = (
            multiply_sparse(transition, votes) + 0.2 * votes + 0.1 * rng.gumbel(size=votes.shape)
        ).argmax(axis=1)
    return labels


def generate_role_labels(graph: Graph, rng: np.random.Generator) -> np.ndarray:
    """Generate labels from noisy linear functions of the structural features.

    Parameters
    ----------
    graph
        Input graph.
    rng
        Random number generator.

    Returns
    -------
    labels
        Shape (nodes,): quantile bins of one score with probability 0.8, else the argmax of several.
    """
    features = compute_structural_features(graph)
    self_features = standardise_columns(np.log1p(10 * features / (features.mean(axis=0) + 1e-12)))
    predictors = np.hstack(
        [
            self_features,
            standardise_columns(multiply_sparse(build_transition_matrix(graph.adjacency), self_features)),
        ]
    )
    class_count, is_ordinal = int(sample_log_uniform(rng, 2, 9)), rng.random() < 0.8
    width = 1 if is_ordinal else class_count
    coefficients = rng.normal(size=(predictors.shape[1], width)) * (rng.uniform(0, 0.3) if is_ordinal else 1)
    coefficients[0] += is_ordinal
    regional = rng.uniform(0, 0.9) ** 2 * generate_smooth_noise(graph, width, rng)
    noise = sample_log_uniform(rng, 0.2, 1) * rng.standard_t(5, regional.shape)
    scores = standardise_columns(predictors @ coefficients) + regional + noise
    if not is_ordinal:
        return scores.argmax(axis=1)
    quantiles = (
        np.arange(1, class_count) / class_count
        if rng.random() < 0.75
        else np.sort(rng.uniform(0.05, 0.95, class_count - 1))
    )
    return np.searchsorted(np.quantile(scores, quantiles), scores[:, 0])


def add_label_noise(graph: Graph, labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Replace random labels with those of other nodes, more often at low degree.

    Parameters
    ----------
    graph
        Input graph.
    labels
        Shape (nodes,).
    rng
        Random number generator.

    Returns
    -------
    labels
        Noisy copy.
    """
    noise_probabilities = (
        0.3 * rng.random() ** 2 * ((graph.degrees + 1) / (graph.degrees.mean() + 1)) ** -rng.uniform(0, 0.5)
    )
    return np.where(rng.random(len(labels)) < noise_probabilities, rng.permutation(labels), labels)


def remap_classes(labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Randomly merge or drop classes, or select one column of multi-label targets.

    Parameters
    ----------
    labels
        Shape (nodes,) or (nodes, labels).
    rng
        Random number generator.

    Returns
    -------
    labels
        Shape (nodes,). Nodes of dropped classes are `UNLABELLED`.
    """
    if labels.ndim == 2:
        return labels[:, rng.integers(labels.shape[1])].astype(np.int64)
    class_count, variate = labels.max() + 1, rng.random()
    class_map = np.arange(class_count)
    if class_count > 2 and variate < 0.25:
        class_map = rng.integers(int(sample_log_uniform(rng, 2, class_count)), size=class_count)
    elif class_count > 2 and variate < 0.35:
        class_map[rng.random(class_count) < 0.3] = UNLABELLED
    return np.where(labels == UNLABELLED, UNLABELLED, class_map[labels])


def add_random_weights(graph: Graph, rng: np.random.Generator) -> Graph:
    """Assign log-normal edge weights, whose mean may be higher within classes.

    Parameters
    ----------
    graph
        Labelled graph.
    rng
        Random number generator.

    Returns
    -------
    graph
        Weighted copy.
    """
    edges, labels = graph.edges(), np.asarray(graph.labels).reshape(graph.node_count, -1)
    same_class = (labels[edges[:, 0]] == labels[edges[:, 1]]).all(axis=1)
    weights = rng.lognormal(max(rng.uniform(-1, 2), 0) * same_class, rng.uniform(0.2, 1.5))
    return replace(graph, adjacency=Graph.from_edges(edges, graph.node_count, weights).adjacency)


def generate_attributes(graph: Graph, rng: np.random.Generator) -> sp.csr_array:
    """Generate attributes from latent topics that depend on class, neighbourhood and noise.

    Parameters
    ----------
    graph
        Graph with one label per node.
    rng
        Random number generator.

    Returns
    -------
    attributes
        Real values or a binary bag of words, shape (nodes, attributes).
    """
    labels, topic_count = np.asarray(graph.labels), int(sample_log_uniform(rng, 2, 40))
    latent = sample_log_uniform(rng, 0.15, 1.5) * rng.normal(size=(labels.max() + 1, topic_count))[labels]
    latent += rng.uniform(0, 1) * generate_smooth_noise(graph, topic_count, rng) + rng.uniform(
        0.2, 1
    ) * rng.normal(size=latent.shape)
    if rng.random() < 0.4:
        values = (
            latent @ rng.normal(size=(topic_count, int(sample_log_uniform(rng, 1, 128)))) / topic_count**0.5
        )
        values += rng.uniform(0.1, 1.5) * rng.normal(size=values.shape)
        return sp.csr_array((np.exp(values / 2) if rng.random() < 0.3 else values).astype(np.float32))
    width, document_length = int(sample_log_uniform(rng, 100, 1500)), sample_log_uniform(rng, 8, 60)
    loadings = rng.normal(size=(topic_count, width)) * rng.uniform(0.6, 1.4) / topic_count**0.5
    rates = np.exp((latent @ loadings + rng.normal(size=width)).astype(np.float32))
    rates *= document_length / rates.sum(axis=1, keepdims=True)
    return sp.csr_array(rng.random(rates.shape, np.float32) < rates, dtype=np.float32)
