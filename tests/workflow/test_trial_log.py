"""A search repeats no finished trial, and selects what an undisturbed one would."""

import contextlib
import shutil
import sys

import pytest
from pipeline_runs import run_in_process

from netspectra.workflow.tuned import load_settings

METHOD = """
import pathlib
import numpy as np

PARAMS = {"steps": 1}

def classify(view, context):
    calls = pathlib.Path("calls.txt")
    if pathlib.Path("fail").exists() and calls.exists() and len(calls.read_text().split()) == 6:
        raise InterruptedError
    with calls.open("a") as file:
        print(f"{context.seed}:{context.params['steps']}", file=file)
    scores = np.eye(view.classes)[np.zeros(view.graph.node_count, int)]
    scores[view.train.items] = np.eye(view.classes)[view.train.targets] * context.params["steps"]
    return (view.graph.adjacency @ scores)[view.queries]
"""


@pytest.fixture(autouse=True)
def unload_method(monkeypatch):
    """Each directory has its own counted.py."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("counted", None)


def run_search(directory, trials):
    """Return the selected settings and the number of trials that ran."""
    sys.modules.pop("counted", None)
    sys.path[:] = [str(directory), *sys.path]
    directory.mkdir(exist_ok=True)
    (directory / "counted.py").write_text(METHOD)
    (directory / "calls.txt").unlink(missing_ok=True)
    method = {"file": "counted.py", "tune": {"steps": {"low": 1, "high": 10**6, "log": True}}}
    plan = run_in_process(
        directory, {"methods": {"own": method}, "transfer": {"methods": ["own"], "trials": trials}}
    )
    with contextlib.chdir(directory):
        (settings,) = (load_settings(plan, search) for search in plan.searches.values())
    return settings, len((directory / "calls.txt").read_text().split()) - 2  # less one prediction per seed


def test_a_larger_budget_runs_only_the_new_trials(tmp_path):
    expected, fresh_count = run_search(tmp_path / "fresh", 9)
    _, first_count = run_search(tmp_path / "raised", 4)
    assert first_count >= 4 and run_search(tmp_path / "raised", 9) == (expected, fresh_count - first_count)


def test_an_interrupted_job_keeps_the_trials_of_all_its_seeds(tmp_path):
    expected, fresh_count = run_search(tmp_path / "fresh", 4)
    (study := tmp_path / "interrupted").mkdir()
    (study / "fail").touch()
    with pytest.raises(InterruptedError):
        run_search(study, 4)
    (study / "fail").unlink()
    assert run_search(study, 4) == (expected, fresh_count - 6)


def test_a_finished_search_that_runs_again_repeats_every_trial(tmp_path):
    expected = run_search(tmp_path, 4)
    for stage in "tune", "predict":
        shutil.rmtree(tmp_path / "outputs/cache" / stage)
    assert run_search(tmp_path, 4) == expected
