"""Translate a job's resources, under the names of Snakemake's SLURM plugin, to sbatch's arguments."""

import shlex
import subprocess
from collections.abc import Mapping
from typing import Any

OPTIONS = {
    "slurm_partition": "partition",
    "slurm_account": "account",
    "qos": "qos",
    "constraint": "constraint",
    "gres": "gres",
    "threads": "cpus-per-task",
    "mem_mb": "mem",
    "runtime": "time",
}


def build_command(resources: Mapping[str, Any]) -> list[str]:
    """Return the sbatch command, without a script, that requests `resources`."""
    options = [f"--{option}={resources[name]}" for name, option in OPTIONS.items() if resources.get(name)]
    if gpu_count := resources.get("gpu"):
        model = resources.get("gpu_model")
        options.append(f"--gpus={model}:{gpu_count}" if model else f"--gpus={gpu_count}")
    return ["sbatch", "--nodes=1", "--ntasks=1", *options, *shlex.split(resources.get("slurm_extra") or "")]


def probe_submission(resources: Mapping[str, Any]) -> str | None:
    """Return SLURM's reason for refusing a job with `resources`, or None if it would accept it.

    No job is submitted. SLURM itself checks the user's groups, account and QOS, and the site's own rules.
    """
    command = [*build_command(resources), "--test-only", "--wrap=true"]
    result = subprocess.run(command, capture_output=True, text=True)
    return " ".join(result.stderr.split()) or "sbatch failed" if result.returncode else None
