import numpy as np
import pytest
import torch

from netspectra.data.generators import generate_planted_partition, generate_road_grid
from netspectra.graph import Graph
from netspectra.models.checkpoint import save_checkpoint
from netspectra.netfm.channels import FEATURE_VERSION
from netspectra.netfm.links.episodes import sample_link_episode
from netspectra.netfm.links.network import compute_logits, encode_pairs
from netspectra.netfm.links.training_graphs import FAMILIES, augment_graph
from netspectra.netfm.model import initialise_model
from netspectra.netfm.pretraining import pretrain
from netspectra.netfm.weights import load_submodel_weights
from netspectra.tasks.context import Context
from netspectra.tasks.views import NEGATIVE_KINDS

CONFIG = {
    **{"epochs": 2, "steps_per_epoch": 15, "learning_rate": 3e-3, "weight_decay": 0.01, "seed": 0},
    **{"link_episodes": 6, "link_largest": 200, "link_batch": 32, "node_graphs": 2, "node_largest": 200},
}
GRAPHS = {"planted": generate_planted_partition(200, 4), "streets": generate_road_grid(20, 20)}


@pytest.fixture(scope="module")
def pretraining_result(tmp_path_factory):
    return pretrain(GRAPHS, CONFIG, tmp_path_factory.mktemp("netfm") / "resume.safetensors", "cpu")


def test_both_losses_decrease_and_card_records_corpus_and_config(pretraining_result):
    weights, card = pretraining_result
    assert (card["model"], card["feature_version"]) == ("netfm", FEATURE_VERSION)
    assert (card["corpus"], card["config"]) == (["planted", "streets"], CONFIG)
    first_epoch, last_epoch = card["history"]
    assert (
        last_epoch["link_uniform"] < first_epoch["link_uniform"]
        and last_epoch["node_loss"] < first_epoch["node_loss"]
    )
    assert all(tensor.isfinite().all() for tensor in weights.values())


def test_pretraining_is_invariant_to_corpus_order(pretraining_result, tmp_path):
    repeated, _ = pretrain(dict(reversed(GRAPHS.items())), CONFIG, tmp_path / "resume.safetensors", "cpu")
    assert all(torch.equal(tensor, repeated[name]) for name, tensor in pretraining_result[0].items())


def test_gpu_loss_matches_cpu_within_10_percent(pretraining_result, gpu, tmp_path):
    _, card = pretrain(GRAPHS, CONFIG, tmp_path / "resume.safetensors", gpu)
    assert card["history"][-1]["loss"] == pytest.approx(pretraining_result[1]["history"][-1]["loss"], rel=0.1)


def test_numpy_and_torch_link_logits_match(pretraining_result, tmp_path):
    save_checkpoint(tmp_path / "netfm.safetensors", *pretraining_result)
    weights = load_submodel_weights(Context(checkpoint=tmp_path / "netfm.safetensors"), "links")
    features, channels = sample_link_episode(
        GRAPHS["planted"], 0.1, 50, NEGATIVE_KINDS, np.random.default_rng(0)
    )
    model = initialise_model(1)
    model.load_state_dict(pretraining_result[0])
    expected = model.links(torch.tensor(features), torch.tensor(channels).float()).detach()
    actual = compute_logits(weights, encode_pairs(weights, features, channels.astype(np.float32)))
    np.testing.assert_allclose(actual, expected, atol=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
def test_generated_and_augmented_graphs_give_finite_features(family):
    rng = np.random.default_rng(0)
    graph = family(400, rng)
    for variant in graph, augment_graph(graph, 300, rng):
        assert np.isfinite(
            sample_link_episode(variant, 0.2, 20, NEGATIVE_KINDS, rng).features.astype(np.float16)
        ).all()


def test_episode_is_none_for_tiny_or_complete_graph():
    for edges in [[0, 1], [1, 2]], np.argwhere(np.ones((12, 12))):
        assert (
            sample_link_episode(
                Graph.from_edges(edges, 12), 0.2, 20, NEGATIVE_KINDS, np.random.default_rng(0)
            )
            is None
        )
