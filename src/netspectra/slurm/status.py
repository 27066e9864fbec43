"""Print `running`, `success` or `failed` for a submitted job, without SLURM's accounting.

python -m netspectra.slurm.status JOB_ID
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from netspectra.slurm.causes import record_cause

LOGS_VARIABLE = "NETSPECTRA_CLUSTER_LOGS"
"""Names a directory that is unique to this run. Its last component is the name of all the run's jobs."""
LISTING_TTL_SECONDS = 5
"""For how long one squeue call answers for all unfinished jobs."""
FAILED_STATES = re.compile(
    "BOOT_FAIL|CANCELLED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|REVOKED|SPECIAL_EXIT|TIMEOUT"
)
PERMANENT_REASONS = re.compile(
    r"Partition(Time|Node)Limit|(QOS|Assoc)Max\w+Per(Job|Node)(Limit)?|QOSMin\w+|MaxMemPerLimit|BadConstraints"
    r"|PartitionConfig"
    r"|Invalid(Account|QOS)|(Account|QOS)NotAllowed|JobHoldMaxRequeue|launch.failed.requeued.held"
)
"""Reasons for which a pending job never starts."""
BLOCKING_REASONS = re.compile(
    r"Partition(Down|Inactive)|JobHeld(Admin|User)|(QOS|Assoc)Grp(?!\w*Run)\w+Minutes\w*"
)
"""Reasons that last until someone acts, as when an allocation is spent."""


def get_status(job_id: str, log_directory: Path) -> str:
    """Return the status of the job, and cancel it if it can never start.

    A job that SLURM no longer lists is a `success`: the caller retries it if its outputs are missing.
    """
    cache = log_directory / "squeue.txt"
    is_fresh = cache.exists() and abs(time.time() - cache.stat().st_mtime) < LISTING_TTL_SECONDS
    # The job may be newer than the cached listing, so only a new listing shows that it is gone.
    if not (is_fresh and (row := _find_row(cache.read_text(), job_id))):
        if (listing := _query_jobs(log_directory.name)) is None:
            return "running"  # the controller may be restarting
        cache.write_text(listing)
        if not (row := _find_row(listing, job_id)):
            record_cause(log_directory, job_id, None)
            return "success"
    state, partition, reason = row
    # With several partitions, the reason may apply to only one.
    if state == "PENDING" and "," not in partition and PERMANENT_REASONS.fullmatch(reason):
        subprocess.run(["scancel", job_id], stdout=sys.stderr)
        state = (
            f"cancelled, as it can never start in partition {partition} ({reason}). Check the config's site"
        )
    elif not FAILED_STATES.fullmatch(state):
        if (
            BLOCKING_REASONS.fullmatch(reason)
            and not (notice := log_directory / f"pending-{reason}").exists()
        ):
            notice.touch()
            print(
                f"netspectra: SLURM job {job_id} is blocked ({reason}), and the run waits.", file=sys.stderr
            )
        return "success" if state == "COMPLETED" else "running"
    record_cause(log_directory, job_id, state)
    print(f"netspectra: SLURM job {job_id}: {state} (log: {log_directory / job_id}.log)", file=sys.stderr)
    return "failed"


def _query_jobs(job_name: str) -> str | None:
    """Return one line for each job named `job_name`, or None if squeue fails."""
    command = ["squeue", "--all", "--noheader", "--states=all", f"--name={job_name}", "--format=%i|%T|%P|%r"]
    # A user's SQUEUE_PARTITION, for example, would hide jobs that are still running.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SQUEUE_")}
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=environment)
    return None if result.returncode else result.stdout


def _find_row(listing: str, job_id: str) -> list[str] | None:
    rows = (line.split("|", 3) for line in listing.splitlines())
    return next((row[1:] for row in rows if row[0] == job_id), None)


if __name__ == "__main__":
    print(get_status(sys.argv[1], Path(os.environ[LOGS_VARIABLE])))
