"""On a real two-node SLURM, which cluster.sh starts in a private network with nothing but loopback."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import pytest
import yaml
from pipeline_runs import ROOT, SMALL, merge_configs, read_leaderboard, read_metrics, run_in_process

from netspectra.workflow.files import create_study_directory

CLUSTER = Path(__file__).with_name("cluster.sh")
SLURM_COMMAND = Path(sys.executable).with_name("snakemake"), "--profile", "slurm"
GPU_METHOD = """
import numpy as np

GPU = True

def classify(view, context):
    return np.eye(view.classes)[view.queries % view.classes]
"""
CAPTURE_OUTPUT = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}


@pytest.fixture
def cluster():
    """The prefix that runs a command inside the cluster's namespaces."""
    if not shutil.which("slurmctld") or os.geteuid() != 0:
        assert not os.environ.get("REQUIRE_SLURM"), "SLURM is missing"
        pytest.skip("needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2")
    with tempfile.TemporaryDirectory() as directory:  # munge refuses pytest's private directorys
        try:
            subprocess.run([CLUSTER, "up", directory], check=True, timeout=120)
            yield Path(directory, "in")
        finally:
            subprocess.run([CLUSTER, "down", directory], timeout=120)


def wait_for_job(cluster, *filters):
    """Return the id of the first job that squeue shows with these filters."""
    for _ in range(600):
        if found := subprocess.check_output(
            [cluster, "squeue", "-h", "-o", "%i", *filters], text=True
        ).split():
            return found[0]
        time.sleep(0.2)
    raise AssertionError("no such job appeared")


def get_rules_by_node(cluster, output):
    """Return the rules whose jobs ended on each partition and node. `output` is Snakemake's."""
    rule_by_id = {
        job_id: rule for rule, job_id in re.findall(r"rule (\w+):\n(?: .*\n)*? +jobid: (\d+)", output)
    }
    submitted = re.findall(r"Submitted job (\d+) with external jobid '(\d+)'", output)
    rule_by_job = {slurm_id: rule_by_id[job_id] for job_id, slurm_id in submitted}
    rules = defaultdict(set)
    for line in (cluster.parent / "finished_jobs").read_text().splitlines():
        job = dict(field.partition("=")[::2] for field in line.split())
        rules[job["Partition"], job["NodeList"]].add(rule_by_job[job["JobId"]])
    return rules


def read_planned_submissions(cluster, directory, *arguments):
    """Return the total numbers of submissions that `netspectra plan` prints, by partition."""
    command = cluster, Path(sys.executable).with_name("netspectra"), "plan", *arguments
    plan = subprocess.run(command, cwd=directory, timeout=300, **CAPTURE_OUTPUT)
    assert plan.returncode == 0 and "assumes a GPU partition" not in plan.stdout, plan.stdout
    (counts,) = re.findall(r"^total +\d+ +(\d+) +(\d+) ", plan.stdout.replace(",", ""), re.MULTILINE)
    submission_count, gpu_job_count = map(int, counts)
    return Counter(cpu=submission_count - gpu_job_count, gpu=gpu_job_count)


def count_submissions(cluster):
    """Return how many jobs ended on each partition, by SLURM's own log."""
    return Counter(re.findall(r" Partition=(\w+) ", (cluster.parent / "finished_jobs").read_text()))


@pytest.mark.slow
def test_the_demo_finishes_with_the_planned_submissions(cluster, tmp_path):
    """Its jobs are too short for a GPU."""
    for name in "Snakefile", "config.yaml", "configs", "envs", "rules", "profiles", "slurm":
        subprocess.run(["cp", "-RP", ROOT / name, tmp_path], check=True)
    planned = read_planned_submissions(cluster, tmp_path, "--configfile", "configs/demo.yaml")
    command = [*SLURM_COMMAND, "--configfile", "configs/demo.yaml"]
    run = subprocess.run([cluster, *command], cwd=tmp_path, timeout=2400, **CAPTURE_OUTPUT)
    assert run.returncode == 0, run.stdout[-5000:]
    assert set(read_leaderboard(tmp_path, "demo").status) == {"ok"}
    assert count_submissions(cluster) == planned

    assert get_rules_by_node(cluster, run.stdout) == {
        ("cpu", "c1"): {
            *("graph", "largest_component", "visible_graph", "split", "fingerprints"),
            *("structural_features", "svd", "eigenpairs", "cut_eigenpairs", "eigenspace_features"),
            *("pretrain_model", "tune", "embed", "predict", "figure_data"),
        },
    }


def test_a_config_edit_while_jobs_queue_and_a_cancelled_job_change_no_result(cluster, tmp_path):
    """In a study directory, with the manual's site section."""
    study = {"transfer": {"methods": ["label_propagation"], "settings": ["few_shot"], "shots": 2}}
    study["transfer"]["methods"].append("on_gpu")
    study["methods"] = {"on_gpu": {"file": str(tmp_path / "on_gpu.py")}}
    (tmp_path / "on_gpu.py").write_text(GPU_METHOD)
    (site,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/guides/cluster.md").read_text(), re.DOTALL)
    create_study_directory(tmp_path)
    (config := tmp_path / "config.yaml").write_text(
        yaml.safe_dump(merge_configs(SMALL, study, yaml.safe_load(site)))
    )
    planned = read_planned_submissions(cluster, tmp_path)
    subprocess.run([cluster, "scontrol", "update", "PartitionName=cpu", "State=DOWN"], check=True)
    with subprocess.Popen([cluster, *SLURM_COMMAND], cwd=tmp_path, **CAPTURE_OUTPUT) as run:
        subprocess.run([cluster, "scancel", wait_for_job(cluster)], check=True)
        config.write_text(config.read_text().replace("shots: 2", "shots: 20"))
        subprocess.run([cluster, "scontrol", "update", "PartitionName=cpu", "State=UP"], check=True)
        output = run.communicate(timeout=600)[0]
    assert run.returncode == 0 and "CANCELLED" in output, output[-5000:]
    assert get_rules_by_node(cluster, output)["gpu", "g1"] == {"predict"}
    assert "GPU jobs go to partition gpu" in output
    assert count_submissions(cluster) == planned + Counter(cpu=1)  # the cancelled job's retry
    run_in_process(tmp_path / "undisturbed", study)
    assert read_metrics(tmp_path).equals(read_metrics(tmp_path / "undisturbed"))


def test_without_slurm_the_profile_says_what_to_run_instead(tmp_path):
    create_study_directory(tmp_path)
    (tools := tmp_path / "bin").mkdir()
    for name in "which", "bash":
        (tools / name).symlink_to(shutil.which(name))
    run = subprocess.run(SLURM_COMMAND, cwd=tmp_path, env=os.environ | {"PATH": str(tools)}, **CAPTURE_OUTPUT)
    assert run.returncode == 1 and "Traceback" not in run.stdout, run.stdout
    assert "Run `snakemake --cores all` instead" in run.stdout
