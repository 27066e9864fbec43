"""After each fault, one more run gives the leaderboard of an undisturbed run."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from pipeline_runs import (
    build_snakemake_command,
    list_planned_jobs,
    read_leaderboard,
    read_metrics,
    run_snakemake,
    write_config,
)

SAGE_STUDY = {"transfer": {"methods": ["netfm_sage"]}, "pretrain": {"netfm_sage": {"corpus": ["karate"]}}}
SAGE_STAGES = {
    *("graph", "visible_graph", "split", "fingerprints", "structural_features", "svd"),
    *("pretrain", "curves", "embed", "predict", "score"),
}
RESULT = "outputs/small/results/transfer/planted_partition/node_classification/zero_shot/structural.json"
KILL_ONCE_PER_STAGE = """
import os, pathlib, signal, sys

def kill_job(event, arguments):
    # Just before a file is renamed; in pretraining, after the first epoch's checkpoint was.
    if event == "os.rename" and (manifest := pathlib.Path(sys.argv[-1])).name == "manifest.json":
        stage = manifest.parts[-4]
        is_too_early = stage == "pretrain" and not (manifest.parents[1] / "resume.safetensors").exists()
        if not is_too_early and not os.path.exists(f"killed/{stage}"):
            open(f"killed/{stage}", "w").close()
            os.kill(os.getpid(), signal.SIGTERM if stage == "embed" else signal.SIGKILL)

sys.addaudithook(kill_job)
"""
FULL_DISK = """
import resource, sys
if "netspectra.jobs.supervisor" in sys.orig_argv:
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
"""


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    directory = tmp_path_factory.mktemp("undisturbed")
    write_config(directory)
    assert (run := run_snakemake(directory)).returncode == 0, run.stdout
    return directory


@pytest.fixture
def study(undisturbed, tmp_path):
    return shutil.copytree(undisturbed, tmp_path / "study")


def inject_code(directory, code):
    """Return the environment in which each Python process first runs `code`."""
    (directory / "inject").mkdir()
    (directory / "inject/sitecustomize.py").write_text(code)
    return {"PYTHONPATH": os.pathsep.join([str(directory / "inject"), os.environ.get("PYTHONPATH", "")])}


def flip_middle_byte(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


def list_file_states(directory):
    paths = (path for path in directory.rglob("*") if ".snakemake" not in path.parts)
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in paths}


@pytest.mark.slow
def test_a_kill_during_each_kind_of_stage(tmp_path):
    """SIGTERM is what a time limit and scancel send."""
    (tmp_path / "killed").mkdir()
    write_config(tmp_path, SAGE_STUDY)
    run = run_snakemake(tmp_path, "--retries", "1", **inject_code(tmp_path, KILL_ONCE_PER_STAGE))
    assert run.returncode == 0, run.stdout[-3000:]
    assert {path.name for path in (tmp_path / "killed").iterdir()} == SAGE_STAGES
    assert "resuming after epoch 1" in next(tmp_path.glob("outputs/cache/pretrain/*/0.log")).read_text()
    assert not list(tmp_path.glob("outputs/cache/*/*/*/.*"))
    shutil.copy(tmp_path / "study.yaml", (other := tmp_path / "inject"))
    assert run_snakemake(other).returncode == 0
    assert read_metrics(tmp_path).equals(read_metrics(other))


def test_a_kill_of_snakemake_itself(tmp_path, undisturbed):
    write_config(tmp_path)
    command = build_snakemake_command("--cores", "1")
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not list(tmp_path.glob("outputs/cache/structural_features/*/*.log")):
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (tmp_path / "outputs/small/leaderboard.csv").exists()
    assert run_snakemake(tmp_path, "--unlock").returncode == 0
    assert run_snakemake(tmp_path, "--rerun-incomplete").returncode == 0
    assert read_metrics(tmp_path).equals(read_metrics(undisturbed))


def test_a_full_disk(tmp_path, undisturbed):
    write_config(tmp_path)
    run = run_snakemake(tmp_path, **inject_code(tmp_path, FULL_DISK))
    assert run.returncode == 1 and "File too large" in run.stdout
    assert not list(tmp_path.glob("outputs/cache/**/*.npz"))
    assert run_snakemake(tmp_path).returncode == 0
    assert read_metrics(tmp_path).equals(read_metrics(undisturbed))


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("embed/*/0/embedding.npz", flip_middle_byte),
        ("predict/*/0_1/manifest.json", flip_middle_byte),
        ("score/*/0/result.json", flip_middle_byte),
        pytest.param("embed/*/0/embedding.npz", lambda content: content[:100], marks=pytest.mark.slow),
        pytest.param("embed/*/0/costs.json", flip_middle_byte, marks=pytest.mark.slow),
        pytest.param("score/*/0/manifest.json", lambda _: b'{"fil\xff', marks=pytest.mark.slow),
    ],
)
def test_a_damaged_cache_file_is_rebuilt_in_one_run(study, undisturbed, pattern, damage):
    (path,) = study.glob(f"outputs/cache/{pattern}")
    path.write_bytes(damage(path.read_bytes()))
    assert (run := run_snakemake(study)).returncode == 0, run.stdout
    assert not path.exists() and path.parent.with_name(f"{path.parent.name}-1").joinpath(path.name).exists()
    assert read_metrics(study).equals(read_metrics(undisturbed))
    assert "Nothing to be done" in run_snakemake(study, "--dry-run").stdout


@pytest.mark.parametrize("target", ["all", RESULT])
def test_a_damaged_published_result_is_archived_and_copied_again(study, undisturbed, target):
    (study / RESULT).write_text("damaged")
    (study / "outputs/small/process.json").write_text("")
    assert run_snakemake(study, target).returncode == 0
    assert (study / RESULT).read_bytes() == (undisturbed / RESULT).read_bytes()
    assert [path.read_text() for path in study.glob("outputs/small/archive/**/structural.json")] == [
        "damaged"
    ]
    assert target == RESULT or "Nothing to be done" in run_snakemake(study, "--dry-run").stdout


def test_damage_that_keeps_the_size_and_the_time_fails_the_job_that_reads_it(study, undisturbed):
    (path,) = study.glob("outputs/cache/predict/*/0_1/predictions.npz")
    status = path.stat()
    path.write_bytes(flip_middle_byte(path.read_bytes()))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert run_snakemake(study, "--forcerun", "score").returncode == 1
    assert "was damaged" in read_leaderboard(study).reason[0]
    assert run_snakemake(study).returncode == 0
    assert read_metrics(study).equals(read_metrics(undisturbed))


def test_a_dry_run_changes_no_file(study):
    next(study.glob("outputs/cache/embed/*/0/embedding.npz")).write_text("damaged")
    (study / RESULT).write_text(json.dumps({}))
    write_config(study, {"seeds": [0, 1, 2], "transfer": {"methods": ["structural", "svd"]}})
    expected = list_file_states(study)
    assert list_planned_jobs(study)["embed/planted_partition-structural"] == "0-1"
    assert list_file_states(study) == expected
