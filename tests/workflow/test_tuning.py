"""The tuning stage and the supervised studies, through the pipeline's jobs."""

import contextlib
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import yaml
from pipeline_runs import (
    ROOT,
    create_config,
    generate_own_graph,
    load_predictions,
    merge_configs,
    read_leaderboard,
    run_in_process,
    write_graph,
)

from netspectra.data.catalog import catalog
from netspectra.errors import UserError
from netspectra.registry import METHODS
from netspectra.runs.reporting import collect_contents
from netspectra.store import load_json
from netspectra.studies.saved_settings import TUNED_FORMAT
from netspectra.tasks.visibility import create_split_rng
from netspectra.workflow.planning import create_plan
from netspectra.workflow.tuned import load_settings, write_tuned

GRAPH = generate_own_graph()
SHORT_STUDY = {"datasets": ["own"], "trials": 3, "params": {"epochs": 10}}
SHORT_SWEEP = {"params": {"epochs": 5}}
STUDIES = {
    "studies": ["eigenspace", "halfhop", "transfer"],
    "seeds": [0],
    "methods": {
        "smooth": {
            "file": str(ROOT / "examples" / "smoothed_noise.py"),
            "tune": {"rounds": {"low": 1, "high": 6}},
        }
    },
    "eigenspace": SHORT_STUDY
    | {
        "sweeps": dict.fromkeys(["original", "original_sizes", "original_strategies"], SHORT_SWEEP)
        | {"original_epochs": {"tune": {"epochs": {"high": 9}}}}
    },
    "halfhop": SHORT_STUDY | {"sweeps": {"depth": {"datasets": ["own"], "vary": {"layers": [1, 3]}}}},
    "transfer": {
        "methods": ["smooth"],
        "trials": 3,
        "tasks": ["node_classification", "link_prediction", "communities"],
        "settings": ["zero_shot", "few_shot"],
    },
}


def write_study(directory, labels):
    config = write_graph(directory, GRAPH.edges(), labels)
    attributes = np.random.default_rng(0).normal(size=(GRAPH.node_count, 8)) + 2 * np.eye(8)[GRAPH.labels]
    pd.DataFrame(attributes).add_prefix("a").rename_axis("node").to_csv(directory / "attributes.csv")
    return merge_configs(config, STUDIES, {"graphs": {"own": {"attributes": "attributes.csv"}}})


def load_search_result(directory, search):
    """Return the selected `settings` and the `trials` of `search` at seed 0."""
    return load_json(directory / search.artifact / "0/settings.json")["0"]


def plan_halfhop_study(directory, config):
    with contextlib.chdir(directory):
        return create_plan(create_config(config, {"studies": ["halfhop"]}))


@pytest.fixture(scope="module")
def finished_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("tuned")
    config = write_study(directory, GRAPH.labels)
    return directory, config, run_in_process(directory, config)


def test_all_rows_tables_and_figures_are_built_for_own_graph(finished_run):
    directory, _, plan = finished_run
    assert set(read_leaderboard(directory).status) == {"ok"}
    with contextlib.chdir(directory):
        item_names = {
            each.study: {item.name for item in (*each.tables, *each.figures)}
            for each in collect_contents(plan).findings
        }
    assert {"accuracy", "gains", "receptive-field", "homophily"} <= item_names["halfhop"]
    assert {"time", "gains", "sizes", "strategies", "methods", "spectrum"} <= item_names["eigenspace"]


