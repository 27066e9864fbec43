"""The leaderboard as the pipeline and `netspectra report` build it."""

import contextlib
import os
import shutil
import subprocess
import zipfile

import pytest
import yaml
from browser import launch_chromium, open_monitored_page
from click.testing import CliRunner
from pipeline_runs import ROOT, create_config, merge_configs, read_leaderboard, run_snakemake, write_config

from netspectra.cli.main import main
from netspectra.report.claims import PublishedResults
from netspectra.runs import liveness, provenance
from netspectra.runs.run_metadata import describe_checkpoints
from netspectra.store import load_json, save_json
from netspectra.workflow.files import PUBLISHED_FIGURES
from netspectra.workflow.planning import create_plan

STUDY = {"transfer": {"methods": ["structural", "label_propagation"]}}
RUN_DIRECTORY = "outputs/small"


@pytest.fixture(scope="module")
def finished_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("run")
    write_config(directory, STUDY)
    run = run_snakemake(directory, "export")
    assert run.returncode == 0 and f"the leaderboard is {RUN_DIRECTORY}/leaderboard.html" in run.stdout, (
        run.stdout
    )
    return directory


@pytest.fixture
def study(finished_run, tmp_path):
    return shutil.copytree(finished_run, tmp_path / "study")


def run_report(study, *options):
    result = CliRunner().invoke(main, ["report", str(study / RUN_DIRECTORY), *options])
    assert result.exit_code == 0, result.output
    return (study / RUN_DIRECTORY / "leaderboard.html").read_text()


def test_finish_hook_does_not_rebuild_current_leaderboard(finished_run):
    """Snakemake writes a job's metadata after it ends, so a rebuild would be newer than all metadata."""
    metadata_time = max(path.stat().st_mtime for path in (finished_run / ".snakemake/metadata").iterdir())
    assert (finished_run / RUN_DIRECTORY / "leaderboard.html").stat().st_mtime <= metadata_time


def test_snakemake_report_contains_leaderboard_and_exports(study):
    run = run_snakemake(study, "export", "--report", "report.zip")
    assert run.returncode == 0, run.stdout
    names = {name.rpartition("/")[2] for name in zipfile.ZipFile(study / "report.zip").namelist()}
    assert {"report.html", "leaderboard.html", "leaderboard.csv", "winners.tex", "datasets.tex"} <= names


def test_rebuilt_report_shows_original_provenance(study):
    (start,) = load_json(path := study / RUN_DIRECTORY / "provenance.json")["starts"]
    assert "export" in start["command"] and {"python", "numpy", "snakemake"} <= set(start["versions"])
    save_json(path, {"starts": [start | {"commit": "c0ffee", "versions": {"numpy": "0.0.7"}}]})
    with contextlib.chdir(study):
        provenance.record_provenance(create_plan(create_config(STUDY)))
        assert "c0ffee" in (page := run_report(study)) and "0.0.7" in page and "Earlier starts" not in page
        provenance.record_provenance(create_plan(create_config(STUDY, {"seeds": [0, 1, 2]})))
    assert [start["commit"] == "c0ffee" for start in load_json(path)["starts"]] == [True, False]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_recorded_commit_is_in_checkout_history(finished_run):
    commit = load_json(finished_run / RUN_DIRECTORY / "provenance.json")["starts"][0]["commit"].split()[0]
    assert subprocess.run(["git", "merge-base", "--is-ancestor", commit, "HEAD"], cwd=ROOT).returncode == 0


def test_failed_run_gets_page_with_log_and_exports(study):
    (manifest,) = study.glob("outputs/cache/score/*-structural-*/0/manifest.json")
    manifest.unlink()
    manifest.parent.with_suffix(".log").write_bytes(b"early\n" + b"line\n" * 5000 + b"\xff <the cause>")
    next(study.glob("outputs/cache/graph/*/0/graph.npz")).write_text("damaged")
    run_report(study, "--export")
    assert "structural" not in (study / RUN_DIRECTORY / "studies/transfer/winners.tex").read_text()
    with (
        launch_chromium() as browser,
        open_monitored_page(browser, (study / RUN_DIRECTORY / "leaderboard.html").as_uri()) as page,
    ):
        log = page.inner_text("#missing pre")
        assert log.endswith("<the cause>") and "early" not in log
        assert "incomplete" in page.inner_text("#winners")
        assert page.inner_text("#datasets tbody").split()[:2] == ["planted_partition", "400"]


def test_datasets_are_described_from_their_files(finished_run):
    table = (finished_run / RUN_DIRECTORY / "studies/overview/datasets.md").read_text()
    name, nodes, edges, degree, *_, classes, _, use, credit = table.splitlines()[4].strip("| ").split(" | ")
    assert (name, nodes, classes, use, credit) == ("planted_partition", "400", "4", "transfer", "generated")
    assert float(degree) == pytest.approx(int(edges.replace(",", "")) / 200, abs=0.06)


def test_started_job_is_pending_while_run_is_alive(study):
    next(study.glob("outputs/cache/score/*-structural-*/0/manifest.json")).unlink()
    run_report(study)
    assert set(read_leaderboard(study).status) == {"ok", "failed"}
    liveness.record_process(study / RUN_DIRECTORY, os.getpid(), None)
    run_report(study)
    assert set(read_leaderboard(study).status) == {"ok", "pending"}


def test_unfinished_and_saved_checkpoints_are_described_unless_modified(tmp_path):
    saved = shutil.copy(ROOT / "src/netspectra/models/netfm.safetensors", tmp_path / "saved.safetensors")
    methods = {"methods": {"old": {"base": "netfm", "checkpoint": str(saved)}}}
    with contextlib.chdir(tmp_path):
        plan = create_plan(create_config(methods, {"transfer": {"methods": ["netfm", "old"]}}))
        assert [checkpoint.origin for checkpoint in describe_checkpoints(plan)] == ["before this run"]
        (directory,) = (
            tmp_path / each.directory for each in plan.artifacts.values() if each.stage == "pretrain"
        )
        directory.mkdir(parents=True)
        shutil.copy(saved, directory / "resume.safetensors")
        saved.write_bytes(saved.read_bytes()[:-1] + b"x")
        assert [checkpoint.origin for checkpoint in describe_checkpoints(plan)] == ["and not finished"]


@pytest.mark.parametrize("name", ["transfer", "partition"])
def test_each_published_figure_names_one_row_of_the_full_study(name, tmp_path):
    config = merge_configs(
        yaml.safe_load((ROOT / "config.yaml").read_text()), {"studies": [name], "seeds": [0]}
    )
    with contextlib.chdir(tmp_path):
        rows = [planned.row for planned in create_plan(config).rows]
    for table in PublishedResults(**yaml.safe_load((PUBLISHED_FIGURES / f"{name}.yaml").read_text())).tables:
        for dataset, methods in table.figures.items():
            selector = {"protocol": table.protocols.get(dataset, table.protocol), "task": table.task}
            expected_fields = {key: value for key, value in selector.items() if value} | {"dataset": dataset}
            planned_methods = [row["method"] for row in rows if expected_fields.items() <= row.items()]
            assert [planned_methods.count(method) for method in methods] == [1] * len(methods)
