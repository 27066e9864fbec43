"""What each job would request from SLURM, and whether the cluster would grant it."""

import math
import shlex
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from operator import itemgetter
from typing import Any, override

from netspectra.errors import UserError
from netspectra.preflight.findings import Findings
from netspectra.slurm.partitions import Limits, Partition
from netspectra.slurm.sbatch import build_command, probe_submission
from netspectra.workflow.plan import Job, Plan
from netspectra.workflow.resources import Request
from netspectra.workflow.scheduling import SITE_RESOURCES, Scheduler

LOCAL_STAGES = "download", "curves", "score"
"""The stages whose rules have `localrule: True`."""
CAP_KEYS = {"mem_mb": "max_memory_mb", "runtime": "max_minutes"}
"""The key in `site` that caps each resource whose shortage fails a job."""
type Resources = Mapping[str, Any]


class _RecordingScheduler(Scheduler):
    """Records the requests that it reduces to a partition's limits."""

    def __init__(self, plan: Plan, defaults: Mapping[str, str]) -> None:
        super().__init__(plan, lambda: True, defaults)
        self.excesses: dict[tuple[str, str, float], list[int]] = defaultdict(list)
        """The requested values, by partition, resource and limit."""

    @override
    def _fit_request(self, request: Request, partition: Partition) -> Request:
        for name in CAP_KEYS:
            if (requested := getattr(request, name)) > (limit := getattr(partition.limits, name)):
                self.excesses[partition.name, name, limit].append(requested)
        return super()._fit_request(request, partition)


class _OfflineScheduler(Scheduler):
    """Never queries SLURM: it assumes one partition with GPUs and without limits."""

    def __init__(self, plan: Plan, defaults: Mapping[str, str]) -> None:
        super().__init__(plan, lambda: True, defaults)
        self._print_once = cache(lambda message: None)

    @cached_property
    @override
    def _partitions(self) -> list[Partition]:
        return [Partition("assumed", Limits(math.inf, math.inf, math.inf), frozenset([""]), True, True)]

    @cached_property
    @override
    def _cpu_partitions(self) -> list[Partition]:
        return self._partitions

    @cached_property
    @override
    def _gpu_partitions(self) -> list[Partition]:
        return self._partitions


def plan_submissions(
    plan: Plan, jobs: Sequence[Job], defaults: Mapping[str, str], findings: Findings
) -> dict[str, Resources]:
    """Return the first attempt's resources for each of `jobs` that is submitted, by its directory.

    Parameters
    ----------
    plan, jobs
        The plan, and those of its jobs that would run.
    defaults
        The values of `--default-resources`.
    findings
        Receives each request that exceeds a limit, or that SLURM refuses.
    """
    submitted = [job.directory for job in jobs if plan.artifacts[job.artifact].stage not in LOCAL_STAGES]
    requests, reason = None, "SLURM is not installed here"
    if shutil.which("sbatch"):
        try:
            requests = _query_cluster(_RecordingScheduler(plan, defaults), submitted, findings)
        except UserError as error:
            findings.errors.append(str(error))
            reason = "The cluster's partitions could not be used"
    if requests is None:
        findings.notes.append(f"{reason}: the table assumes a GPU partition, and no limit was checked.")
        scheduler = _OfflineScheduler(plan, defaults)
        requests = {directory: scheduler.compute_resources(directory, 1) for directory in submitted}
    for name, key in CAP_KEYS.items():
        cap = plan.config["site"][key]
        if job_count := sum(resources[name] >= cap for resources in requests.values()):
            findings.notes.append(f"{job_count} job(s) are capped at site.{key}={cap}, and may need more.")
    return requests


def count_gpus(resources: Resources) -> int:
    """Return how many GPUs `resources` request, with `gpu` or with `gres`."""
    entries = (entry.split(":") for entry in (resources.get("gres") or "").split(","))
    counts = (int(entry[-1]) if entry[-1].isdigit() else 1 for entry in entries if entry[0] == "gpu")
    return int(resources.get("gpu") or sum(counts))


def _query_cluster(
    scheduler: _RecordingScheduler, directories: Iterable[str], findings: Findings
) -> dict[str, Resources]:
    requests: dict[str, Resources] = {each: scheduler.compute_resources(each, 1) for each in directories}
    for (partition, name, limit), values in scheduler.excesses.items():
        findings.errors.append(
            f"{len(values)} job(s) request up to {name}={max(values)}, but partition {partition} allows "
            f"{limit}. Choose another partition, or accept the limit with site.{CAP_KEYS[name]}={limit}."
        )
    groups: dict[tuple[Any, ...], list[Resources]] = defaultdict(list)
    for resources in requests.values():
        groups[tuple(resources[name] for name in SITE_RESOURCES)].append(resources)
    findings.errors += filter(None, map(_find_refusal, groups.values()))
    return requests


def _find_refusal(requests: Sequence[Resources]) -> str | None:
    """Probe the largest of `requests` in each resource. They differ in nothing but their size."""
    for name in Request._fields:
        largest = max(requests, key=itemgetter(name))
        if reason := probe_submission(largest):
            return (
                f"SLURM refuses `{shlex.join(build_command(largest))}` ({reason}). Check the config's site."
            )
    return None
