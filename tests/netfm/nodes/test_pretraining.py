from dataclasses import replace

import numpy as np
import pytest
import torch

from netspectra.data.generators import (
    generate_overlapping_communities,
    generate_planted_partition,
    generate_power_law,
)
from netspectra.graph import Graph
from netspectra.netfm.nodes.in_context.network import GatingNetwork
from netspectra.netfm.nodes.model import NodeModel
from netspectra.netfm.nodes.pretraining import build_episode_step, build_node_step
from netspectra.netfm.nodes.training_tasks.episodes import generate_node_episodes

CORPUS = {
    "planted": generate_planted_partition(300, 3),
    "multi_label": generate_overlapping_communities(300, 4),
    "unlabelled": generate_power_law(2000),
    "tiny": replace(Graph.from_edges([[0, 1], [1, 2]], 4), labels=np.array([0, 1, -1, 1])),
}


@pytest.fixture(scope="module")
def episodes():
    return [
        episode
        for rng in np.random.default_rng(0).spawn(25)
        for episode in generate_node_episodes([*CORPUS.values()], 300, rng)
    ]


def test_training_decreases_loss(episodes):
    torch.manual_seed(0)
    model, rng = NodeModel(), np.random.default_rng(0)
    step, optimiser = build_episode_step(model, episodes, "cpu"), torch.optim.Adam(model.parameters(), 3e-3)
    initial_loss = step(np.random.default_rng(1))[1]["node_loss"]
    for _ in range(40):
        optimiser.zero_grad()
        step(rng)[0].backward()
        optimiser.step()
    assert step(np.random.default_rng(1))[1]["node_loss"] < 0.95 * initial_loss


def test_numpy_and_torch_node_logits_match(episodes):
    torch.manual_seed(0)
    model = NodeModel()
    inputs = {
        name: np.stack([episode[name] for episode in episodes[:8]]).astype(np.float32) for name in episodes[0]
    }
    network = GatingNetwork({name: tensor.numpy() for name, tensor in model.state_dict().items()}, np)
    expected = model({name: torch.from_numpy(values) for name, values in inputs.items()}).detach().numpy()
    np.testing.assert_allclose(
        network.compute_logits(*network.compute_expert_weights(inputs), inputs), expected, atol=2e-3
    )


def test_seed_determines_episodes():
    model = NodeModel()
    losses = [
        build_node_step(model, CORPUS, {"seed": seed, "node_graphs": 2, "node_largest": 200}, "cpu")(
            np.random.default_rng(0)
        )[1]["node_loss"]
        for seed in (0, 0, 1)
    ]
    assert losses[0] == losses[1] != losses[2]
