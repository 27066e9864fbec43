"""Submit Snakemake's job script with sbatch, and print the job's id. profiles/slurm names this command.

python -m netspectra.jobs.submission JOB_SCRIPT
"""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

from netspectra.failures import get_failure_path, record_failure
from netspectra.jobs.devices import UNUSABLE_GPU
from netspectra.slurm.causes import register_job_log
from netspectra.slurm.sbatch import build_command
from netspectra.slurm.status import LOGS_VARIABLE

PROPERTIES_PREFIX = "# properties = "
TEMPORARY_REFUSAL = re.compile(r"\w*Submit\w*Limit|Socket timed out|Unable to contact|temporarily unable")
SUBMIT_TIMEOUT_SECONDS, MIN_DELAY_SECONDS, MAX_DELAY_SECONDS = 6 * 3600, 5, 60


def submit_job(script: Path, log_directory: Path) -> str:
    """Submit `script` with the resources in its header, and return the job's id."""
    header = next(line for line in script.read_text().splitlines() if line.startswith(PROPERTIES_PREFIX))
    job = json.loads(header.removeprefix(PROPERTIES_PREFIX))
    resources = job["resources"] | {"threads": job["threads"]}
    requests_gpu = resources.get("gpu") or "gpu" in resources.get("gres", "")
    if requests_gpu and (notice := log_directory / UNUSABLE_GPU).exists():
        _reject_job(job, notice.read_text())
    log_directory.mkdir(parents=True, exist_ok=True)
    for log in job.get("log", []):
        get_failure_path(Path(log)).unlink(missing_ok=True)
    request = build_command(resources)
    options = "--parsable", "--export=ALL", f"--job-name={log_directory.name}"
    labels = f"--comment={job.get('rule', 'group')}", f"--output={log_directory}/%j.log"
    result = _run_sbatch([*request, *options, *labels, str(script)])
    if result.returncode:
        reason = " ".join(result.stderr.split())
        _reject_job(job, f"SLURM refused `{shlex.join(request)}` ({reason}). Check the config's site.")
    sys.stderr.write(result.stderr)
    job_id = result.stdout.splitlines()[-1].partition(";")[0]  # a site's sbatch may print a banner first
    for log in job.get("log", [])[:1]:
        register_job_log(log_directory, job_id, Path(log))
    return job_id


def _run_sbatch(command: list[str]) -> subprocess.CompletedProcess[str]:
    """Wait while the queue is full or the controller is busy, which would otherwise use up the retries."""
    deadline, delay = time.monotonic() + SUBMIT_TIMEOUT_SECONDS, MIN_DELAY_SECONDS
    while True:
        result = subprocess.run(command, capture_output=True, text=True)
        refusal = TEMPORARY_REFUSAL.search(result.stderr) if result.returncode else None
        if not refusal or time.monotonic() > deadline:
            return result
        if delay == MIN_DELAY_SECONDS:
            print(f"netspectra: waiting to submit ({refusal[0]}). A lower --jobs may help.", file=sys.stderr)
        time.sleep(delay)
        delay = min(2 * delay, MAX_DELAY_SECONDS)


def _reject_job(job: dict[str, Any], reason: str) -> NoReturn:
    """Record `reason`, which the leaderboard shows, and exit."""
    for log in map(Path, job.get("log", [])):
        record_failure(log, reason)
    sys.exit(f"netspectra: not submitted: {reason}")


if __name__ == "__main__":
    print(submit_job(Path(sys.argv[1]), Path(os.environ[LOGS_VARIABLE])))
