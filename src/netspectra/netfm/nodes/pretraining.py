"""Pretraining objective of the node model. Episodes are precomputed, and each step samples from them."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from netspectra.graph import Graph
from netspectra.models.pretraining_loop import TrainingStep
from netspectra.netfm.nodes.model import NodeModel
from netspectra.netfm.nodes.training_tasks.episodes import (
    QUERIES_PER_EPISODE,
    NodeEpisode,
    generate_node_episodes,
)

TASKS_PER_STEP = 48
NODES_PER_TASK = 24
PER_NODE_INPUTS = "scores", "classes", "nodes", "others", "padding", "targets"

log = logging.getLogger(__name__)


def build_node_step(
    model: NodeModel, graphs: Mapping[str, Graph], config: Mapping[str, Any], device: str
) -> TrainingStep:
    """Precompute node episodes and build the training step.

    Parameters
    ----------
    model
        Node model to train.
    graphs
        Pretraining corpus by dataset name.
    config
        `seed`, `node_graphs` (number of graphs to sample) and `node_largest` (their maximum node count).
    device
        Torch device name.

    Returns
    -------
    step
        See `build_episode_step`.
    """
    corpus = [graphs[name] for name in sorted(graphs)]
    episodes: list[NodeEpisode] = []
    for index, rng in enumerate(np.random.default_rng(config["seed"]).spawn(config["node_graphs"])):
        episodes += generate_node_episodes(corpus, config["node_largest"], rng)
        if (index + 1) % 50 == 0:
            log.info("node episodes: %d of %d graphs", index + 1, config["node_graphs"])
    return build_episode_step(model, episodes, device)


def build_episode_step(model: NodeModel, episodes: Sequence[NodeEpisode], device: str) -> TrainingStep:
    """Build a training step that samples episodes, and query nodes within them.

    Parameters
    ----------
    model
        Node model to train.
    episodes
        At least one precomputed episode.
    device
        Torch device name.

    Returns
    -------
    step
        Maps a generator to the cross-entropy and the metrics `node_loss` and `node_accuracy`.
    """
    stacked_inputs = {name: np.stack([episode[name] for episode in episodes]) for name in episodes[0]}
    episode_count = len(episodes)

    def compute_step_loss(rng: np.random.Generator) -> tuple[torch.Tensor, dict[str, float]]:
        tasks = rng.permutation(episode_count)[:TASKS_PER_STEP]
        nodes = tasks[:, None], rng.integers(QUERIES_PER_EPISODE, size=(len(tasks), NODES_PER_TASK))
        batch = {
            name: torch.from_numpy(values[nodes if name in PER_NODE_INPUTS else tasks]).to(
                device, torch.float32
            )
            for name, values in stacked_inputs.items()
        }
        logits, targets = model(batch).flatten(0, 1), batch["targets"].flatten().long()
        loss = cross_entropy(logits, targets)
        return loss, {
            "node_loss": loss.item(),
            "node_accuracy": (logits.argmax(1) == targets).float().mean().item(),
        }

    return compute_step_loss
