"""The cost of a run by study, and the results of its checks."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from netspectra.preflight.arguments import RunArguments
from netspectra.preflight.downloads import Transfer, plan_transfers
from netspectra.preflight.findings import Findings
from netspectra.preflight.output_sizes import estimate_output_bytes
from netspectra.preflight.pending_jobs import assign_studies, list_pending_jobs
from netspectra.preflight.submissions import Resources, count_gpus, plan_submissions
from netspectra.preflight.user_code import check_user_code
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.planning import create_plan
from netspectra.workflow.run import parse_default_resources

SHARED = "shared"


@dataclass
class ByteTotal:
    """A sum of sizes, some of which may be unknown."""

    known_bytes: int = 0
    count: int = 0
    unknown_count: int = 0

    def add_size(self, byte_count: int | None) -> None:
        """Add a size. None is an unknown one."""
        self.known_bytes += byte_count or 0
        self.count += 1
        self.unknown_count += byte_count is None


@dataclass
class Cost:
    """The sums over some jobs. Hours and memory are those that their first attempts request."""

    job_count: int = 0
    submission_count: int = 0
    gpu_job_count: int = 0
    gpu_hours: float = 0
    core_hours: float = 0
    max_memory_mb: int = 0
    downloads: ByteTotal = field(default_factory=ByteTotal)
    disk: ByteTotal = field(default_factory=ByteTotal)

    def add_job(self, request: Resources | None, transfers: list[Transfer], output_bytes: int | None) -> None:
        """Add a job. One that runs on the login node has no `request`."""
        self.job_count += 1
        self.disk.add_size(output_bytes)
        for transfer in transfers:
            self.disk.add_size(transfer.byte_count)
            if transfer.is_download:
                self.downloads.add_size(transfer.byte_count)
        if request:
            hours, gpu_count = request["runtime"] / 60, count_gpus(request)
            self.submission_count += 1
            self.gpu_job_count += bool(gpu_count)
            self.gpu_hours += gpu_count * hours
            self.core_hours += request["threads"] * hours
            self.max_memory_mb = max(self.max_memory_mb, request["mem_mb"])


@dataclass
class Forecast:
    """What remains of a run."""

    name: str
    planned_job_count: int
    """Including the finished jobs."""
    costs: dict[str, Cost]
    """By study. A job that several studies need is only in SHARED."""
    total: Cost = field(default_factory=Cost)
    findings: Findings = field(default_factory=Findings)


def create_forecast(arguments: RunArguments) -> Forecast:
    """Return the forecast of `snakemake --profile slurm` with `arguments`, without writing any file."""
    defaults = parse_default_resources(arguments.default_resources)
    environment = (PIPELINE / "envs/netspectra.yaml").read_text() if arguments.uses_conda else ""
    plan = create_plan(arguments.resolve_config(), environment)
    jobs, studies = list_pending_jobs(plan, arguments.uses_conda), assign_studies(plan)
    costs = {name: Cost() for name in (*plan.config["studies"], SHARED)}
    forecast = Forecast(plan.config["name"], len(studies), costs)
    findings = forecast.findings
    requests = plan_submissions(plan, jobs, defaults, findings)
    for job in jobs:
        artifact, names = plan.artifacts[job.artifact], [*studies[job.directory]]
        transfers = plan_transfers(artifact, findings) if artifact.downloads else []
        output_bytes = estimate_output_bytes(plan, job)
        for cost in costs[names[0] if len(names) == 1 else SHARED], forecast.total:
            cost.add_job(requests.get(job.directory), transfers, output_bytes)
    if arguments.uses_conda:
        findings.notes.append(
            "Own methods and commands were not checked, as they run in conda's environment."
        )
    else:
        check_user_code((plan.artifacts[job.artifact] for job in jobs), findings)
    if jobs:
        _check_cache(Path(plan.config["site"]["cache"]), forecast.total.disk.known_bytes, findings)
    return forecast


def _check_cache(cache: Path, required_bytes: int, findings: Findings) -> None:
    directory = next(path for path in (cache.absolute(), *cache.absolute().parents) if os.path.lexists(path))
    if not os.access(directory, os.W_OK | os.X_OK):
        findings.errors.append(f"site.cache is {cache}, but {directory} is not writable.")
    elif (free_bytes := shutil.disk_usage(directory).free) < required_bytes:
        findings.notes.append(f"{directory} has {free_bytes / 1e9:.1f} GB free, less than the disk estimate.")
