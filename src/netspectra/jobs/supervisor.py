"""Run a job in a child process, and record the cause if it ends without a manifest or an error message.

python -m netspectra.jobs.supervisor SCRIPT [--options JSON] --NAME PATH... --manifest PATH
"""

import faulthandler
import os
import re
import signal
import sys
from pathlib import Path

from netspectra import failures


def supervise_job(script: str, *arguments: str) -> int:
    """Return the job's exit status. `arguments` end with its manifest."""
    manifest = Path(arguments[-1])
    log, oom_kill_count = Path(f"{manifest.parent}.log"), _count_oom_kills()
    failures.get_failure_path(log).unlink(missing_ok=True)
    if not (pid := os.fork()):  # before any import that starts a thread
        faulthandler.enable()
        from netspectra.jobs import job

        return job.main(script, *arguments)
    for number in signal.SIGTERM, signal.SIGINT:
        signal.signal(number, lambda number, _: os.kill(pid, number))
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status == 0 and manifest.exists():
        return 0
    if not failures.read_failure(log):
        failures.record_failure(log, _describe_exit(status, _count_oom_kills() > oom_kill_count))
    return 1


def _describe_exit(status: int, has_oom_kill: bool) -> str:
    if status >= 0:
        return f"it exited with status {status}, without a result"
    if -status == signal.SIGKILL and has_oom_kill:
        return f"{failures.OUT_OF_MEMORY}, and the kernel killed it"
    return failures.describe_signal(-status)


def _count_oom_kills() -> int:
    statistics = Path("/proc/vmstat")
    match = (
        re.search(r"^oom_kill (\d+)", statistics.read_text(), re.MULTILINE) if statistics.exists() else None
    )
    return int(match[1]) if match else 0


if __name__ == "__main__":
    sys.exit(supervise_job(*sys.argv[1:]))
