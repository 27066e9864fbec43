"""What Snakemake runs again after each kind of change."""

import contextlib
import shutil

import numpy as np
import pandas as pd
import pytest
from pipeline_runs import (
    copy_package,
    create_config,
    edit_file,
    generate_own_graph,
    list_planned_jobs,
    merge_configs,
    open_job,
    read_leaderboard,
    read_metrics,
    run_in_process,
    run_snakemake,
    write_config,
    write_graph,
)

from netspectra.models.checkpoint import read_card
from netspectra.workflow.planning import create_plan

STUDY = {"transfer": {"methods": ["structural", "netfm_sage"]}}
ROW = "planted_partition-node_classification-zero_shot"
SAGE_JOBS = {
    "pretrain/netfm_sage",
    "curves/netfm_sage",
    "embed/planted_partition-netfm_sage",
    f"predict/{ROW}-netfm_sage",
    f"score/{ROW}-netfm_sage",
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    directory = tmp_path_factory.mktemp("finished")
    write_config(directory, STUDY)
    run = run_snakemake(directory)
    assert run.returncode == 0, run.stdout
    return directory


@pytest.fixture
def study(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "study")


@pytest.fixture
def code(tmp_path):
    """A copy of the package, to edit."""
    return copy_package(tmp_path)


def test_a_second_run_does_nothing(study):
    assert "Nothing to be done" in run_snakemake(study).stdout


def test_pretraining_leaves_its_checkpoint_metrics_and_curves(finished):
    directory = finished / "outputs/small/pretrain/netfm_sage"
    assert [epoch["epoch"] for epoch in read_card(directory / "model.safetensors")["history"]] == [1, 2]
    assert '"links_weight"' in (directory / "metrics.json").read_text()
    assert (directory / "curves.png").read_bytes().startswith(b"\x89PNG")


def test_a_new_method_runs_only_its_own_jobs(study):
    write_config(study, {"transfer": {"methods": ["structural", "netfm_sage", "svd"]}})
    assert set(list_planned_jobs(study)) == {
        "embed/planted_partition-svd",
        f"predict/{ROW}-svd",
        f"score/{ROW}-svd",
    }


def test_a_new_dataset_runs_only_its_own_jobs(study):
    write_config(study, STUDY, {"transfer": {"datasets": ["planted_partition", "planted_dense"]}})
    jobs = list_planned_jobs(study)
    assert "graph/planted_dense" in jobs and all("/planted_dense" in job for job in jobs)


def test_a_new_seed_runs_only_its_own_jobs_and_the_scores(study):
    write_config(study, STUDY, {"seeds": [0, 1, 7]})
    assert list_planned_jobs(study) == {
        "split/planted_partition-node_classification": "7",
        **{f"predict/{ROW}-{method}": "7" for method in STUDY["transfer"]["methods"]},
        **{f"score/{ROW}-{method}": "0" for method in STUDY["transfer"]["methods"]},
    }
    assert run_snakemake(study).returncode == 0
    assert set(read_leaderboard(study).runs) == {3}
    assert list_planned_jobs(study) == {}


def test_a_pretraining_parameter_leaves_features_and_baselines_alone(study):
    shutil.rmtree(study / ".snakemake")  # as when outputs/ alone is copied
    write_config(study, STUDY, {"pretrain": {"netfm_sage": {"learning_rate": 0.01}}})
    assert set(list_planned_jobs(study)) == SAGE_JOBS


def test_going_back_to_an_earlier_config_restores_its_results(study, finished):
    shutil.rmtree(study / ".snakemake")
    result = "outputs/small/results/transfer/planted_partition/node_classification/zero_shot/structural.json"
    for seeds in [0], [0, 1]:
        write_config(study, STUDY, {"seeds": seeds})
        assert run_snakemake(study, result).returncode == 0
        assert ((study / result).read_bytes() == (finished / result).read_bytes()) == (seeds == [0, 1])


def test_a_code_change_reruns_just_the_stages_that_use_it(study, code):
    edit_file(
        code / "netfm/sage/pretraining.py",
        '"""Build a training step',
        '# a comment\n    """Create a training step',
    )
    assert list_planned_jobs(study, PYTHONPATH=str(code.parent)) == {}
    edit_file(code / "netfm/sage/batches.py", "0.15, 0.10", "0.25, 0.10")
    assert set(list_planned_jobs(study, PYTHONPATH=str(code.parent))) == SAGE_JOBS


def test_a_changed_metric_retrains_nothing(study, code):
    edit_file(code / "tasks/nodes/scoring.py", "TOP_K = 5", "TOP_K = 3")
    assert {job.partition("/")[0] for job in list_planned_jobs(study, PYTHONPATH=str(code.parent))} == {
        "score"
    }


def test_a_code_edit_while_jobs_wait_records_nothing(study, code):
    """The embedder stands for a user who edits the linear head while its job is still queued."""
    (study / "editor.py").write_text(
        "import pathlib\nimport numpy as np\n"
        "def embed(graph, context):\n"
        f"    head = pathlib.Path({str(code / 'tasks/probe.py')!r})\n"
        "    head.write_text(head.read_text().replace('PENALTIES = (', 'PENALTIES = (7.0, '))\n"
        "    return np.eye(graph.node_count, 4)\n"
    )
    write_config(study, {"methods": {"editor": {"file": "editor.py"}}, "transfer": {"methods": ["editor"]}})
    assert run_snakemake(study, PYTHONPATH=str(code.parent)).returncode != 0
    (row,) = read_leaderboard(study).itertuples()
    assert row.status == "failed" and "probe.py changed after this job was planned" in row.reason
    assert run_snakemake(study, PYTHONPATH=str(code.parent)).returncode == 0


@pytest.mark.parametrize("isolated_node_count", [0, 3])
def test_editing_labels_recomputes_no_topology_feature_or_embedding(tmp_path, isolated_node_count):
    graph = generate_own_graph()
    labels = np.append(graph.labels, [0] * isolated_node_count)
    study = {"transfer": {"methods": ["svd"], "tasks": ["node_classification", "link_prediction"]}}
    config = merge_configs(write_graph(tmp_path, graph.edges(), labels), study)
    before = run_in_process(tmp_path, config)
    edited = pd.read_csv(tmp_path / "labels.csv").iloc[1:].assign(label=np.roll(labels, 1)[1:])
    edited.to_csv(tmp_path / "labels.csv", index=False)
    after = run_in_process(tmp_path, config)
    new = [after.artifacts[key] for key in after.artifacts.keys() - before.artifacts.keys()]
    assert sorted(artifact.stage for artifact in new) == ["graph", "predict", "score", "split"]
    stage = open_job(tmp_path, after.list_jobs("split")[0])
    visible = open_job(tmp_path, after.list_jobs("visible_graph")[0]).load_graph("visible")
    assert visible.names.tolist() == stage.load_graph("graph").names.tolist() and visible.node_count == len(
        labels
    )


def test_forcerun_predict_selects_the_gpu_predictions_too(tmp_path):
    study = {"transfer": {"methods": ["structural", "gcn"], "settings": ["zero_shot", "supervised"]}}
    study |= {"seeds": [0], "methods": {"gcn": {"base": "gcn", "params": {"epochs": 1}}}}
    plan = run_in_process(tmp_path, study)
    write_config(tmp_path, study)
    predictions = {
        f"predict/{each.name}": each.gpu for each in plan.artifacts.values() if each.stage == "predict"
    }
    assert sorted(predictions.values()) == [False, True]
    forced = list_planned_jobs(tmp_path, "--forcerun", "predict")
    assert {job for job in forced if not job.startswith("score/")} == set(predictions)


def test_a_leaderboard_file_as_the_target_follows_the_config(study):
    shutil.rmtree(study / ".snakemake")
    write_config(study, STUDY, {"seeds": [0]})
    assert run_snakemake(study, "outputs/small/leaderboard.csv").returncode == 0
    assert set(read_leaderboard(study).runs) == {1}


def test_a_run_with_fewer_seeds_reuses_the_batches_and_leaves_them_current(study):
    write_config(study, STUDY, {"seeds": [1]})
    assert {job.partition("/")[0] for job in list_planned_jobs(study)} == {"score"}


def test_editing_a_users_file_reruns_exactly_what_depends_on_it(study):
    graph, both = generate_own_graph(), {"transfer": {"datasets": ["planted_partition", "own"]}}
    own = write_graph(study, graph.edges(), graph.labels)
    run_in_process(study, own, STUDY, both)
    write_config(study, own, STUDY, both)
    (study / "edges.csv").touch()
    assert list_planned_jobs(study) == {}
    write_graph(study, graph.edges()[1:], graph.labels)
    jobs = list_planned_jobs(study)
    assert "graph/own" in jobs and all("/own" in job for job in jobs)


def test_a_saved_checkpoint_is_evaluated_without_pretraining(study, finished):
    saved = shutil.copy(
        study / "outputs/small/pretrain/netfm_sage/model.safetensors", study / "saved.safetensors"
    )
    shutil.rmtree(study / "outputs")
    plan = run_in_process(study, STUDY, {"pretrain": {"netfm_sage": {"checkpoint": str(saved)}}})
    assert "pretrain" not in {artifact.stage for artifact in plan.artifacts.values()}
    assert read_metrics(study)["mean"].tolist() == pytest.approx(
        read_metrics(finished)["mean"].tolist(), abs=1e-3
    )


@pytest.mark.slow
def test_two_runs_from_scratch_give_identical_metrics(tmp_path):
    everything = {
        "tasks": ["node_classification", "link_prediction", "communities"],
        "settings": ["zero_shot", "few_shot", "supervised"],
        "methods": ["netfm", "netfm_sage", "node2vec", "gcn", "laplacian", "leiden"],
    }
    graph = generate_own_graph()
    for directory in tmp_path / "first", tmp_path / "second":
        run_in_process(
            directory,
            write_graph(directory, graph.edges(), graph.labels),
            {"seeds": [3], "transfer": everything},
        )
    assert (read_metrics(tmp_path / "first").status == "ok").all()
    assert read_metrics(tmp_path / "first").equals(read_metrics(tmp_path / "second"))


def test_deleting_batches_from_the_cache_reruns_no_finished_consumer(tmp_path):
    for seeds in [0, 1], [0, 1, 2]:
        expected = run_in_process(tmp_path, {"seeds": seeds}).jobs
    shutil.rmtree(tmp_path / "outputs/cache/split")
    with contextlib.chdir(tmp_path):
        assert create_plan(create_config({"seeds": [0, 1, 2]})).jobs == expected


def test_switching_between_files_that_import_each_other_changes_the_plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, other, count in ("first", "second", 1), ("second", "first", 2):
        source = f"import {other}\nPARAMS = {{'rate': 1}}\ndef classify(view, context):\n    return {count}\n"
        (tmp_path / f"{name}.py").write_text(source)
    study = {"transfer": {"methods": ["own"], "trials": 2}}
    first, second = (
        create_plan(create_config(study, {"methods": {"own": {"file": file, "tune": {"rate": [1, 2]}}}}))
        for file in ("first.py", "second.py")
    )
    assert first.list_jobs("predict") != second.list_jobs("predict")
    assert first.searches.keys() != second.searches.keys()


def test_many_isolated_nodes_do_not_exceed_the_command_line(tmp_path):
    graph = generate_own_graph()
    write_config(tmp_path, write_graph(tmp_path, graph.edges(), np.append(graph.labels, [0] * 30_000)))
    assert (run := run_snakemake(tmp_path, "features")).returncode == 0, run.stdout[-2000:]


def test_the_transfer_target_includes_the_training_curves(tmp_path):
    write_config(tmp_path, STUDY)
    assert "curves/netfm_sage" in list_planned_jobs(tmp_path, "transfer")
