"""Site settings, on the SLURM of cluster.sh, for a user who is not root. Each test combines several."""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from pipeline_runs import SMALL, merge_configs, read_leaderboard

from netspectra.workflow.files import create_study_directory

pytestmark = pytest.mark.slow

CLUSTER = Path(__file__).with_name("cluster.sh")
USER = pwd.getpwnam("nobody")
SLURM_SETTINGS = """
MinJobAge=20
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
PartitionName=debug Nodes=g1 MaxTime=00:10:00
PartitionName=private Nodes=g1 AllowGroups=root
PartitionName=urgent Nodes=g1 AllowGroups=root PriorityTier=10
PartitionName=unlisted Nodes=c1 Hidden=YES MaxTime=00:12:00
"""
RELEASED_PROFILE = {
    "executor": "slurm",
    "jobs": 100,
    "local-cores": 2,
    "retries": 2,
    "rerun-incomplete": True,
    "latency-wait": 60,
    "max-jobs-per-timespan": "20/1s",
    "slurm-no-account": True,
    "slurm-status-command": "squeue",
    "slurm-init-seconds-before-status-checks": 5,
    "seconds-between-status-checks": 2,
}
METHOD = """
import os, pathlib, subprocess, time
import numpy as np
from netspectra.methods.memory import get_memory_limit

GPU = True

def classify(view, context):
    job = subprocess.check_output(["scontrol", "show", "job", os.environ["SLURM_JOB_ID"]], text=True)
    pathlib.Path("job.txt").write_text(f"{job} limit_mb={get_memory_limit() // 2**20}")
    while pathlib.Path("block").exists():
        time.sleep(0.2)
    return np.eye(view.classes)[view.queries % view.classes]
"""


class Site:
    """A cluster, and the unprivileged user's study directory."""

    def __init__(self, directory):
        self.enter, self.study = directory / "in", directory / "study"
        self.study.mkdir()
        create_study_directory(self.study)
        (self.study / "mine.py").write_text(METHOD)
        os.chown(self.study, USER.pw_uid, USER.pw_gid)
        # sys.executable may be a symlink through root's home, so the user gets an environment of their own.
        venv = directory / "venv"
        subprocess.run([Path(sys.executable).resolve(), "-m", "venv", "--without-pip", venv], check=True)
        (packages,) = venv.glob("lib/python*/site-packages")
        (packages / "tests.pth").write_text(
            f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
        )
        self.python = venv / "bin/python"

    def run_as_root(self, *command):
        return subprocess.check_output([self.enter, *command], text=True, cwd=self.enter.parent)

    def list_jobs(self, *filters):
        return self.run_as_root(
            "squeue", "--noheader", "--format=%i", f"--user={USER.pw_name}", *filters
        ).split()

    def list_finished_jobs(self):
        lines = (self.enter.parent / "finished_jobs").read_text().splitlines()
        return [job for job in map(parse_fields, lines) if job["Name"] != "wrap"]

    def read_output(self):
        return (self.study / "output.txt").read_text()

    @contextmanager
    def start_snakemake(self, site, *arguments):
        study = {"seeds": [0], "methods": {"mine": {"file": "mine.py"}}, "site": {"device": "auto"} | site}
        study["transfer"] = {"methods": ["mine"], "settings": ["few_shot"], "shots": 2}
        (self.study / "config.yaml").write_text(yaml.safe_dump(merge_configs(SMALL, study)))
        user = "setpriv", f"--reuid={USER.pw_uid}", f"--regid={USER.pw_gid}", "--clear-groups"
        command = [self.enter, *user, self.python, "-m", "snakemake", "--profile", "slurm", *arguments]
        environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        environment |= {"HOME": str(self.study), "USER": USER.pw_name}
        with (self.study / "output.txt").open("w") as log:
            process = subprocess.Popen(command, cwd=self.study, env=environment, stdout=log, stderr=log)
        try:
            yield process
        finally:
            process.kill()
            process.wait()
            print(self.read_output()[-6000:])


@pytest.fixture
def site():
    if not shutil.which("slurmctld") or os.geteuid() != 0:
        assert not os.environ.get("REQUIRE_SLURM"), "SLURM is missing"
        pytest.skip("needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2")
    with tempfile.TemporaryDirectory() as directory:
        (settings := Path(directory, "settings.conf")).write_text(SLURM_SETTINGS)
        try:
            environment = os.environ | {"GPU_TYPE": "a100-80gb"}
            subprocess.run([CLUSTER, "up", directory, settings], check=True, timeout=120, env=environment)
            yield Site(Path(directory))
        finally:
            subprocess.run([CLUSTER, "down", directory], timeout=120)


def parse_fields(text):
    return dict(field.partition("=")[::2] for field in text.split())


def wait_until(condition, process, timeout=240):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.3)
    return result


