from dataclasses import replace

import numpy as np
import pytest

from netspectra.api.configured_method import configure_method
from netspectra.api.epoch_predictions import predict_per_epoch
from netspectra.data.generators import generate_planted_partition
from netspectra.graph import TEST
from netspectra.methods import run
from netspectra.models.checkpoint import save_checkpoint
from netspectra.netfm import finetuning
from netspectra.netfm.sage.model import FEATURE_VERSION, SageNetFM
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.nodes.split import assign_node_roles
from netspectra.tasks.table import LINKS, NODES

GRAPH = generate_planted_partition(nodes=200, classes=3, degree=10, mixing=0.3, seed=1)
MULTILABEL = replace(GRAPH, labels=GRAPH.labels[:, None] != np.arange(3))


@pytest.fixture(scope="module")
def configured_methods(tmp_path_factory):
    path = tmp_path_factory.mktemp("sage") / "model.safetensors"
    card = {"model": "netfm_sage", "feature_version": FEATURE_VERSION, "config": {"width": 16}, "corpus": []}
    save_checkpoint(path, SageNetFM(16).state_dict(), card)
    return {"netfm": configure_method("netfm"), "netfm_sage": configure_method("netfm_sage", checkpoint=path)}


@pytest.mark.parametrize("model", ["netfm", "netfm_sage"])
@pytest.mark.parametrize(("graph", "task"), [(GRAPH, NODES), (MULTILABEL, NODES), (GRAPH, LINKS)])
@pytest.mark.parametrize("shots", [10, None])
def test_each_epoch_predicts_held_out_items(configured_methods, model, graph, task, shots):
    result = predict_per_epoch(graph, task, configured_methods[model], shots, 2)
    assert result["confidence"].shape == result["correct"].shape == (3, len(result["tested"]))
    assert not np.allclose(result["confidence"][1], result["confidence"][2], atol=1e-7, rtol=0)
    tested, examples = ({str(item) for item in result[key].tolist()} for key in ("tested", "examples"))
    assert examples and not tested & examples
    if task == LINKS:
        assert np.array_equal(graph.adjacency[*result["tested"].T] > 0, result["truth"] == 1)
        assert {*map(tuple, result["tested"][result["truth"] == 1])} < {*map(tuple, result["withheld"])}
    elif graph is GRAPH:
        assert result["scores"][:, 0] == pytest.approx(result["correct"].mean(axis=1))


@pytest.mark.parametrize(("task", "metric"), [(NODES, "accuracy"), (LINKS, "auc")])
def test_epoch_zero_matches_the_pipeline_score(configured_methods, task, metric):
    view, answers = make_view(GRAPH, task, 0, 10)
    result = predict_per_epoch(GRAPH, task, configured_methods["netfm"], 10, 0)
    assert result["metrics"][0] == metric
    assert result["scores"][:, 0].tolist() == [
        score_predictions(task, configured_methods["netfm"].predict(task, view), answers)[metric]
    ]


@pytest.mark.parametrize("graph", [GRAPH, MULTILABEL])
def test_finetuning_starts_from_the_checkpoint(configured_methods, graph, monkeypatch):
    monkeypatch.setattr(finetuning, "LEARNING_RATE", 0)
    (view, _), configured = make_view(graph, NODES, 0, 10), configured_methods["netfm"]
    context = run.prepare_context(
        configured.method, configured.get_step(NODES), view.graph, configured.context
    )
    for probabilities in finetuning.classify(view, context, 2):
        assert probabilities == pytest.approx(configured.predict(NODES, view), abs=1e-4)


@pytest.mark.parametrize("model", ["netfm", "netfm_sage"])
def test_test_labels_do_not_affect_predictions(configured_methods, model, monkeypatch):
    monkeypatch.setattr("netspectra.tasks.nodes.split.create_split_rng", lambda *_: np.random.default_rng(0))
    relabelled = replace(
        GRAPH, labels=np.where(assign_node_roles(GRAPH, 0) == TEST, (GRAPH.labels + 1) % 3, GRAPH.labels)
    )
    original, modified = (
        predict_per_epoch(graph, NODES, configured_methods[model], None, 2) for graph in (GRAPH, relabelled)
    )
    assert np.array_equal(original["confidence"], modified["confidence"])
    assert not np.array_equal(original["correct"], modified["correct"])
