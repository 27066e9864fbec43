"""Each job's threads and Snakemake resources: its estimated request, fitted to a partition."""

import os
import sys
import time
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from netspectra.errors import UserError
from netspectra.failures import KILLED, OUT_OF_MEMORY, TERMINATED, TIME_LIMIT, read_failure
from netspectra.slurm.partitions import Partition, query_partitions, rank_partitions
from netspectra.slurm.sbatch import probe_submission
from netspectra.workflow.plan import Plan
from netspectra.workflow.resources import Growth, Request, estimate_request, open_history

HISTORY_TTL_SECONDS = 300
"""How often a run reads the timings again, to learn from its own jobs."""
SITE_KEYS = {
    "slurm_account": "account",
    "qos": "qos",
    "constraint": "constraint",
    "slurm_extra": "extra_flags",
}
"""The key in `site` of each resource. With the prefix `gpu_`, it applies to GPU jobs."""
SITE_RESOURCES = "slurm_partition", *SITE_KEYS, "gpu", "gpu_model", "gres"


class Scheduler:
    """Computes resources, and queries SLURM only when it first needs to.

    Parameters
    ----------
    plan
        The jobs, and the config's `site`.
    is_on_cluster
        A function, because Snakemake selects its executor after it parses the Snakefile.
    defaults
        The user's `--default-resources`, which apply where `site` sets nothing.
    """

    def __init__(self, plan: Plan, is_on_cluster: Callable[[], bool], defaults: Mapping[str, str]) -> None:
        self._plan, self._is_on_cluster, self._defaults = plan, is_on_cluster, defaults
        self._site = plan.config["site"]
        self._compute_cached, self._open_history = (
            cache(self._compute_resources),
            cache(lambda _: open_history(plan)),
        )
        self._get_growth = cache(self._compute_growth)
        self._print_once = cache(lambda message: print(f"netspectra: {message}", file=sys.stderr))

    def check_site(self) -> None:
        """Raise UserError if an unfinished job has no partition."""
        for directory, job in self._plan.jobs.items():
            if not job.is_finished():
                self.compute_resources(directory, 1)

    def compute_resources(self, directory: str, attempt: int) -> dict[str, Any]:
        """Return the resources of the job in `directory`, by name. None omits one."""
        return self._compute_cached(directory, attempt, int(time.monotonic()) // HISTORY_TTL_SECONDS)

    def _compute_growth(self, directory: str, attempt: int) -> Growth:
        """Double what the last attempt lacked, or both if its cause is unknown."""
        if attempt == 1:
            return Growth()
        memory, minutes = self._get_growth(directory, attempt - 1)
        cause = read_failure(self._plan.jobs[directory].log)
        lacks_memory = not cause or cause.startswith((OUT_OF_MEMORY, KILLED))
        lacks_time = not cause or cause.startswith((TIME_LIMIT, TERMINATED))
        return Growth(memory * 2 if lacks_memory else memory, minutes * 2 if lacks_time else minutes)

    def _compute_resources(self, directory: str, attempt: int, period: int) -> dict[str, Any]:
        job, is_on_cluster = self._plan.jobs[directory], self._is_on_cluster()
        gpu = is_on_cluster and job.gpu and self._site["device"] != "cpu" and bool(self._gpu_partitions)
        request = estimate_request(
            self._plan, job, gpu, self._open_history(period), self._get_growth(directory, attempt)
        )
        resources = self._get_site_resources(gpu)
        if is_on_cluster and (partitions := self._gpu_partitions if gpu else self._cpu_partitions):
            partition = rank_partitions(partitions, request)[0]
            request = self._fit_request(request, partition)
            if gpu or not partition.is_default:
                resources["slurm_partition"] = resources["slurm_partition"] or partition.name
            if gpu:
                self._print_once(f"GPU jobs go to partition {resources['slurm_partition']}")
        return request._asdict() | resources

    def _get_site_resources(self, gpu: bool) -> dict[str, Any]:
        site = self._site
        resources = {name: self._defaults.get(name) for name in SITE_RESOURCES}
        for name, key in SITE_KEYS.items():
            resources[name] = (site[f"gpu_{key}"] if gpu else None) or site[key] or resources[name]
        default = resources["slurm_partition"] or os.environ.get("SBATCH_PARTITION")
        if not gpu:
            return resources | {"slurm_partition": site["cpu_partition"] or default}
        has_gpus = any(each.gpu_types for each in self._partitions if each.name in str(default).split(","))
        resources["slurm_partition"] = site["gpu_partition"] or (default if has_gpus else None)
        if site["gres"]:
            return resources | {"gres": site["gres"], "gpu": None, "gpu_model": None}
        return resources | {"gpu": 1, "gpu_model": site["gpu_type"] or resources["gpu_model"]}

    def _fit_request(self, request: Request, partition: Partition) -> Request:
        """Reduce `request` to the limits: SLURM may accept a larger one, and never start it."""
        for name, requested, limit in zip(request._fields, request, partition.limits, strict=True):
            if requested > limit:
                advice = f". Set site.max_minutes to {limit}, for fewer seeds per job" * (name == "runtime")
                self._print_once(f"partition {partition.name} limits some jobs to {name}={limit}{advice}")
        return Request(*(int(min(pair)) for pair in zip(request, partition.limits, strict=True)))

    @cached_property
    def _partitions(self) -> list[Partition]:
        return query_partitions()

    @cached_property
    def _cpu_partitions(self) -> list[Partition]:
        """If empty, sbatch gets no partition, and reports what is wrong."""
        resources = self._get_site_resources(gpu=False)
        if resources["slurm_partition"]:
            return self._find_partitions(resources["slurm_partition"])
        candidates = [each for each in self._partitions if each.is_default or not each.gpu_types]
        return _select_accessible(candidates, resources)[0]

    @cached_property
    def _gpu_partitions(self) -> list[Partition]:
        """If empty, GPU jobs run on the CPUs."""
        resources, site = self._get_site_resources(gpu=True), self._site
        gpu_type, names = resources["gpu_model"], resources["slurm_partition"]
        listed = self._find_partitions(names) if names else self._partitions
        candidates = [each for each in listed if each.gpu_types and gpu_type in (None, *each.gpu_types)]
        if names and (candidates or not gpu_type):
            return candidates or listed
        accessible, refusals = _select_accessible(candidates, resources)
        if accessible:
            return accessible
        types = ", ".join(sorted({name for each in listed for name in each.gpu_types if name})) or "none"
        absent = f"site.gpu_type is {gpu_type}; the types are: {types}" if gpu_type else "none has GPUs"
        problem = f"no GPU partition is usable ({'; '.join(refusals) or absent})"
        is_required = site["device"] == "cuda" or site["gres"] or gpu_type
        if is_required or any(site[f"gpu_{key}"] for key in SITE_KEYS.values()):
            raise UserError(f"{problem}. Correct the config's site section, or set site.device to cpu.")
        self._print_once(f"GPU jobs go to the CPUs, as {problem}")
        return []

    def _find_partitions(self, names: str) -> list[Partition]:
        if found := [each for each in self._partitions if each.name in names.split(",")]:
            return found
        known = ", ".join(dict.fromkeys(each.name for each in self._partitions))
        raise UserError(f"the cluster has no partition '{names}'. Choose from: {known}.")


def _select_accessible(
    partitions: list[Partition], resources: Mapping[str, Any]
) -> tuple[list[Partition], list[str]]:
    """Return the `partitions` that accept a job with `resources`, and each other one's reason."""
    reasons = {
        name: probe_submission({**resources, "slurm_partition": name, "runtime": 1})
        if is_available
        else "down or hidden"
        for name, is_available in {each.name: each.is_available for each in partitions}.items()
    }
    refusals = [f"{name}: {reason}" for name, reason in reasons.items() if reason]
    return [each for each in partitions if not reasons[each.name]], refusals
