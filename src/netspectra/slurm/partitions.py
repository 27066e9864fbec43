"""The cluster's partitions and their limits."""

import math
import re
import subprocess
from collections.abc import Iterable
from typing import NamedTuple

from netspectra.errors import UserError

SCONTROL = "scontrol", "--all", "--oneliner", "show", "partition"
SINFO = "sinfo", "--all", "--exact", "--noheader", "--format=%R|%c|%m|%G"
MAX_DEBUG_MINUTES = 60


class Limits(NamedTuple):
    """The most that one job may request."""

    threads: float
    mem_mb: float
    runtime: float
    """In minutes."""


class Partition(NamedTuple):
    """The nodes of one configuration in a partition. A partition of mixed nodes has an entry for each."""

    name: str
    limits: Limits
    gpu_types: frozenset[str]
    """Empty without GPUs. An untyped GPU is the empty string."""
    is_default: bool
    is_available: bool
    """Whether it is up and not hidden."""


def query_partitions() -> list[Partition]:
    """Return the partitions of this cluster, hidden ones included."""
    return parse_partitions(_run_query(SCONTROL), _run_query(SINFO))


def parse_partitions(scontrol_output: str, sinfo_output: str) -> list[Partition]:
    """Return the partitions in the outputs of the commands `SCONTROL` and `SINFO`."""
    records = (dict(re.findall(r"(\w+)=(\S*)", line)) for line in scontrol_output.splitlines())
    settings_by_name = {record.get("PartitionName"): record for record in records}
    partitions = []
    for name, cpus, memory, gres in (row.split("|") for row in sinfo_output.splitlines() if "|" in row):
        settings = settings_by_name.get(name, {})
        limits = Limits(
            min(_parse_limit(cpus), _parse_limit(settings.get("MaxCPUsPerNode", ""))),
            min(_parse_limit(memory), _parse_limit(settings.get("MaxMemPerNode", ""))),
            _parse_minutes(settings.get("MaxTime", "")),
        )
        gpu_types = frozenset(re.findall(r"(?:^|,)gpu(?::([^:,(]+))?:\d", gres))
        is_available = settings.get("State") == "UP" and settings.get("Hidden") != "YES"
        partitions.append(Partition(name, limits, gpu_types, settings.get("Default") == "YES", is_available))
    return partitions


def rank_partitions(partitions: Iterable[Partition], request: tuple[int, int, int]) -> list[Partition]:
    """Sort `partitions` by the fraction of `request` (the fields of Limits) that they grant, largest first.

    Among equals, the default partition is first, those meant for debugging are last, and the others keep
    their order.
    """

    def compute_rank(partition: Partition) -> tuple[float, float, bool, bool]:
        threads, memory, runtime = (min(1, a / b) for a, b in zip(partition.limits, request, strict=True))
        is_debug = partition.limits.runtime <= MAX_DEBUG_MINUTES
        # Fewer threads only slow a job down.
        return -min(memory, runtime), -threads, not partition.is_default, is_debug

    return sorted(partitions, key=compute_rank)


def _parse_limit(text: str) -> float:
    return int(text) or math.inf if text.isdigit() else math.inf


def _parse_minutes(text: str) -> float:
    if not (match := re.fullmatch(r"(?:(\d+)-)?(\d+):(\d+):\d+", text)):
        return math.inf
    days, hours, minutes = (int(part or 0) for part in match.groups())
    return max(1, (days * 24 + hours) * 60 + minutes)


def _run_query(command: tuple[str, ...]) -> str:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise UserError(f"{command[0]} failed ({result.stderr.strip()}). Check that SLURM is up.")
    return result.stdout