def test_searches_have_equal_budgets_and_select_best_trial(finished_run):
    directory, _, plan = finished_run
    assert len(plan.searches) == 9 + 3 + 7 + 3  # communities have nothing to tune on
    for each in plan.searches.values():
        result = load_search_result(directory, each)
        assert len(result["trials"]) == 3
        assert result["settings"].pop("split_digest")
        best = max(result["trials"], key=lambda trial: trial["quality"])["settings"]
        assert result["settings"] == best or "shot" in each.name
    params = read_leaderboard(directory).set_index("method").params
    assert (
        json.loads(params["halfhop_gcn[layers=3]"].iloc[0]).items() >= {"alpha": "tuned", "layers": 3}.items()
    )
    (sweep_params,) = (
        read_leaderboard(directory)
        .query("protocol == 'original_epochs' and method == 'gnn_gcn'")
        .params.unique()
    )
    assert [name for name, value in json.loads(sweep_params).items() if value == "tuned"] == ["epochs"]


def test_neither_settings_nor_predictions_depend_on_the_test_labels(finished_run, tmp_path, monkeypatch):
    directory, _, plan = finished_run
    # A split is keyed on the labels, so the altered labels must be given the same key.
    monkeypatch.setattr(
        "netspectra.tasks.nodes.split.create_split_rng",
        lambda answers, *key: create_split_rng(answers if answers.ndim == 2 else GRAPH.labels, *key),
    )
    with contextlib.chdir(directory):
        queries = load_predictions(directory, plan)["own-node_classification-supervised-mlp"][0]
        names = np.load(next(directory.glob("outputs/cache/graph/own-*/0/graph.npz")))["names"]
        expected_settings = [load_settings(plan, search) for search in plan.searches.values()]
    test_nodes = names[queries].astype(int)
    labels = GRAPH.labels.copy()
    labels[test_nodes] = (labels[test_nodes] + 1) % 3
    altered_plan = run_in_process(tmp_path, write_study(tmp_path, labels))
    with contextlib.chdir(tmp_path):
        assert [
            load_settings(altered_plan, search) for search in altered_plan.searches.values()
        ] == expected_settings
    altered_predictions = load_predictions(tmp_path, altered_plan)
    for name, (_, predictions) in load_predictions(directory, plan).items():
        np.testing.assert_array_equal(predictions, altered_predictions[name][1], name)
    assert not read_leaderboard(directory)["mean"].equals(read_leaderboard(tmp_path)["mean"])


def test_saved_settings_replace_search_until_its_key_changes(finished_run):
    directory, config, plan = finished_run

    def count_unsaved_searches(*changes):
        new_plan = create_plan(create_config(config, {"studies": ["halfhop"]}, saved, *changes))
        return sum(len(each.saved) < len(each.seeds) for each in new_plan.searches.values())

    saved = {"tuning": {"saved": ["outputs/small/tuned/halfhop.yaml"]}}
    with contextlib.chdir(directory):
        write_tuned(plan)
        assert count_unsaved_searches() == 0
        assert (
            count_unsaved_searches({"halfhop": {"trials": 4}})
            == count_unsaved_searches({"seeds": [0, 1]})
            == 7
        )
        assert count_unsaved_searches({"methods": {"halfhop_gat": {"tune": {"p": [0.1, 0.2]}}}}) == 1
    reused = run_in_process(directory, config, {"studies": ["halfhop"], "name": "reused"}, saved)
    searched = load_predictions(directory, plan_halfhop_study(directory, config))
    for name, (_, predictions) in load_predictions(directory, reused).items():
        np.testing.assert_array_equal(predictions, searched[name][1], name)


