"""Which Snakemake process executes a run, so that any machine that shares its directory can monitor it."""

import os
import signal
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from netspectra.errors import UserError
from netspectra.store import load_json, save_json

PROCESS = "process.json"
HEARTBEAT_SECONDS, TIMEOUT_SECONDS = 10, 90
"""A shared file system may take a minute to show a new time stamp."""


def record_process(directory: Path, pid: int, log: Path | None) -> None:
    """Record that the process `pid`, which writes to `log`, executes the run in `directory`."""
    record = {"host": socket.gethostname(), "pid": pid, "created": psutil.Process(pid).create_time()}
    save_json(directory / PROCESS, record | {"started": time.time(), "log": log and str(log)})


def start_heartbeat(directory: Path, logs: list[str]) -> None:
    """Record this process, unless whatever started it has, and touch the record for as long as it lives."""
    if find_process(directory) != psutil.Process():
        record_process(directory, os.getpid(), Path(logs[0]) if logs else None)

    # A script's `&` ignores SIGINT, which would prevent cancellation.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def touch_record() -> None:
        with suppress(OSError):
            while True:
                os.utime(directory / PROCESS)
                time.sleep(HEARTBEAT_SECONDS)

    threading.Thread(target=touch_record, daemon=True).start()


def record_outcome(directory: Path, succeeded: bool) -> None:
    """Record whether this process's run `succeeded`."""
    if find_process(directory) == psutil.Process():
        save_json(directory / PROCESS, load_record(directory) | {"succeeded": succeeded})


def load_record(directory: Path) -> dict[str, Any]:
    """Return the process record in `directory`, or an empty one."""
    with suppress(FileNotFoundError, ValueError):  # absent or damaged
        return load_json(directory / PROCESS)
    return {}


def find_process(directory: Path) -> psutil.Process | None:
    """Return the run's Snakemake, if it is alive on this machine. A later process may reuse its pid."""
    if (record := load_record(directory)).get("host") == socket.gethostname():
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(record["pid"])
            if (
                abs(process.create_time() - record["created"]) < 2
                and process.status() != psutil.STATUS_ZOMBIE
            ):
                return process
    return None


def is_alive(directory: Path) -> bool:
    """Return whether the run in `directory` is executing, on this machine or another."""
    if load_record(directory).get("host") in (None, socket.gethostname()):
        return find_process(directory) is not None
    return time.time() - (directory / PROCESS).stat().st_mtime < TIMEOUT_SECONDS


def cancel_run(directory: Path) -> None:
    """Send SIGINT, on which Snakemake cancels its cluster jobs and releases its locks."""
    if (process := find_process(directory)) is None:
        if is_alive(directory):
            raise UserError(f"it was started on {load_record(directory)['host']}. Cancel it there.")
        raise UserError("it has ended already.")
    if process.uids().real != os.getuid():
        raise UserError(f"{process.username()} started it, and only they can cancel it.")
    save_json(directory / PROCESS, load_record(directory) | {"cancelled": True})
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        children = process.children(recursive=True)
        if os.getpgid(process.pid) == process.pid:
            os.killpg(process.pid, signal.SIGINT)
        else:  # its group is that of a script, which may have started more than this run
            process.send_signal(signal.SIGINT)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                if "netspectra.jobs.supervisor" in child.cmdline():  # a compiled loop would outlast SIGINT
                    child.terminate()
