"""Node classification episodes: the network inputs and targets of one sampled task."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from netspectra.graph import UNLABELLED, Graph
from netspectra.netfm.channels import CHANNELS
from netspectra.netfm.nodes.features.representations import NodeRepresentations, compute_representations
from netspectra.netfm.nodes.in_context.expert_scores import SupportSet
from netspectra.netfm.nodes.in_context.experts import fit_experts
from netspectra.netfm.nodes.in_context.network_inputs import CANDIDATE_COUNT, NetworkInputBuilder
from netspectra.netfm.nodes.training_tasks import labels as synthetic
from netspectra.netfm.nodes.training_tasks.topologies import (
    generate_block_model,
    generate_latent_space_graph,
    sample_log_uniform,
)

type NodeEpisode = dict[str, np.ndarray]

SOURCE_PROBABILITIES = {
    "labelled": 0.28,
    "relabelled": 0.2,
    "blocks": 0.27,
    "heterophilous": 0.07,
    "latent": 0.18,
}
LARGE_GRAPH_PROBABILITY = 0.14
EPISODES_PER_GRAPH = 6
QUERIES_PER_EPISODE = 128
CHANNEL_DROPOUT = 0.12


def generate_node_episodes(
    corpus: Sequence[Graph], max_nodes: int, rng: np.random.Generator
) -> Iterator[NodeEpisode]:
    """Sample one graph and yield up to `EPISODES_PER_GRAPH` episodes on it.

    Parameters
    ----------
    corpus
        Real graphs, labelled or not.
    max_nodes
        Maximum node count of a synthetic graph. A corpus subgraph has at most twice as many.
    rng
        Random number generator.

    Yields
    ------
    episode
        See `build_node_episode`.
    """
    graph, has_real_labels = _sample_labelled_graph(corpus, max_nodes, rng)
    representations = compute_representations(graph, rng)
    for _ in range(EPISODES_PER_GRAPH):
        labels, variate = np.asarray(graph.labels), rng.random()
        if variate < 0.17:
            labels = synthetic.generate_role_labels(graph, rng)
        elif variate < 0.23:
            labels = synthetic.add_label_noise(graph, synthetic.generate_community_labels(graph, rng), rng)
        elif not has_real_labels:
            labels = synthetic.add_label_noise(graph, labels, rng)
        labels = synthetic.remap_classes(labels, rng)
        support_nodes, queries = _split_support_and_queries(labels, rng)
        excluded_channel = str(rng.choice(CHANNELS)) if rng.random() < CHANNEL_DROPOUT else None
        if excluded_channel is None and rng.random() < (0.5 if has_real_labels else 0.15):
            excluded_channel = "attributes"
        if len(np.unique(labels[support_nodes])) > 1 and len(queries):
            yield build_node_episode(
                representations,
                labels,
                support_nodes,
                rng.choice(queries, QUERIES_PER_EPISODE, len(queries) < QUERIES_PER_EPISODE),
                excluded_channel,
                rng,
            )


def build_node_episode(
    representations: NodeRepresentations,
    labels: np.ndarray,
    support_nodes: np.ndarray,
    queries: np.ndarray,
    excluded_channel: str | None,
    rng: np.random.Generator,
) -> NodeEpisode:
    """Fit the experts to the support nodes and compute the network inputs of the queries.

    Parameters
    ----------
    representations
        Label-independent node representations of the graph.
    labels
        Class of each node, shape (nodes,).
    support_nodes
        Indices of the nodes whose labels are visible.
    queries
        Indices of the nodes to classify.
    excluded_channel
        Name of the input channel to omit, or None.
    rng
        Random number generator.

    Returns
    -------
    episode
        Inputs padded to `CANDIDATE_COUNT` classes, and `targets`: the true class's index among the
        candidates, or `CANDIDATE_COUNT` if it is not one of them.
    """
    classes = np.unique(labels[support_nodes])
    support = SupportSet.from_labels(
        support_nodes, (labels[support_nodes, None] == classes).astype(np.float32), rng
    )
    input_builder = NetworkInputBuilder(
        representations,
        support,
        fit_experts(representations, support, excluded_channel),
        excluded_channel,
        rng,
    )
    inputs, candidates, _ = input_builder.build_node_inputs(queries)
    is_target = classes[candidates] == labels[queries, None]
    inputs["targets"] = np.where(is_target.any(axis=1), is_target.argmax(axis=1), CANDIDATE_COUNT).astype(
        np.int8
    )
    pad_widths = [(0, 0), (0, CANDIDATE_COUNT - candidates.shape[1]), (0, 0)]
    inputs["padding"] = np.pad(inputs["padding"], pad_widths[:2], constant_values=-1e4)
    inputs |= {name: np.pad(inputs[name], pad_widths).astype(np.float16) for name in ("scores", "classes")}
    return input_builder.get_task_inputs() | inputs


def _sample_labelled_graph(
    corpus: Sequence[Graph], max_nodes: int, rng: np.random.Generator
) -> tuple[Graph, bool]:
    """Return a labelled graph and whether its labels are real."""
    source = rng.choice(list(SOURCE_PROBABILITIES), p=list(SOURCE_PROBABILITIES.values()))
    low, high = (
        (max_nodes / 4, max_nodes)
        if rng.random() < LARGE_GRAPH_PROBABILITY
        else (min(200, max_nodes), min(3000, max_nodes))
    )
    node_count = int(sample_log_uniform(rng, low, high))
    eligible_graphs = [
        graph for graph in corpus if graph.edge_count and (graph.class_count > 1 or source != "labelled")
    ]
    if source in ("labelled", "relabelled") and eligible_graphs:
        sampling_weights = np.array([min(graph.node_count, 20_000) for graph in eligible_graphs]) ** 0.3
        graph = _sample_subgraph(
            eligible_graphs[rng.choice(len(eligible_graphs), p=sampling_weights / sampling_weights.sum())],
            2 * node_count,
            rng,
        )
        if source == "labelled":
            return graph, True
        graph = replace(graph, labels=synthetic.generate_community_labels(graph, rng), attributes=None)
    elif source == "latent":
        graph = generate_latent_space_graph(node_count, rng)
    else:
        graph = generate_block_model(node_count, rng, source == "heterophilous")
    if rng.random() < 0.1:
        graph = synthetic.add_random_weights(graph, rng)
    return replace(
        graph, attributes=synthetic.generate_attributes(graph, rng) if rng.random() < 0.3 else None
    ), False


def _sample_subgraph(graph: Graph, max_nodes: int, rng: np.random.Generator) -> Graph:
    """Take at most `max_nodes` nodes in breadth-first order, and drop edges with probability 0.3."""
    if graph.node_count > max_nodes:
        order = breadth_first_order(
            graph.adjacency, rng.choice(graph.adjacency.indices), return_predecessors=False
        )
        unreached = np.setdiff1d(np.arange(graph.node_count), order) if len(order) < max_nodes else order[:0]
        graph = graph.subgraph(np.concatenate([order, rng.permutation(unreached)])[:max_nodes])
    if rng.random() < 0.3:
        graph = graph.keep_edges(rng.random(graph.edge_count) < rng.uniform(0.5, 1))
    return graph


def _split_support_and_queries(labels: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return a K-shot or uniform sample of support nodes, and the other nodes of their classes."""
    order, variate = rng.permutation(np.flatnonzero(labels != UNLABELLED)), rng.random()
    if variate < 0.55:
        shot_count = int(
            sample_log_uniform(rng, 1, 6)
            if variate < 0.08
            else sample_log_uniform(rng, 5, 21 if variate < 0.48 else 51)
        )
        # A class with too few nodes contributes half of them or is omitted.
        min_class_size = 2 if rng.random() < 0.5 else shot_count + 5
        members = [order[labels[order] == label] for label in np.unique(labels[order])]
        selected = [
            nodes[: min(shot_count, max(len(nodes) // 2, min_class_size - 5))]
            for nodes in members
            if len(nodes) >= min_class_size
        ]
        support_nodes = np.concatenate([order[:0], *selected])
    else:
        support_nodes = order[
            : int(
                len(order) * (sample_log_uniform(rng, 0.01, 0.3) if variate < 0.72 else rng.uniform(0.3, 0.8))
            )
        ]
    return support_nodes, np.setdiff1d(order[np.isin(labels[order], labels[support_nodes])], support_nodes)