def test_run_survives_preemption_vanished_jobs_and_a_hidden_partition(site):
    settings = {"gpu_type": "a100-80gb", "gpu_account": "gpus", "gpu_constraint": "nvlink"}
    defaults = "--default-resources", "slurm_partition=unlisted", "slurm_account=lab"
    (block := site.study / "block").touch()
    with site.start_snakemake(settings | {"extra_flags": "--nice=7"}, "--latency-wait=3", *defaults) as run:
        # Two jobs vanish while Snakemake is stopped: one has its outputs, and the other was cancelled.
        wait_until(lambda: len(site.list_jobs()) > 1 and site.read_output().count("external jobid") > 2, run)
        run.send_signal(signal.SIGSTOP)
        site.run_as_root("scancel", site.list_jobs()[-1])
        wait_until(lambda: not site.list_jobs("--states=all"), run)
        run.send_signal(signal.SIGCONT)

        wait_until((site.study / "job.txt").exists, run)
        site.run_as_root("sbatch", "--partition=urgent", "--exclusive", "--mem=8000", "--wrap=true")
        wait_until(lambda: "PREEMPTED" in site.read_output(), run)
        block.unlink()
        assert run.wait(timeout=240) == 0
    assert set(read_leaderboard(site.study).status) == {"ok"}
    jobs = site.list_finished_jobs()
    assert {(job["Partition"], job["Account"]) for job in jobs} == {("unlisted", "lab"), ("gpu", "gpus")}
    assert sorted(job["JobState"] for job in jobs if job["JobState"] != "COMPLETED") == [
        "CANCELLED",
        "PREEMPTED",
    ]
    assert site.read_output().count("Trying to restart job") == 2
    job = parse_fields((site.study / "job.txt").read_text())
    assert (job["Features"], job["Nice"], job["TresPerJob"]) == ("nvlink", "7", "gres:gpu:a100-80gb:1")
    assert job["MinMemoryNode"] == f"{job['limit_mb']}M" == "4528M"  # pre-emption doubles no request
    assert "2 job(s) ran on the CPU inside a GPU allocation" in site.read_output()[-1000:]


def test_released_profile_finishes_with_a_hidden_partition_and_gres(site):
    (site.study / "slurm/config.yaml").write_text(yaml.safe_dump(RELEASED_PROFILE))
    with site.start_snakemake({"cpu_partition": "unlisted", "gres": "gpu:1"}) as run:
        assert run.wait(timeout=300) == 0
    assert set(read_leaderboard(site.study).status) == {"ok"}
    assert "Replace profiles/slurm/config.yaml" in site.read_output()
    job = parse_fields((site.study / "job.txt").read_text())
    assert (job["Partition"], job["TresPerNode"]) == ("gpu", "gres:gpu:1")
    assert job["MinMemoryNode"] == f"{job['limit_mb']}M"


def test_invalid_settings_end_with_a_clear_error_and_interrupt_cancels_jobs(site):
    for settings, expected in [
        ({"gpu_type": "h100"}, "site.gpu_type is h100; the types are: a100-80gb"),
        ({"cpu_partition": "typo"}, "no partition 'typo'"),
        ({"constraint": "absent"}, "failed: SLURM refused `sbatch"),
        ({"extra_flags": "--time=60", "cpu_partition": "unlisted"}, "never start in partition unlisted"),
    ]:
        with site.start_snakemake(settings, "--retries=0") as run:
            assert run.wait(timeout=120) == 1
        assert expected in site.read_output() and "Traceback" not in site.read_output()
    with site.start_snakemake({"device": "cuda"}) as run:  # the GPU is only declared
        assert run.wait(timeout=240) == 1
    assert "torch finds no GPU" in site.read_output()[-1000:]
    assert [job["Partition"] for job in site.list_finished_jobs()].count("gpu") == 1
    with site.start_snakemake({"extra_flags": "--begin=now+1hour"}) as run:
        wait_until(lambda: "external jobid" in site.read_output(), run)
        run.send_signal(signal.SIGINT)
        run.wait(timeout=60)
    assert site.list_jobs() == []


def test_a_time_limit_and_a_cancellation_are_named_on_the_leaderboard(site):
    (site.study / "block").touch()
    for flags, expected in ("--nice=1", "it was cancelled"), ("--time=1", "it reached its time limit"):
        (site.study / "job.txt").unlink(missing_ok=True)
        with site.start_snakemake({"gpu_extra_flags": flags}, "--retries=0") as run:
            wait_until((site.study / "job.txt").exists, run)
            if expected == "it was cancelled":
                site.run_as_root("scancel", *site.list_jobs())
            assert run.wait(timeout=240) == 1
        (row,) = read_leaderboard(site.study).itertuples()
        assert row.status == "failed" and row.reason.startswith(expected)
        assert expected in (site.study / row.log).read_text()
