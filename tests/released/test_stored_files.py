"""Files that users stored with a release load completely with the current code."""

import json
import re
import shutil
from itertools import product

import pandas as pd
import pytest
import yaml
from click.testing import CliRunner
from manual_examples import run_shell
from pipeline_runs import ROOT, merge_configs, read_leaderboard

from netspectra.cli.main import main
from netspectra.workflow.planning import create_plan
from netspectra.workflow.tuned import write_tuned

STUDIES = {"transfer", "partition", "eigenspace", "halfhop", "geometry"}
ROW_KEY = ["study", "dataset", "task", "setting", "method", "metric"]
MODELS, VERBS = ("netfm_released", "netfm", "netfm_sage"), ("embed", "links", "classify", "communities")
SPLIT_DEPENDENT = {("netfm_sage", "links")}
"""Its head is fitted on a random split, which the release drew otherwise. `embed` checks its weights."""
SAVED_SETTINGS = [f"outputs/mine/tuned/{study}.yaml" for study in sorted(STUDIES - {"partition"})]


@pytest.fixture
def study(release, monkeypatch):
    monkeypatch.chdir(release / "study")
    return release / "study"


def run_command(line):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def plan_study(study, *changes):
    configs = (yaml.safe_load((directory / "config.yaml").read_text()) for directory in (ROOT, study))
    return create_plan(merge_configs(*configs, *changes))


def test_archive_contains_no_absolute_path_or_user_name(release):
    host_detail = re.compile(rb"/(tmp|home|root|work|usr|opt|Users)/|\broot\b")
    files = [path for path in release.rglob("*") if path.is_file()]
    assert len(files) > 100 and [path for path in files if host_detail.search(path.read_bytes())] == []


def test_report_rebuilds_every_figure_of_a_finished_run(study):
    expected = read_leaderboard(study, "mine")
    assert set(expected.study) == STUDIES and set(expected.status) == {"ok"}
    for path in study.glob("outputs/mine/leaderboard.*"):
        path.unlink()
    run_command("report outputs/mine")
    columns = [*ROW_KEY, "status", "mean", "std", "runs", "seconds"]
    pd.testing.assert_frame_equal(read_leaderboard(study, "mine")[columns], expected[columns])
    assert "halfhop_gcn" in (study / "outputs/mine/leaderboard.html").read_text()


@pytest.mark.slow
def test_report_exports_every_study(study):
    run_command("report outputs/mine --export")
    assert {path.parent.name for path in study.glob("outputs/mine/studies/*/*.tex")} >= STUDIES


@pytest.mark.parametrize(("method", "verb"), sorted(set(product(MODELS, VERBS)) - SPLIT_DEPENDENT))
def test_checkpoint_reproduces_released_output(release, study, method, verb):
    commands = json.loads((release / "answers/commands.json").read_text())
    run_command(f"{commands[f'{method}-{verb}']} -o actual.csv")
    expected = pd.read_csv(release / f"answers/{method}-{verb}.csv")
    pd.testing.assert_frame_equal(pd.read_csv("actual.csv"), expected, rtol=0, atol=1e-3)


def test_saved_settings_are_reused_on_a_given_split_and_searched_again_on_a_random_one(study):
    assert all(search.artifact for search in plan_study(study).searches.values())
    searches = plan_study(study, {"tuning": {"saved": SAVED_SETTINGS}}).searches.values()
    stored = yaml.safe_load((study / "outputs/mine/tuned/eigenspace.yaml").read_text())["searches"]
    assert {search.name: search.saved["0"] for search in searches if not search.artifact} == {
        entry["name"]: entry["settings"][0] for entry in stored
    }
    unverified = [search for search in searches if search.artifact]
    assert {search.name.split()[0] for search in unverified} == {"friends"}
    assert not any("split_digest" in settings for search in unverified for settings in search.saved.values())


def test_format1_settings_are_found_and_rewritten_as_format2(study):
    path = study / "outputs/mine/tuned/eigenspace.yaml"
    changes = {"studies": ["eigenspace"], "tuning": {"saved": [str(path)]}}
    released = yaml.safe_load(path.read_text())
    write_tuned(plan := plan_study(study, changes))
    rewritten = yaml.safe_load(path.read_text())
    assert (released["format"], rewritten["format"]) == (1, 2)
    expected, actual = (
        {entry["name"]: entry["settings"] for entry in content["searches"]}
        for content in (released, rewritten)
    )
    assert expected and actual == expected
    assert {entry["digest"] for entry in rewritten["searches"]} == set(plan.searches)
    assert set(plan.searches).isdisjoint(entry["digest"] for entry in released["searches"])
    assert not plan.list_jobs("tune") and plan_study(study, changes).searches == plan.searches


def test_snakemake_runs_an_own_method_on_an_own_graph(study):
    result = "outputs/mine/results/transfer/friends/link_prediction/supervised/common.json"
    run_shell(f"snakemake {result} --cores 2", study)
    records = json.loads((study / result).read_text())["records"]
    assert {record["seed"] for record in records if record["metric"] == "auc"} == {0, 1}


def test_initial_config_plans_with_stored_profile(study):
    shutil.copyfile(study / "initial_config.yaml", study / "config.yaml")
    assert "outputs/demo/leaderboard.csv" in run_shell("snakemake --dry-run --profile slurm", study)


@pytest.mark.slow
def test_snakemake_runs_the_whole_study_again(study):
    expected = read_leaderboard(study, "mine")
    run_shell("snakemake --cores 2", study)
    actual = read_leaderboard(study, "mine")
    assert set(actual.status) == {"ok"}
    # Settings are left out: few-shot links are dropped, and an own method's rows are `supervised`.
    key = [column for column in ROW_KEY if column != "setting"]
    assert set(actual.set_index(key).index) == set(expected.set_index(key).index)
