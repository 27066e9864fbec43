"""`netspectra cache` removes what no kept run needs, and nothing else."""

import os
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import click
import pandas as pd
import pytest
from click.testing import CliRunner
from pipeline_runs import ROOT, read_leaderboard, run_in_process

from netspectra.cli.main import main
from netspectra.data.catalog import Dataset
from netspectra.data.download import fetch
from netspectra.pruning.summary import format_size
from netspectra.runs.cache_access import describe_run
from netspectra.runs.liveness import record_process
from netspectra.sharing.claims import Access, Claim
from netspectra.sharing.kept_runs import register_run
from netspectra.workflow.snapshot import save_plan, serialise_plan

CACHE = Path("outputs/cache")
OTHER_METHOD = {"transfer": {"methods": ["label_propagation"]}}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    directory = tmp_path_factory.mktemp("finished")
    return directory, run_in_process(directory, OTHER_METHOD), run_in_process(directory)


@pytest.fixture
def plans(finished, tmp_path, monkeypatch):
    """A study's earlier plan and its registered one. The study is the working directory."""
    directory, earlier, current = finished
    monkeypatch.chdir(shutil.copytree(directory, tmp_path / "study"))
    register_run(CACHE, describe_run(current, Path.cwd()))
    return earlier, current


def run_command(*arguments, answer=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=answer, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def prune_cache(*arguments):
    return run_command("cache", "--prune", "--yes", *arguments)


def list_cached_files():
    return {path for path in CACHE.rglob("*") if path.is_file()}


def is_finished(plan):
    return all(job.is_finished() for job in plan.jobs.values())


def list_exclusive_jobs(plans):
    return sorted(plans[0].jobs.keys() - plans[1].jobs.keys())


def register_other_study(plan, directory):
    (directory / plan.run_directory).mkdir(parents=True)
    register_run(CACHE, describe_run(plan, directory))
    return directory / plan.run_directory


def test_sizes_are_shown_and_nothing_is_removed_without_confirmation(plans):
    files, jobs = list_cached_files(), list_exclusive_jobs(plans)
    unneeded = [path for path in files if str(path.parent) in jobs]
    total, freed = (format_size(sum(path.stat().st_size for path in each)) for each in (files, unneeded))
    assert f"{total:>9}  {freed:>9}  total" in run_command("cache")
    output = run_command("cache", "--prune", answer="n\n", status=1)
    assert jobs and all(str(Path(job).relative_to(CACHE)) in output for job in jobs)
    assert list_cached_files() == files


def test_only_the_earlier_plans_jobs_are_removed(plans):
    files, jobs = list_cached_files(), list_exclusive_jobs(plans)
    run_command("cache", "--prune", answer="y\n")
    expected = {path for path in files if str(path.parent) in jobs} | {Path(f"{job}.lock") for job in jobs}
    assert files - list_cached_files() == expected and is_finished(plans[1])
    assert not any(Path(job).parent.exists() for job in jobs)
    assert "Nothing to prune" in prune_cache()


def test_other_studys_run_is_kept_until_it_is_deleted(plans, tmp_path):
    run_directory = register_other_study(plans[0], tmp_path / "other")
    assert str(run_directory) in prune_cache() and is_finished(plans[0])
    assert "still exists" in run_command("cache", "--forget", run_directory, status=1)
    run_directory.rmdir()
    assert str(run_directory) not in prune_cache() and not is_finished(plans[0])


def test_run_that_is_not_found_is_kept_until_it_is_forgotten(plans, tmp_path):
    run_directory = register_other_study(plans[0], tmp_path / "other")
    (tmp_path / "other").rename(tmp_path / "moved")
    assert "not found from here" in prune_cache() and is_finished(plans[0])
    assert "no such run" in run_command("cache", "--forget", "typo", status=1)
    prune_cache("--forget", run_directory)
    assert not is_finished(plans[0]) and str(run_directory) not in run_command("cache")


def test_unregistered_run_is_kept(plans, tmp_path, monkeypatch):
    save_plan(serialise_plan(plans[0]), Path("outputs/renamed/plan.json"))
    with monkeypatch.context() as patch:
        patch.chdir(tmp_path)
        assert "outputs/renamed" in prune_cache(tmp_path / "study" / CACHE)
    assert is_finished(plans[0])


def test_run_that_starts_during_the_confirmation_keeps_its_inputs(plans, monkeypatch):
    claimed, *others = list_exclusive_jobs(plans)

    def start_run(*_, **__):
        Claim(CACHE, "late").publish(Access(frozenset(), frozenset({str(Path(claimed).relative_to(CACHE))})))
        return True

    monkeypatch.setattr(click, "confirm", start_run)
    run_command("cache", "--prune")
    assert plans[0].jobs[claimed].is_finished() and others and not any(map(os.path.exists, others))


@pytest.mark.parametrize("path", ["outputs/cache/runs/damaged.json", "outputs/damaged/plan.json"])
def test_unreadable_run_prevents_pruning(plans, path):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("{")
    assert path in run_command("cache", "--prune", "--yes", status=1) and is_finished(plans[0])


def test_users_files_links_and_uploads_are_never_removed(plans, tmp_path):
    job = Path(list_exclusive_jobs(plans)[0])
    names = "notes.txt", "mirror/own/edges.csv", "explorer/uploads/0123456789ab/graph.csv", "mine/0/graph.npz"
    kept = [job / "notes.npz", job / ".hidden", job.parent / "plot.png", *(CACHE / name for name in names)]
    kept.append(tmp_path / "elsewhere/0/svd.npz")
    removed = [job / ".0123abcd.manifest.json", CACHE / "explorer/layouts/0123456789ab.npz"]
    for path in *kept, *removed:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("content")
    (CACHE / "svd").mkdir(exist_ok=True)
    (link := CACHE / "svd/linked-0123456789ab").symlink_to(tmp_path / "elsewhere")
    prune_cache()
    assert all(map(Path.exists, [*kept, link])) and not any(map(Path.exists, removed))


def test_file_that_a_config_names_is_kept_with_its_job(plans):
    job = plans[0].jobs[list_exclusive_jobs(plans)[0]]
    Path("later.yaml").write_text(f"pretrain: {{netfm: {{checkpoint: {job.outputs[0]}}}}}")
    prune_cache()
    assert job.is_finished() and not is_finished(plans[0])


def test_download_is_removed_unless_it_was_replaced_or_is_a_mirror(plans, tmp_path):
    loader = "netspectra.data.formats.edge_list:load"
    files = [{"name": "e.txt", "urls": ["http://127.0.0.1/unused"]}]
    dataset = Dataset(loader=loader, options={"edges": "e.txt"}, files=files)
    for name in "fetched", "replaced":
        (tmp_path / name).mkdir()
        (tmp_path / name / "e.txt").write_text("0 1\n1 2")
        fetch(name, dataset, CACHE / "mirror" / name, tmp_path)
    (CACHE / "mirror/replaced/e.txt").write_text("0 1\n0 2")
    Path("offline.yaml").write_text(f"mirror: {CACHE}/mirror")
    prune_cache()
    assert len(list(CACHE.glob("mirror/*/e.txt"))) == 2
    Path("offline.yaml").unlink()
    prune_cache()
    assert list(CACHE.glob("mirror/*/e.txt")) == [CACHE / "mirror/replaced/e.txt"]


def test_cache_is_found_in_the_config(plans):
    CACHE.rename("scratch")
    assert "is not a directory" in run_command("cache", status=1)
    run_command("init", ".")
    Path("config.yaml").write_text("site: {cache: scratch}")
    assert run_command("cache").startswith(str(Path("scratch").resolve()))
    Path("invalid.yaml").write_text("site: 3")
    assert "config key 'site'" in run_command("cache", "--configfile", "invalid.yaml", status=1)


def test_first_releases_cache_is_cleared_once_its_run_has_ended(tmp_path, monkeypatch):
    with tarfile.open(ROOT / "tests/released/eaee7c8.tar.xz") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "study")
    expected, files = read_leaderboard(Path(), "mine"), list_cached_files()
    record_process(Path("outputs/mine"), os.getpid(), None)
    assert "release 0.1" in prune_cache() and list_cached_files() == files
    Path("outputs/mine/process.json").unlink()
    prune_cache()
    assert [path.name for path in CACHE.iterdir()] == ["claims"]
    run_command("report", "outputs/mine")
    columns = ["method", "status", "mean", "std"]
    pd.testing.assert_frame_equal(read_leaderboard(Path(), "mine")[columns], expected[columns])


