"""A row is labelled `tuned` only if it has a search, and saved settings are reused only for the same code."""

import pytest
from pipeline_runs import create_config

from netspectra.registry import METHODS
from netspectra.workflow.planning import create_plan

OWN_METHOD = """
PARAMS = {{"{parameter}": 0.01}}

def classify(view, context):
    return {constant}
"""


@pytest.fixture(autouse=True)
def use_empty_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def plan_own_method(directory, parameter="learning_rate", constant=0):
    (directory / "own.py").write_text(OWN_METHOD.format(parameter=parameter, constant=constant))
    study = {"datasets": ["texas"], "methods": ["own.py"], "sweeps": {"depth": None}}
    return create_plan(create_config({"studies": ["halfhop"], "halfhop": study}))


@pytest.mark.parametrize(
    ("parameter", "expected"), [("learning_rate", ("tuned", 40)), ("lr", ("untuned", 0))]
)
def test_method_outside_search_space_is_labelled_untuned(tmp_path, parameter, expected):
    (row,) = (planned.row for planned in plan_own_method(tmp_path, parameter).rows)
    assert (row["protocol"], row["params"].get("tuning_trials", 0)) == expected


def test_editing_own_method_changes_search_key(tmp_path):
    first, same, edited = (set(plan_own_method(tmp_path, constant=value).searches) for value in (0, 0, 1))
    assert first == same != edited


def test_one_shot_setting_has_no_search():
    study = {"methods": ["label_propagation"], "settings": ["few_shot"], "shots": 1, "trials": 5}
    assert not create_plan(create_config({"transfer": study})).searches


def test_every_transfer_baseline_with_parameters_gets_the_same_budget():
    baselines = [
        "random",
        "svd",
        "laplacian",
        "node2vec",
        "gcn",
        "label_propagation",
        "personalised_pagerank",
    ]
    study = {"methods": baselines, "settings": ["zero_shot", "supervised"], "trials": 5}
    plan = create_plan(create_config({"transfer": study}))
    assert [planned.row["params"]["tuning_trials"] for planned in plan.rows] == [5] * len(baselines)
    searches = [artifact.options for artifact in plan.artifacts.values() if artifact.stage == "tune"]
    assert [(each["trials"], each["space"]) for each in searches] == [
        (5, METHODS[name].space) for name in baselines
    ]
    assert {"p", "q"} <= set(METHODS["node2vec"].space)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [({}, "supervised"), ({"zero_shot": True}, "zero_shot"), ({"corpus": ["karate"]}, "zero_shot")],
)
def test_own_method_is_zero_shot_only_if_pretrained_or_declared(tmp_path, entry, expected):
    (tmp_path / "own.py").write_text(OWN_METHOD.format(parameter="rate", constant=0))
    study = {"methods": ["own"], "settings": ["zero_shot", "supervised"]}
    plan = create_plan(create_config({"transfer": study, "methods": {"own": {"file": "own.py"} | entry}}))
    assert [planned.row["setting"] for planned in plan.rows] == [expected]
