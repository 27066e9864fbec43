"""Why a job failed: one line in a file beside its log, which the leaderboard shows and a retry reads."""

import signal
from contextlib import suppress
from pathlib import Path

TIME_LIMIT, OUT_OF_MEMORY = "it reached its time limit", "it ran out of memory"
KILLED = "it was killed by SIGKILL"
"""Possibly by a site's own memory monitor."""
TERMINATED = "it was terminated by SIGTERM, as on a cancellation"
CANCELLED, INTERRUPTED = "it was cancelled", "it was interrupted by SIGINT"


def describe_signal(number: int) -> str:
    """Return the cause of a process that the signal `number` ended."""
    causes: dict[int, str] = {signal.SIGKILL: KILLED, signal.SIGTERM: TERMINATED, signal.SIGINT: INTERRUPTED}
    return causes.get(number, f"it was killed by signal {number} ({signal.strsignal(number)})")


def get_failure_path(log: Path) -> Path:
    """Return the file that holds the cause, if the last attempt of the job with this `log` failed."""
    return log.with_suffix(".failed")


def record_failure(log: Path, cause: str) -> None:
    """Save `cause`, and append it to `log`, so that no failed job has an empty log."""
    log.parent.mkdir(parents=True, exist_ok=True)
    get_failure_path(log).write_text(cause, encoding="utf-8")
    with log.open("a", encoding="utf-8") as file:
        print(f"error: {cause}", file=file)


def read_failure(log: Path) -> str:
    """Return the recorded cause on one line, or an empty string."""
    with suppress(FileNotFoundError, PermissionError):  # another user's run may not have shared it yet
        return " ".join(get_failure_path(log).read_text(encoding="utf-8", errors="replace").split())
    return ""