def test_a_renamed_run_survives_repeated_pruning_from_another_study(plans, tmp_path):
    earlier = replace(plans[0], config=plans[0].config | {"site": {"cache": str(CACHE.absolute())}})
    run_directory = register_other_study(plans[0], tmp_path / "other")
    text = serialise_plan(earlier).replace('"outputs/cache', f'"{CACHE.absolute()}')
    save_plan(text, run_directory.rename(run_directory.with_name("renamed")) / "plan.json")
    for _ in range(2):
        prune_cache()
    assert is_finished(plans[0])


def test_a_copied_mirror_and_a_file_without_a_url_are_never_removed(plans, tmp_path):
    for name, urls, destination in (
        ("copied", ["http://127.0.0.1/unused"], tmp_path / "remote"),
        ("local", [], CACHE / "mirror"),
    ):
        (tmp_path / name).mkdir()
        (tmp_path / name / "e.txt").write_text("0 1")
        files = [{"name": "e.txt", "urls": urls}]
        dataset = Dataset(loader="netspectra.io.own_graph:load", options={"edges": "e.txt"}, files=files)
        fetch(name, dataset, destination / name, tmp_path)
    shutil.copytree(tmp_path / "remote/copied", CACHE / "mirror/copied")
    prune_cache()
    assert len(list(CACHE.glob("mirror/*/e.txt"))) == 2
