from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from netspectra.errors import UserError
from netspectra.explorer.model_figures import plot_confusion_matrix, sort_classes_by_size
from netspectra.explorer.model_view import build_summary, parse_request
from netspectra.explorer.predictions import PredictionRunner, find_checkpoints
from netspectra.graph import Graph
from netspectra.models.checkpoint import save_checkpoint
from netspectra.registry import RELEASED

FORM = {"dataset": "karate", "checkpoint": "netfm, as released", "task": "classify", "examples": "few"}
FORM |= {"split": 0, "epochs": 2, "attributes": "no"}


def test_only_listed_checkpoints_are_accepted(workspace):
    (directory := Path("outputs/mine/pretrain/netfm")).mkdir(parents=True)
    (directory / "model.safetensors").symlink_to(RELEASED)
    assert list(find_checkpoints(workspace)) == ["netfm, as released", "netfm, from mine"]
    assert parse_request(workspace, FORM | {"checkpoint": "netfm, from mine"}).model == "netfm"
    with pytest.raises(UserError, match="unknown checkpoint"):
        parse_request(workspace, FORM | {"checkpoint": str(RELEASED)})
    with pytest.raises(UserError, match="has no labels"):
        parse_request(workspace, FORM | {"dataset": "les_miserables"})


def test_summary_warns_about_pretraining_graphs(workspace):
    results = {"metrics": ["accuracy"], "scores": np.ones((1, 1)), "tested": [0], "examples": [1]}
    request, karate = parse_request(workspace, FORM), workspace.open_dataset("karate")
    assert "saw pubmed in pretraining" in str(
        build_summary(replace(karate, name="pubmed"), request, results, 0)
    )
    assert "pretraining" not in str(build_summary(karate, request, results, 0))
    save_checkpoint(Path("mine.safetensors"), {}, {"corpus": ["karate"]})
    permuted_copy = replace(karate, name="copy", graph=karate.graph.subgraph(np.arange(34)[::-1]))
    request = replace(request, checkpoint="mine.safetensors")
    assert "saw copy in pretraining" in str(build_summary(permuted_copy, request, results, 0))


def test_one_worker_runs_at_a_time_and_can_be_stopped(workspace):
    runner, first_request = PredictionRunner(workspace), parse_request(workspace, FORM)
    requests = first_request, replace(first_request, seed=1)
    for request in requests:
        runner.start_worker(request)
    assert [runner.is_running(runner.get_result_path(request)) for request in requests] == [False, True]
    runner.stop_worker()
    assert not runner.is_running(path := runner.get_result_path(requests[1])) and not path.exists()


def test_error_between_merged_classes_is_off_diagonal():
    graph = Graph.from_edges([], 15, labels=np.arange(15))
    rare_classes = sort_classes_by_size(graph)[-2:]
    results = {
        "tested": rare_classes,
        "truth": rare_classes,
        "predicted": rare_classes[None, [1, 1]],
        "correct": np.array([[False, True]]),
    }
    assert list(plot_confusion_matrix(graph, results, 0).data[0].z[-1][-2:]) == [0.5, 0.5]
