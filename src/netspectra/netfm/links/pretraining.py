"""Pretraining objective of the link model. Episodes are precomputed, and each step samples from them."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import torch
from torch.nn.functional import softplus

from netspectra.graph import Graph
from netspectra.models.pretraining_loop import TrainingStep
from netspectra.netfm.links.episodes import LinkEpisode, add_isolated_nodes, sample_link_episode
from netspectra.netfm.links.features.extractor import COLUMN_CHANNELS, SYMMETRIC_FEATURE_COUNT
from netspectra.netfm.links.model import LinkModel
from netspectra.netfm.links.training_graphs import augment_graph, generate_graph
from netspectra.netfm.nodes.training_tasks.topologies import sample_log_uniform
from netspectra.tasks.views import NEGATIVE_KINDS

MAX_EDGES_PER_EPISODE = 600
CHANNEL_DROPOUT = 0.04

log = logging.getLogger(__name__)


def build_link_step(
    model: LinkModel, graphs: Mapping[str, Graph], config: Mapping[str, Any], device: str
) -> TrainingStep:
    """Precompute link episodes, fit the model's input scaling and build the training step.

    Parameters
    ----------
    model
        Link model. Its `centre` and `scale` buffers are overwritten.
    graphs
        Pretraining corpus by dataset name.
    config
        `seed`, `link_episodes` (episode count), `link_largest` (approximate maximum node count) and
        `link_batch` (held-out edges per step).
    device
        Torch device name.

    Returns
    -------
    step
        Maps a generator to the batch loss and the loss per negative kind.
    """
    episodes = list(_generate_episodes(graphs, config))
    edge_counts = np.array([len(features) for features, _ in episodes])
    probabilities = np.sqrt(edge_counts) / np.sqrt(edge_counts).sum()

    def sample_batch(batch_size: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        episode_indices = rng.choice(len(episodes), batch_size, p=probabilities)
        features = [
            episodes[index].features[row]
            for index, row in zip(episode_indices, rng.integers(edge_counts[episode_indices]), strict=True)
        ]
        return np.array(features), np.array([episodes[index].channels for index in episode_indices])[:, None]

    _fit_input_scaling(model, *sample_batch(8000, np.random.default_rng(config["seed"])))

    def compute_step_loss(rng: np.random.Generator) -> tuple[torch.Tensor, dict[str, float]]:
        features, channels = sample_batch(config["link_batch"], rng)
        channels &= rng.random(channels.shape) > CHANNEL_DROPOUT
        logits = model(*(torch.from_numpy(inputs).to(device).float() for inputs in (features, channels)))
        losses = (softplus(-logits[:, 0]) + softplus(logits[:, 1:].diagonal(dim1=1, dim2=2))).mean(dim=0) / 2
        return losses.sum(), {
            f"link_{kind}": loss for kind, loss in zip(NEGATIVE_KINDS, losses.tolist(), strict=True)
        }

    return compute_step_loss


def _generate_episodes(graphs: Mapping[str, Graph], config: Mapping[str, Any]) -> Iterator[LinkEpisode]:
    """Yield episodes from synthetic and corpus graphs alternately; larger corpus graphs are likelier."""
    corpus = [graphs[name] for name in sorted(graphs) if graphs[name].edge_count]
    sampling_weights = np.minimum([graph.edge_count for graph in corpus], 100_000) ** 0.4
    for index in range(config["link_episodes"]):
        rng = np.random.default_rng([config["seed"], index, 1])
        if index % 2 and corpus:
            graph = augment_graph(
                corpus[rng.choice(len(corpus), p=sampling_weights / sampling_weights.sum())],
                config["link_largest"],
                rng,
            )
        else:
            graph = generate_graph(config["link_largest"], rng)
        # Matrix inputs can contain isolated nodes, unlike edge lists.
        graph = add_isolated_nodes(graph, sample_log_uniform(rng, 0.02, 0.3) * (rng.random() < 0.25), rng)
        if episode := sample_link_episode(
            graph, sample_log_uniform(rng, 0.05, 0.25), MAX_EDGES_PER_EPISODE, NEGATIVE_KINDS, rng
        ):
            yield LinkEpisode(episode.features.astype(np.float16), episode.channels)
        if index % 100 == 99:
            log.info("link episode %d of %d", index + 1, config["link_episodes"])


def _fit_input_scaling(model: LinkModel, features: np.ndarray, channels: np.ndarray) -> None:
    columns = np.ma.array(
        features, dtype=np.float32, mask=np.broadcast_to(~channels[..., COLUMN_CHANNELS], features.shape)
    )
    columns = columns.reshape(-1, len(COLUMN_CHANNELS))
    centre = columns.mean(axis=0).filled(0)
    centre[SYMMETRIC_FEATURE_COUNT:] = 0  # keeps the model invariant to endpoint order
    model.centre.copy_(torch.from_numpy(centre))
    model.scale.copy_(torch.from_numpy(columns.std(axis=0).filled(1) + 0.01))
