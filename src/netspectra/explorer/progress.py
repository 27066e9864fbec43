"""The progress of a run, read only from its files, so that any run can be monitored however it started."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from netspectra.failures import CANCELLED, INTERRUPTED, TERMINATED, read_failure
from netspectra.runs import liveness
from netspectra.workflow.plan import LATEST_PLAN, Job
from netspectra.workflow.snapshot import load_plan

JOB_STATES = DONE, RUNNING, FAILED, STOPPED, WAITING = "done", "running", "failed", "stopped", "waiting"
EPOCH_PATTERN = re.compile(
    r"epoch (\d+) of \d+: loss ([-+.\de]+)(?:, validation ([-+.\de]+))?$", re.MULTILINE
)
JOB_LOG_PATTERN = re.compile(r"^ +log: (.+?)( \(check log file.*)?$", re.MULTILINE)
"""Snakemake prints a job's log path when the job starts, and again with the optional suffix if it fails."""
type TrainingHistory = list[tuple[int, float, float | None]]
"""(epoch, loss, validation score or None) records of one training run."""


@dataclass(frozen=True)
class JobProgress:
    """The state of one planned job.

    Attributes
    ----------
    directory, log_path
        The job's output directory, which identifies it, and its log.
    stage, name
        Those of its artifact.
    state
        An element of `JOB_STATES`.
    log_mtime
        Modification time of the job's log in Unix seconds, or 0 if there is no log.
    """

    directory: str
    log_path: Path
    stage: str
    name: str
    state: str
    log_mtime: float


@dataclass(frozen=True)
class RunProgress:
    """The state of a run.

    Attributes
    ----------
    is_alive
        Whether its Snakemake process is running.
    is_cancelled
        Whether cancellation was requested.
    jobs
        All jobs of the latest plan.
    log_path
        Path of Snakemake's log, if recorded.
    succeeded
        Snakemake's outcome, if recorded. It covers the requested targets only, including report rules.
    """

    is_alive: bool
    is_cancelled: bool
    jobs: list[JobProgress]
    log_path: Path | None
    succeeded: bool | None = None

    @property
    def status(self) -> str:
        """One of planning, running, cancelling, finished, cancelled, failed and stopped."""
        state_counts = Counter(job.state for job in self.jobs)
        if self.is_alive:
            return "cancelling" if self.is_cancelled else "running" if self.jobs else "planning"
        if self.succeeded or (self.succeeded is None and self.jobs and state_counts[DONE] == len(self.jobs)):
            return "finished"
        if self.is_cancelled:
            return "cancelled"
        return "failed" if state_counts[FAILED] or not self.jobs or self.succeeded is False else "stopped"


def find_run_directories() -> dict[str, Path]:
    """Find the run directories under `outputs/`, keyed by run name, most recently modified first."""
    paths = [path for name in (LATEST_PLAN, liveness.PROCESS) for path in Path("outputs").glob(f"*/{name}")]
    return {path.parent.name: path.parent for path in sorted(paths, key=_get_mtime, reverse=True)}


def read_progress(run_directory: Path) -> RunProgress:
    """Determine the state of a run from its plan, outputs, logs and process record.

    Parameters
    ----------
    run_directory
        `outputs/<name>`.

    Returns
    -------
    RunProgress
        The state of the run and of each job.
    """
    record, is_alive = liveness.load_record(run_directory), liveness.is_alive(run_directory)
    log_path = Path(record["log"]) if record.get("log") else None
    is_cancelled = record.get("cancelled", False)
    failed_by_log_path = {
        path: bool(suffix) for path, suffix in JOB_LOG_PATTERN.findall(read_tail(log_path, 1 << 22))
    }
    plan_path, jobs = run_directory / LATEST_PLAN, []
    for job, stage, name in _load_planned_jobs(plan_path, _get_mtime(plan_path)):
        log_mtime = _get_mtime(job.log)
        if job.is_finished():
            state = DONE
        elif not log_mtime or (is_alive and log_mtime < record["started"] - 1):  # No log, or a stale log.
            state = WAITING
        elif is_cancelled and read_failure(job.log).startswith((CANCELLED, INTERRUPTED, TERMINATED)):
            state = STOPPED
        elif job.error_file.exists() or (failed_by_log_path.get(str(job.log)) and not is_cancelled):
            state = FAILED
        else:
            state = RUNNING if is_alive else STOPPED
        jobs.append(JobProgress(job.directory, job.log, stage, name, state, log_mtime))
    return RunProgress(is_alive, is_cancelled, jobs, log_path, record.get("succeeded"))


def read_tail(path: Path | None, max_bytes: int) -> str:
    """Read the last complete lines of a file.

    Parameters
    ----------
    path
        A log file, which Snakemake may delete at any time.
    max_bytes
        Maximum number of bytes to read.

    Returns
    -------
    str
        The lines, or an empty string if `path` is None or does not exist.
    """
    if path is None:
        return ""
    try:
        with path.open("rb") as file:
            offset = file.seek(max(0, path.stat().st_size - max_bytes))
            text = file.read(max_bytes).decode(errors="replace")
    except FileNotFoundError:
        return ""
    return text.partition("\n")[2] or text if offset else text


def parse_training_histories(log_path: Path) -> list[TrainingHistory]:
    """Parse the per-epoch metrics in the last 256 KiB of a job's log.

    Parameters
    ----------
    log_path
        The job's log.

    Returns
    -------
    list
        One history per training run. A new history starts whenever the epoch does not increase.
    """
    histories: list[TrainingHistory] = []
    for epoch, loss, validation_score in EPOCH_PATTERN.findall(read_tail(log_path, 1 << 18)):
        if not histories or int(epoch) <= histories[-1][-1][0]:
            histories.append([])
        histories[-1].append((int(epoch), float(loss), float(validation_score) if validation_score else None))
    return histories


@lru_cache(maxsize=4)
def _load_planned_jobs(plan_path: Path, mtime: float) -> list[tuple[Job, str, str]]:
    """Return each job with its stage and name; `mtime` invalidates the cache."""
    if not mtime:
        return []
    plan = load_plan(plan_path)
    return [
        (job, plan.artifacts[job.artifact].stage, plan.artifacts[job.artifact].name)
        for job in plan.jobs.values()
    ]


def _get_mtime(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except FileNotFoundError:
        return 0
