"""Declare which parts of a cache a process will write and read.

A process publishes its claim, and then reads the others'. So of two conflicting claims, at least one sees the
other and withdraws. This needs no file locks, which some cluster file systems lack.
"""

import os
import socket
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from netspectra.sharing.records import get_user_name, load_records, save_record

CLAIMS = "claims"
HEARTBEAT_SECONDS, TIMEOUT_SECONDS = 2, 300
"""The timeout allows for attribute caching on a shared file system, and for clock skew."""


@dataclass(frozen=True)
class Access:
    """Paths relative to the cache, and a description of the process that uses them."""

    writes: frozenset[str]
    reads: frozenset[str] = frozenset()
    owner: str = ""

    def find_conflicts(self, other: Access) -> frozenset[str]:
        """Return the paths that one of the two writes, and the other reads or writes."""
        return self.writes & (other.writes | other.reads) | self.reads & other.writes


class Claim:
    """This process's claim on `cache`. `description` tells other users what it is for."""

    def __init__(self, cache: Path, description: str) -> None:
        self._cache, self._path = cache, cache / CLAIMS / f"{uuid.uuid4().hex}.json"
        self._published: Access | None = None
        self._process = {
            "owner": f"{description} ({get_user_name()}, pid {os.getpid()} on {socket.gethostname()})",
            "host": _identify_host(),
            "pid": os.getpid(),
            "created": psutil.Process().create_time(),
        }

    def publish(self, access: Access) -> None:
        """Write the claim, or only renew it if `access` is unchanged. It expires after TIMEOUT_SECONDS."""
        if access == self._published and self._path.exists():
            os.utime(self._path)
        else:
            paths = {"writes": sorted(access.writes), "reads": sorted(access.reads)}
            save_record(self._cache, self._path, self._process | paths)
            self._published = access

    def withdraw(self) -> None:
        """Remove the claim."""
        self._path.unlink(missing_ok=True)

    def list_others(self) -> list[Access]:
        """Return the claims of the other processes that are alive."""
        return [
            Access(frozenset(record["writes"]), frozenset(record["reads"]), record["owner"])
            for path, record in load_records(self._path.parent)
            if path != self._path and _is_alive(path, record)
        ]

    def remove_expired(self) -> None:
        """Remove the claims of killed processes. One that was only suspended publishes its claim again."""
        for path, record in load_records(self._path.parent):
            if not _is_alive(path, record):
                path.unlink(missing_ok=True)


def _identify_host() -> str:
    """A container may share the host's name, but not its process ids."""
    namespace = Path("/proc/self/ns/pid")
    return f"{socket.gethostname()} {namespace.readlink() if namespace.is_symlink() else ''}"


def _is_alive(path: Path, record: dict[str, Any]) -> bool:
    if record["host"] == _identify_host():
        try:
            with suppress(PermissionError):  # another user's process, which /proc may hide
                os.kill(record["pid"], 0)
        except ProcessLookupError:
            return False
        with suppress(psutil.Error):
            process = psutil.Process(record["pid"])
            if abs(process.create_time() - record["created"]) < 2:
                return process.status() != psutil.STATUS_ZOMBIE
    with suppress(FileNotFoundError):
        return time.time() - path.stat().st_mtime < TIMEOUT_SECONDS
    return False