@pytest.mark.parametrize(("name", "searched"), [("workstation", {"transfer", "geometry"}), ("demo", set())])
def test_the_committed_settings_cover_the_shipped_configs(name, searched, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = merge_configs(
        *(yaml.safe_load((ROOT / file).read_text()) for file in ("config.yaml", f"configs/{name}.yaml"))
    )
    searches = create_plan(config).searches.values()
    assert searches and {each.study for each in searches if len(each.saved) < len(each.seeds)} == searched


@pytest.mark.parametrize(
    ("change", "trial_count"), [({}, 0), ({"split_digest": "another"}, 3), ({"split_digest": None}, 3)]
)
def test_saved_settings_are_reused_on_their_own_split_only(finished_run, tmp_path, change, trial_count):
    directory, _, plan = finished_run
    key, stored = next(
        item for item in plan.searches.items() if item[1].name == "own node_classification smooth"
    )
    settings = load_search_result(directory, stored)["settings"] | change
    saved = {"format": TUNED_FORMAT, "searches": [{"digest": key, "settings": {0: settings}}]}
    (tmp_path / "saved.yaml").write_text(yaml.safe_dump(saved))
    study = {
        "studies": ["transfer"],
        "transfer": {"tasks": ["node_classification"], "settings": ["zero_shot"]},
    }
    new_plan = run_in_process(
        tmp_path, write_study(tmp_path, GRAPH.labels), study, {"tuning": {"saved": ["saved.yaml"]}}
    )
    assert len(load_search_result(tmp_path, new_plan.searches[key])["trials"]) == trial_count


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"halfhop": {"tune": {"dropout": {"low": 1, "high": 0}}}}, "halfhop.tune.dropout"),
        ({"halfhop": {"tune": {"dropout": {"low": 0, "hihg": 1}}}}, "halfhop.tune.dropout.high"),
        ({"halfhop": {"tune": {"dropuot": [0.1]}}}, "dropout"),
        ({"halfhop": {"params": {"epocs": 5}}}, "epochs"),
        ({"halfhop": {"trials_on": {"texs": 5}}}, "texas"),
        ({"halfhop": {"sweeps": {"depth": {"method": []}}}}, "halfhop.sweeps.depth.methods"),
        ({"methods": {"halfhop_gcn": {"tune": {"alhpa": [0]}}}}, "alpha"),
        ({"halfhop": {"tune": {"refit": [True, False]}}}, "refit"),
        (
            {"studies": ["geometry"], "geometry": {"tasks": ["link_prediction"], "params": {"epoks": 3}}},
            "epochs",
        ),
        ({"tuning": {"saved": ["absent.yaml"]}}, "absent.yaml"),
    ],
)
def test_invalid_config_raises_specific_error(change, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match=message):
        create_plan(create_config({"studies": ["halfhop"]}, change))


def test_refit_adds_validation_nodes_to_training_set(tmp_path):
    (tmp_path / "counting.py").write_text(
        "import numpy as np\n"
        "def classify(view, context):\n"
        "    return np.full((len(view.queries), view.classes), len(view.train))\n"
    )
    section = {"methods": ["counting.py"], "sweeps": dict.fromkeys(STUDIES["eigenspace"]["sweeps"])}
    plan = run_in_process(
        tmp_path, write_study(tmp_path, GRAPH.labels), {"studies": ["eigenspace"], "eigenspace": section}
    )
    ((_, train_counts),) = load_predictions(tmp_path, plan).values()
    assert (train_counts == 0.8 * GRAPH.node_count).all()


def test_trial_counts_and_exponent_strings_are_parsed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def list_search_options(**halfhop):
        plan = create_plan(
            create_config({"studies": ["halfhop"], "halfhop": halfhop, "tuning": {"committed": False}})
        )
        return [artifact.options for artifact in plan.artifacts.values() if artifact.stage == "tune"]

    assert not list_search_options(trials=0)
    searches = list_search_options(trials=50, trials_on=None, tune={"weight_decay": ["1e-4", 0]})
    assert {(each["trials"], *each["space"]["weight_decay"]) for each in searches} == {(50, 1e-4, 0)}


def test_moving_a_method_or_a_loader_keeps_every_search_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = create_config({"studies": ["halfhop"]})
    expected = set(create_plan(config).searches)
    moved = replace(METHODS["mlp"], steps=METHODS["sgc"].steps)
    monkeypatch.setitem(METHODS, "mlp", moved)
    monkeypatch.setitem(catalog(), "texas", catalog()["texas"].model_copy(update={"loader": "moved:load"}))
    assert set(create_plan(config).searches) == expected
