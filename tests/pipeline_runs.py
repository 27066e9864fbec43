"""Small studies for tests: run by Snakemake, or job by job in this process, which is much faster."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from snakemake.utils import update_config

from netspectra.data.generators import generate_planted_partition
from netspectra.jobs.job import run_job
from netspectra.runs.reporting import build_leaderboard
from netspectra.workflow.files import SCRIPTS
from netspectra.workflow.planning import create_plan
from netspectra.workflow.stage import Stage

ROOT = Path(__file__).parents[1]
SHORT_PRETRAINING = {"corpus": ["karate", "planted_sparse"], "epochs": 2, "steps_per_epoch": 3}
SMALL = {
    "name": "small",
    "seeds": [0, 1],
    "studies": ["transfer"],
    "site": {"device": "cpu"},
    "pretrain": {
        "netfm_sage": SHORT_PRETRAINING | {"width": 16},
        "netfm": SHORT_PRETRAINING
        | {"link_episodes": 4, "link_largest": 200, "node_graphs": 3, "node_largest": 200},
    },
    "transfer": {
        "datasets": ["planted_partition"],
        "tasks": ["node_classification"],
        "settings": ["zero_shot"],
        "methods": ["structural"],
        "trials": 0,
    },
}


def merge_configs(*configs):
    result = {}
    for config in configs:
        update_config(result, yaml.safe_load(yaml.safe_dump(config)))
    return result


def create_config(*changes):
    return merge_configs(yaml.safe_load((ROOT / "config.yaml").read_text()), SMALL, *changes)


def run_in_process(directory, *changes):
    """Run every unfinished job, build the leaderboard, and return the plan."""
    directory.mkdir(parents=True, exist_ok=True)
    with contextlib.chdir(directory):
        plan = create_plan(create_config(*changes))
        for job in plan.jobs.values():
            if not job.is_finished():
                artifact = plan.artifacts[job.artifact]
                paths = {name: list(map(Path, files)) for name, files in job.inputs.items()}
                paths |= {path.stem: [path] for path in map(Path, job.outputs)}
                run_job(plan, job, SCRIPTS / f"{artifact.stage}.py", paths, artifact.options)
        build_leaderboard(plan)
    return plan


def write_config(directory, *changes):
    (directory / "study.yaml").write_text(yaml.safe_dump(merge_configs(SMALL, *changes)))


def build_snakemake_command(*arguments):
    workflow = "--snakefile", ROOT / "Snakefile", "--configfile", "study.yaml"
    return [sys.executable, "-m", "snakemake", *arguments, *workflow]


def run_snakemake(directory, *arguments, **environment):
    return subprocess.run(
        build_snakemake_command(*arguments, "--cores", "2"),
        cwd=directory,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )


def list_planned_jobs(directory, *arguments, **environment):
    """Return what a run would compute: the seeds of each `stage/name`."""
    dry_run = run_snakemake(directory, *arguments, "--dry-run", **environment)
    assert dry_run.returncode == 0, dry_run.stdout
    return dict(re.findall(r"output: outputs/cache/(\w+/\S+)-[0-9a-f]{12}/([\d_-]+)/", dry_run.stdout))


def read_leaderboard(directory, name="small"):
    return pd.read_csv(directory / "outputs" / name / "leaderboard.csv")


def read_metrics(directory):
    """Return the leaderboard without what varies between runs: time and memory."""
    return read_leaderboard(directory).drop(columns=["seconds", "cpu_seconds", "peak_memory_mb", "hardware"])


def open_job(directory, job, seed=0):
    """Return a Stage that reads the job's inputs and outputs at `seed`."""
    paths = {name: [directory / file for file in files] for name, files in job.inputs.items()}
    return Stage(paths | {Path(file).stem: [directory / file] for file in job.outputs}, {}, {}, {}, seed)


def load_predictions(directory, plan):
    """Return the queries and the predictions of seed 0, by the name of each `predict` artifact."""
    stages = {
        plan.artifacts[job.artifact].name: open_job(directory, job)
        for job in plan.list_jobs("predict")
        if 0 in job.seeds
    }
    return {
        name: (stage.load_arrays("view")["queries"], stage.load_arrays("predictions")["predictions"])
        for name, stage in stages.items()
    }


def generate_own_graph():
    return generate_planted_partition(nodes=120, classes=3, degree=9, mixing=0.3, seed=5)


def write_graph(directory, edges, labels):
    """Write a user's files, and return the config that names them `own`."""
    directory.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(edges, columns=["source", "target"]).to_csv(directory / "edges.csv", index=False)
    pd.DataFrame({"node": np.arange(len(labels)), "label": labels}).to_csv(
        directory / "labels.csv", index=False
    )
    return {
        "graphs": {"own": {"edges": "edges.csv", "labels": "labels.csv"}},
        "transfer": {"datasets": ["own"]},
    }


def copy_package(directory):
    """Copy the package and its scripts into `directory`, and return the package's directory."""
    for name in "scripts", "configs", "envs":
        shutil.copytree(ROOT / name, directory / name)
    return shutil.copytree(ROOT / "src/netspectra", directory / "src/netspectra")


def edit_file(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
