"""The jobs left, compared with those of `snakemake --dry-run` on a partly finished study."""

import os
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from pipeline_runs import run_in_process, run_snakemake, write_config

from netspectra.preflight.arguments import RunArguments
from netspectra.preflight.output_sizes import estimate_output_bytes
from netspectra.preflight.pending_jobs import list_pending_jobs
from netspectra.workflow.planning import create_plan

METHODS = {"methods": ["structural", "svd", "label_propagation"], "settings": ["zero_shot", "few_shot"]}
STUDY = {"transfer": {"datasets": ["karate"], "shots": 2} | METHODS}


@pytest.fixture(scope="module")
def finished_study(tmp_path_factory):
    directory = tmp_path_factory.mktemp("finished")
    write_config(directory, STUDY)
    run_in_process(directory, STUDY)
    return directory


@pytest.fixture
def study(finished_study, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(finished_study, tmp_path / "study"))


def list_pending_directories(*config_entries):
    plan = create_plan(RunArguments([Path("study.yaml")], config_entries).resolve_config())
    return {job.directory for job in list_pending_jobs(plan)}


def list_dry_run_directories(*arguments):
    dry_run = run_snakemake(Path(), *arguments, "--dry-run")
    assert dry_run.returncode == 0, dry_run.stdout
    return set(re.findall(r"benchmark: (\S*/cache/\S+)\.tsv", dry_run.stdout))


def count_stages(directories):
    return Counter(Path(directory).parts[-3] for directory in directories)


def find_path(pattern):
    (path,) = Path("outputs/cache").glob(pattern)
    return path


def snapshot_files():
    return {path: path.stat().st_mtime_ns for path in Path().rglob("*")}


def test_deleted_intermediate_is_rebuilt_only_if_needed_and_its_consumers_rerun(study):
    for pattern in "embed/*-svd-*", "predict/*-zero_shot-svd-*", "score/*-zero_shot-svd-*":
        shutil.rmtree(find_path(pattern))
    shutil.rmtree("outputs/cache/structural_features")  # no unfinished row needs it
    expected = list_dry_run_directories()
    assert count_stages(expected) == {"embed": 1, "predict": 2, "score": 2}  # also the finished few-shot row
    before = snapshot_files()
    assert list_pending_directories() == expected
    assert snapshot_files() == before


@pytest.mark.slow
def test_new_study_runs_every_job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_config(tmp_path, {"transfer": {"methods": ["netfm_sage"]}})
    pending = list_pending_directories()
    assert not Path(".snakemake").exists()
    assert count_stages(pending)["curves"] == 1 and pending == list_dry_run_directories()


@pytest.mark.slow
@pytest.mark.parametrize("cache", ["../cache", "{parent}/cache"])
def test_added_seed_and_damaged_file_in_an_outside_cache(study, cache):
    find_path("embed/*-structural-*/*/embedding.npz").write_bytes(b"truncated")
    Path("outputs/cache").rename("../cache")
    entries = ["seeds=[0,1,2]", f"site={{cache: {cache.format(parent=Path.cwd().parent)}}}"]
    pending = list_pending_directories(*entries)
    assert count_stages(pending).keys() == {"split", "embed", "predict", "score"}
    assert pending == list_dry_run_directories("--config", *entries)


@pytest.mark.slow
def test_touched_input_with_a_recorded_checksum_reruns_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_config(tmp_path)
    assert run_snakemake(tmp_path).returncode == 0
    os.utime(find_path("embed/*/*/embedding.npz"))
    before = snapshot_files()
    assert list_pending_directories() == set() and snapshot_files() == before
    assert list_dry_run_directories() == set()
    shutil.rmtree(".snakemake")
    pending = list_pending_directories()
    assert count_stages(pending) == {"predict": 1, "score": 1} and pending == list_dry_run_directories()


@pytest.mark.slow
def test_disk_estimate_is_close_to_the_written_bytes(tmp_path, monkeypatch):
    tasks = ["node_classification", "link_prediction"]
    plan = run_in_process(tmp_path, {"transfer": {"datasets": ["digits"], "tasks": tasks}})
    monkeypatch.chdir(tmp_path)
    for stage in "graph", "visible_graph", "split", "structural_features", "embed", "predict":
        jobs = plan.list_jobs(stage)
        written = sum(path.stat().st_size for job in jobs for path in Path(job.directory).iterdir())
        assert 0.5 < sum(estimate_output_bytes(plan, job) for job in jobs) / written < 2, stage
