"""Launching a study, and reading the progress of a run."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pipeline_runs import create_config, merge_configs

from netspectra.errors import UserError
from netspectra.explorer.launch import (
    LOCAL_EXECUTOR,
    build_run_config,
    build_study_section,
    get_form_choices,
    launch_study,
    list_studies,
)
from netspectra.explorer.progress import (
    JobProgress,
    RunProgress,
    find_run_directories,
    parse_training_histories,
    read_progress,
)
from netspectra.explorer.run_files import find_figures, find_stale_studies
from netspectra.runs import liveness
from netspectra.store import save_json
from netspectra.workflow.config import validate_config
from netspectra.workflow.plan import LATEST_PLAN
from netspectra.workflow.planning import create_plan
from netspectra.workflow.snapshot import save_plan, serialise_plan

FORM = {"datasets": ["lastfm_asia"], "methods": ["svd"]}
LAUNCH_ARGUMENTS = {
    "study": "transfer",
    "run_name": "",
    "seed_count": 2,
    "form": FORM,
    "executor": LOCAL_EXECUTOR,
    "core_count": 1,
}


def test_form_lists_all_studies_and_user_graphs(workspace):
    assert set(list_studies(workspace)) >= set(workspace.config.studies)
    Path("mine.csv").write_text("a,b\nb,c\n")
    workspace.add_graph(Path("mine.csv"), header=False)
    config = build_run_config(
        workspace, "transfer", "run", 3, FORM | {"datasets": ["mine"], "attributes": "true"}
    )
    assert config["graphs"] == {"mine": {"edges": "mine.csv", "header": False}}
    assert config["seeds"] == [0, 1, 2] and config["transfer"]["attributes"] is True


def test_form_values_override_default_config_after_merge(workspace):
    workspace.raw_config["halfhop"]["seeds"] = [7]
    config = build_run_config(
        workspace, "halfhop", "run", 2, {"datasets": ["texas"], "methods": ["mlp"], "sweeps": [], "trials": 3}
    )
    section = validate_config(merge_configs(workspace.default_config, config)).halfhop
    assert get_form_choices(workspace, "halfhop")["sweeps"] and not any(section.sweeps.values())
    assert section.datasets == ["texas"] and section.seeds is None and not section.trials_on


@pytest.mark.parametrize(
    "overrides",
    [
        {"study": "--unlock"},
        {"run_name": "../up"},
        {"run_name": "-n"},
        {"run_name": "cache"},
        {"run_name": "existing"},
        {"seed_count": 0},
        {"core_count": "1 --force"},
        {"executor": "/tmp"},
        {"form": FORM | {"methods": ["own.py"]}},
        {"form": FORM | {"methods": []}},
        {"form": FORM | {"shots": None}},
        {"form": FORM | {"site": {}}},
    ],
)
def test_invalid_form_is_rejected_before_launch(workspace, overrides, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    Path("outputs/existing").mkdir(parents=True)
    with pytest.raises(UserError):
        launch_study(workspace, **LAUNCH_ARGUMENTS | overrides)
    assert [path.name for path in Path("outputs").rglob("*")] == ["existing"]


def test_job_states_are_derived_from_outputs_and_logs(workspace):
    plan = create_plan(create_config())
    save_plan(serialise_plan(plan), plan.run_directory / LATEST_PLAN)
    done, running, failed, killed, stale, *_ = jobs = list(plan.jobs.values())
    for job in jobs[:5]:
        Path(job.directory).mkdir(parents=True)
    for path in *map(Path, done.outputs), *(job.log for job in jobs[:5]), failed.error_file, stale.error_file:
        path.touch()
    os.utime(stale.log, (1, 1))
    failure_suffix = "(check log file(s) for error details)"
    lines = (
        f"{running.log} {failure_suffix}",
        running.log,
        killed.log,
        f"{killed.log} {failure_suffix}",
    )
    Path("log").write_text("".join(f"    log: {line}\n" for line in lines))

    def read_states():
        progress = read_progress(find_run_directories()["small"])
        return progress.status, [job.state for job in progress.jobs[:5]]

    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        liveness.record_process(plan.run_directory, process.pid, Path("log"))
        assert read_states() == ("running", ["done", "running", "failed", "failed", "waiting"])
        process.communicate(b"\n")
    assert read_states() == ("failed", ["done", "stopped", "failed", "failed", "failed"])


def test_run_on_remote_host_is_alive_but_cannot_be_cancelled(tmp_path):
    save_json(record_path := tmp_path / liveness.PROCESS, {"host": "elsewhere", "pid": os.getpid()})
    assert liveness.is_alive(tmp_path)
    with pytest.raises(UserError, match="started on elsewhere"):
        liveness.cancel_run(tmp_path)
    os.utime(record_path, (time.time() - 600,) * 2)
    assert not liveness.is_alive(tmp_path)


def test_reused_pid_is_not_reported_as_alive(tmp_path):
    liveness.record_process(tmp_path, os.getpid(), None)
    assert liveness.is_alive(tmp_path)
    save_json(tmp_path / liveness.PROCESS, liveness.load_record(tmp_path) | {"created": 0})
    assert not liveness.is_alive(tmp_path)


def test_log_is_split_into_training_histories(tmp_path):
    lines = (
        "epoch 5 of 9: loss 0.5",
        "seed 0 took 1 s",
        "epoch 9 of 9: loss -0.25",
        "epoch 5 of 9: loss 1.0, validation 0.75",
    )
    (log_path := tmp_path / "log").write_text("\n".join(lines))
    assert parse_training_histories(log_path) == [[(5, 0.5, None), (9, -0.25, None)], [(5, 1.0, 0.75)]]


@pytest.mark.parametrize(("trials", "expected_trials"), [(None, 40), (16, 16)])
def test_form_trial_count_overrides_per_dataset_counts(workspace, trials, expected_trials):
    section = build_study_section(workspace, "halfhop", {"trials": trials})
    assert (section["trials_on"] or {}).get("texas", section["trials"]) == expected_trials


@pytest.mark.parametrize(
    ("succeeded", "state", "expected_status"), [(True, "waiting", "finished"), (False, "done", "failed")]
)
def test_snakemake_outcome_overrides_job_states(succeeded, state, expected_status):
    assert (
        RunProgress(False, False, [JobProgress("", Path(), "", "", state, 0)], None, succeeded).status
        == expected_status
    )


def test_stale_figures_are_excluded(tmp_path):
    for index, name in enumerate(
        ["studies/old/a.png", "results/old/r.json", "results/new/r.json", "studies/new/a.png"]
    ):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (index + 1, index + 1))
    assert find_stale_studies(tmp_path) == {"old"} and find_figures(tmp_path) == [Path("studies/new/a.png")]
