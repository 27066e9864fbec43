"""A run's directory holds only current results, loses no file, and publishes no local path."""

import contextlib
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from pipeline_runs import create_config, read_leaderboard, run_in_process, run_snakemake, write_config
from results import make_contents, make_entry

from netspectra.report.contents import build_task_view
from netspectra.report.markup import render_markdown
from netspectra.runs.provenance import record_provenance
from netspectra.runs.reporting import build_leaderboard, collect_contents
from netspectra.workflow.planning import create_plan

RUN_DIRECTORY = Path("outputs/small")
EXPORT_DIRECTORY = RUN_DIRECTORY / "studies/transfer"
NOISE_METHOD = """
import numpy as np
IGNORES = ["attributes"]
PARAMS = {"weights": None}
def classify(view, context):
    return np.random.default_rng(context.seed).random((len(view.queries), view.classes))
"""


def configure_noise_methods(directory, *methods):
    (directory / "noise.py").write_text(NOISE_METHOD)
    return {
        "methods": {name: {"file": "noise.py"} for name in methods},
        "transfer": {"methods": list(methods)},
    }


def read_archived(directory, path):
    return [
        archived.read_text()
        for archived in (directory / RUN_DIRECTORY / "archive").glob(f"*/{path.relative_to(RUN_DIRECTORY)}")
    ]


@pytest.fixture(autouse=True)
def skip_chart_rendering(monkeypatch):
    monkeypatch.setattr(
        "netspectra.report.export.save_chart", lambda _, *paths: [path.touch() for path in paths]
    )


@pytest.fixture(autouse=True)
def unload_method(monkeypatch):
    """Each test has its own noise.py, and loading one adds its directory to sys.path."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("noise", None)


@pytest.mark.slow
def test_snakemake_archives_removed_rows_and_keeps_user_files(tmp_path):
    config = configure_noise_methods(tmp_path, "kept", "dropped")
    results = Path(next(iter(run_in_process(tmp_path, config).published))).parent
    write_config(tmp_path, config)
    assert (run := run_snakemake(tmp_path, "export")).returncode == 0, run.stdout
    own_files = [tmp_path / EXPORT_DIRECTORY / "notes.tex", tmp_path / results / "notes.json"]
    for path in own_files:
        path.write_text("mine")
    write_config(tmp_path, configure_noise_methods(tmp_path, "kept"))
    assert (run := run_snakemake(tmp_path)).returncode == 0, run.stdout
    assert {path.name for path in (tmp_path / results).iterdir()} == {"kept.json", "notes.json"}
    assert [path.name for path in (tmp_path / EXPORT_DIRECTORY).iterdir()] == ["notes.tex"]
    for path in results / "dropped.json", EXPORT_DIRECTORY / "winners.tex":
        assert ["dropped" in text for text in read_archived(tmp_path, path)] == [True]
    assert (run := run_snakemake(tmp_path, "export")).returncode == 0, run.stdout
    assert "dropped" not in (tmp_path / EXPORT_DIRECTORY / "winners.tex").read_text()
    assert [path.read_text() for path in own_files] == ["mine", "mine"]


@pytest.mark.parametrize("has_manifest", [True, False], ids=["current", "released"])
def test_export_keeps_user_files_and_archives_edited_and_obsolete_ones(tmp_path, monkeypatch, has_manifest):
    monkeypatch.chdir(tmp_path)
    config = configure_noise_methods(tmp_path, "own")
    build_leaderboard(
        run_in_process(tmp_path, config, {"transfer": {"settings": ["few_shot"]}}), exports=True
    )
    if not has_manifest:
        (EXPORT_DIRECTORY / ".manifest.json").unlink(missing_ok=True)
    for name in "notes.tex", "figure.png", "winners.tex":
        (EXPORT_DIRECTORY / name).write_text("mine")
    build_leaderboard(run_in_process(tmp_path, config), exports=True)
    assert (
        (EXPORT_DIRECTORY / "notes.tex").read_text()
        == (EXPORT_DIRECTORY / "figure.png").read_text()
        == "mine"
    )
    assert read_archived(tmp_path, EXPORT_DIRECTORY / "winners.tex") == ["mine"]
    assert not list(EXPORT_DIRECTORY.glob("*10-shot*"))
    assert read_archived(tmp_path, EXPORT_DIRECTORY / "node_classification-10-shot.tex")


def test_report_without_cache_uses_published_results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = run_in_process(tmp_path, configure_noise_methods(tmp_path, "own"))
    expected = read_leaderboard(tmp_path)
    shutil.rmtree("outputs/cache")
    build_leaderboard(plan)
    assert read_leaderboard(tmp_path).equals(expected)


def test_published_files_contain_no_local_path(tmp_path, monkeypatch):
    (study := tmp_path / "study").mkdir()
    (private := tmp_path / "Jane Doe").mkdir()
    configure_noise_methods(private)
    method = {"file": str(private / "noise.py"), "params": {"weights": str(private / "weights.pt")}}
    config = {"methods": {"own": method, "broken": method}, "transfer": {"methods": ["own", "broken"]}}
    plan = run_in_process(study, config, {"site": {"cache": str(private / "cache")}, "mirror": str(private)})
    job = plan.jobs[plan.published[plan.rows[1].result][0]]
    Path(job.outputs[-1]).unlink()
    job.log.write_text(f'File "{study}/x.py", line 1\nFile "{private}/noise.py", line 2')
    job.error_file.write_text(f"cannot read {private}/weights.pt")
    monkeypatch.setattr("sys.argv", ["snakemake", "--config", f"mirror={private}"])
    with contextlib.chdir(study):
        record_provenance(plan)
        build_leaderboard(plan, exports=True)
    for path in filter(Path.is_file, (study / RUN_DIRECTORY).rglob("*")):
        assert tmp_path.name not in (text := path.read_text()) and "Doe/" not in text, path
    assert "noise.py&#34;, line 2" in (study / RUN_DIRECTORY / "leaderboard.html").read_text()


@pytest.mark.parametrize("attributes", [True, False])
def test_rows_disclose_their_inputs(tmp_path, monkeypatch, attributes):
    monkeypatch.chdir(tmp_path)
    study = {"datasets": ["ogbn_arxiv", "planted_partition"], "attributes": attributes}
    plan = create_plan(create_config(configure_noise_methods(tmp_path, "own"), {"transfer": study}))
    contents = collect_contents(plan)
    assert [line.ignored_attributes for line in contents.lines] == [attributes, False]
    assert [bool(line.caveat) for line in contents.lines] == [True, False]
    finished = replace(contents.entries[0], status="ok", records=make_entry("own", [0.5, 0.6]).records)
    view = build_task_view(make_contents([finished]).group_results[0])
    for table in view.tables["accuracy"], view.datasets["ogbn_arxiv"].table:
        assert "not comparable with its leaderboard" in render_markdown(table)
