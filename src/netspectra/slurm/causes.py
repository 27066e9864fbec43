"""Record the failures that only SLURM can explain: limits, cancellations and lost nodes."""

from pathlib import Path

from netspectra.failures import CANCELLED, OUT_OF_MEMORY, TERMINATED, TIME_LIMIT, read_failure, record_failure

CAUSES = {
    "TIMEOUT": TIME_LIMIT,
    "OUT_OF_MEMORY": OUT_OF_MEMORY,
    "PREEMPTED": "it was pre-empted",
    "NODE_FAIL": "its node failed",
    "CANCELLED": CANCELLED,
}
"""By job state."""
STATES_BY_MESSAGE = {
    "DUE TO TIME LIMIT": "TIMEOUT",
    "oom-kill": "OUT_OF_MEMORY",
    "oom_kill": "OUT_OF_MEMORY",
    "Exceeded job memory limit": "OUT_OF_MEMORY",
    "DUE TO PREEMPTION": "PREEMPTED",
    "DUE TO NODE FAILURE": "NODE_FAIL",
    "CANCELLED AT": "CANCELLED",
}
"""What slurmstepd writes to a job's output, most specific first. It outlives the job's record."""


def register_job_log(log_directory: Path, job_id: str, log: Path) -> None:
    """Remember that SLURM's job `job_id` runs the rule's job that writes to `log`."""
    (log_directory / f"{job_id}.path").write_text(str(log.absolute()), encoding="utf-8")


def record_cause(log_directory: Path, job_id: str, state: str | None) -> None:
    """Record why the job `job_id` ended in `state`, which is None if SLURM no longer lists it."""
    if not (registration := log_directory / f"{job_id}.path").exists():
        return
    log, output = Path(registration.read_text(encoding="utf-8")), log_directory / f"{job_id}.log"
    lines = output.read_text(errors="replace").splitlines() if output.exists() else []
    messages = " ".join(line for line in lines if "slurmstepd" in line or "error: ***" in line)
    reported = next((each for message, each in STATES_BY_MESSAGE.items() if message in messages), None)
    recorded = read_failure(log)
    if cause := CAUSES.get(reported or state or ""):
        record_failure(log, f"{cause} (SLURM job {job_id})")
    elif state and recorded in ("", TERMINATED):
        record_failure(log, f"SLURM job {job_id}: {state}")
        with log.open("a", encoding="utf-8") as file:  # Snakemake may have failed before the script started
            print(*lines[-20:], sep="\n", file=file)
