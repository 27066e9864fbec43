"""Every GPU method predicts as on the CPU, given the same dropout masks and float32.

After five epochs, the mean absolute difference must be below 2% of the predictions' standard deviation.
"""

from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from netspectra.data.generators import generate_planted_partition
from netspectra.features import sampling
from netspectra.methods import run
from netspectra.models.checkpoint import save_checkpoint
from netspectra.netfm.sage import finetuning
from netspectra.netfm.sage.model import FEATURE_VERSION, MODEL_NAME, SageNetFM
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.table import FEW_SHOT, LINKS, NODES, SUPERVISED

BASE_GRAPH = generate_planted_partition(200, 5, degree=16, mixing=0.05)
ATTRIBUTES = np.random.default_rng(0).normal(size=(200, 8)) + 6 * np.eye(8)[BASE_GRAPH.labels]
GRAPH = replace(BASE_GRAPH, attributes=sp.csr_array(ATTRIBUTES, dtype=np.float32))
FAST_PARAMS = {
    "epochs": 5,
    "learning_rate": 0.05,
    "width": 16,
    "dropout": 0.1,
    "ratio": 1,
    "finetune_steps": 2,
}
STEPS = [(name, *key) for name, method in METHODS.items() for key, step in method.steps.items() if step.gpu]


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    torch.manual_seed(0)
    card = {"model": MODEL_NAME, "feature_version": FEATURE_VERSION, "config": {"width": 32}}
    save_checkpoint(path := tmp_path_factory.mktemp("sage") / "weights", SageNetFM(32).state_dict(), card)
    return path


@pytest.fixture
def assert_matches_cpu(gpu, checkpoint, monkeypatch):
    original_random = torch.Tensor.random_
    monkeypatch.setattr(
        torch.Tensor, "random_", lambda tensor, *bounds: tensor.copy_(original_random(tensor.cpu(), *bounds))
    )
    monkeypatch.setattr("netspectra.models.trainer.create_autocast", nullcontext)

    def compare_devices(*step, **params):
        actual, expected = (run_method(device, *step, checkpoint, **params)[0] for device in (gpu, "cpu"))
        assert np.abs(actual - expected).mean() < 0.02 * expected.std()

    return compare_devices


def run_method(device, name, task, setting, checkpoint=None, **params):
    view, answers = make_view(GRAPH, task, 0, 10 if setting == FEW_SHOT else None)
    context = Context(0, FAST_PARAMS | params, checkpoint=checkpoint, device=device)
    return run.run_step(METHODS[name], METHODS[name].steps[task, setting], view, context), answers


@pytest.mark.parametrize("name, task, setting", STEPS)
def test_method_matches_cpu(assert_matches_cpu, name, task, setting):
    assert_matches_cpu(name, task, setting)


@pytest.mark.parametrize("name, task, setting", [step for step in STEPS if step[0] in ("gcn", MODEL_NAME)])
def test_neighbour_sampling_matches_cpu(assert_matches_cpu, name, task, setting, monkeypatch):
    monkeypatch.setattr(sampling, "MAX_FULL_BATCH_NODES", 100)
    assert_matches_cpu(name, task, setting)


@pytest.mark.parametrize(
    "name, params",
    [
        ("gnn_gat", {"halfhop": True, "heads": 2, "input_dropout": 0.1}),
        ("gnn_sage", {"refit": True}),
        ("propagated_eigenspace", {"dimensions": 4}),
        ("hyperbolic_gnn", {"learn_curvature": True, "layer": "sage"}),
        ("spherical_gnn", {"learn_curvature": True}),
    ],
)
def test_non_default_params_match_cpu(assert_matches_cpu, name, params):
    assert_matches_cpu(name, NODES, SUPERVISED, **params)


@pytest.mark.parametrize("task", [NODES, LINKS])
def test_fine_tuning_update_matches_cpu(gpu, checkpoint, task):
    """Tested separately, because in `test_method_matches_cpu` validation may select the frozen encoder."""
    method, (view, _) = METHODS[MODEL_NAME], make_view(GRAPH, task, 0, 10)
    context = Context(0, {"finetune_steps": 20}, checkpoint=checkpoint)
    context = run.prepare_context(method, method.steps[NODES, FEW_SHOT], view.graph, context)
    (*_, actual), (initial, *_, expected) = (
        finetuning.predict_per_epoch(view, replace(context, device=device)) for device in (gpu, "cpu")
    )
    assert np.abs(actual - expected).mean() < 0.02 * np.abs(expected - initial).mean()


def test_gcn_learns_with_device_dropout_and_precision(gpu):
    assert score_predictions(NODES, *run_method(gpu, "gcn", NODES, SUPERVISED, epochs=20))["accuracy"] > 0.9
