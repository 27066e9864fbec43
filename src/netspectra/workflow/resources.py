"""What a job requests from the scheduler."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from netspectra.digests import compute_digest
from netspectra.methods.durations import estimate_seconds, is_parallel
from netspectra.methods.memory import Size, estimate_peak_mb
from netspectra.methods.timings import TimingHistory, Workload
from netspectra.models.threads import estimate_thread_count
from netspectra.tasks.context import is_built_in
from netspectra.workflow.plan import Artifact, Job, Plan
from netspectra.workflow.stage import SPLIT_DIGEST

MIN_MB, MIN_MINUTES = 1_500, 10
MEMORY_MARGIN, TIME_MARGIN = 1.5, 2
"""Factors on the estimates. A cluster's cores may be slower than the one that they were measured on."""
LEARNED_TIME_MARGIN, STARTUP_SECONDS = 2, 60
"""A factor on a time that finished jobs predict, and an allowance for imports and compilation."""
MIN_GPU_JOB_SECONDS = 120
"""A job that takes less on a CPU would spend longer in the GPU's queue."""
CUDA_MB = 3_000
"""For CUDA's libraries in the host's memory."""
MAX_BATCH_SIZE, MAX_BATCH_MINUTES = 10, 720
"""Limits on a job's seeds, and on the time that a job of several seeds requests."""
EMBEDDING_WIDTHS = {"embed_structural": 6, "embed_laplacian": 64, "netfm.embedding:embed": 128}
"""Of the built-in embeddings that are narrower than their default, by the end of the function's name."""
DEFAULT_EMBEDDING_WIDTH, DEFAULT_HIDDEN_WIDTH = 256, 64


class Request(NamedTuple):
    """The threads, memory and time of one job."""

    threads: int
    mem_mb: int
    runtime: int
    """In minutes."""


class Growth(NamedTuple):
    """Factors on a retry's request."""

    memory: int = 1
    time: int = 1


NO_GROWTH = Growth()


def estimate_request(
    plan: Plan, job: Job, gpu: bool = False, history: TimingHistory | None = None, growth: Growth = NO_GROWTH
) -> Request:
    """Return the request of `job`.

    Parameters
    ----------
    plan, job
        The job, and the plan that has it.
    gpu
        Whether it gets a GPU.
    history
        If it has a similar job, that gives the time. After a timeout, the time is at least the estimate.
    growth
        What the earlier attempts' failures call for.
    """
    artifact, site = plan.artifacts[job.artifact], plan.config["site"]
    functions, (size, params) = list_estimated_functions(artifact), _describe_work(plan, artifact)
    peak = max(estimate_peak_mb(function, size, params) for function in functions)
    memory = max(MIN_MB, MEMORY_MARGIN * peak) + CUDA_MB * gpu
    workload = _describe_workload(plan, artifact, job.seeds, gpu)
    seconds = TIME_MARGIN * workload.estimate
    if history and (learned := history.predict_seconds(workload)) is not None:
        learned = LEARNED_TIME_MARGIN * learned + STARTUP_SECONDS
        seconds = learned if growth.time == 1 else max(learned, seconds / 2)
    threads = estimate_thread_count(size.edges) if any(map(is_parallel, functions)) else 1
    return Request(
        min(site["max_threads"], threads),
        min(site["max_memory_mb"], math.ceil(memory * growth.memory)),
        min(site["max_minutes"], math.ceil(max(MIN_MINUTES, seconds / 60) * growth.time)),
    )


def needs_gpu(plan: Plan, artifact: Artifact, seeds: list[int], history: TimingHistory) -> bool:
    """Return whether a job for `seeds` of `artifact` uses a GPU. A user's method may require one."""
    if not artifact.gpu or plan.config["site"]["device"] != "auto":
        return artifact.gpu
    if not all(is_built_in(function.rpartition(":")[0]) for function in artifact.functions.values()):
        return True
    workload = _describe_workload(plan, artifact, seeds, gpu=False)
    return (history.predict_seconds(workload) or workload.estimate) >= MIN_GPU_JOB_SECONDS


def choose_batch_size(plan: Plan, artifact: Artifact) -> int:
    """Return how many seeds of `artifact` one job computes. A retry can still double its time."""
    limit = 60 * min(MAX_BATCH_MINUTES, plan.config["site"]["max_minutes"] / 2)
    return max(1, min(MAX_BATCH_SIZE, int(limit / (TIME_MARGIN * _estimate_seed_seconds(plan, artifact)))))


def open_history(plan: Plan) -> TimingHistory:
    """Return the timings of the jobs that have finished in the cache of `plan`."""
    return TimingHistory(Path(plan.config["site"]["cache"], "timings"))


def record_timing(plan: Plan, job: Job, gpu: bool, seconds: float) -> None:
    """Add to the history that `job` took `seconds`, with or without a `gpu`."""
    workload = _describe_workload(plan, plan.artifacts[job.artifact], job.seeds, gpu)
    open_history(plan).add_record("-".join(Path(job.directory).parts[-2:]), workload, seconds)


def list_estimated_functions(artifact: Artifact) -> list[str]:
    """Return the functions that the script of `artifact` calls, or else the script's own key."""
    called = [function for role, function in artifact.functions.items() if role != "official"]
    return called or [f"netspectra.scripts.{artifact.stage}:run"]


def _describe_workload(plan: Plan, artifact: Artifact, seeds: list[int], gpu: bool) -> Workload:
    # A search whose saved settings have a split's digest only verifies it.
    saved = artifact.options.get("saved", {})
    seed_count = sum(SPLIT_DIGEST not in saved.get(str(seed), {}) for seed in seeds)
    seconds = seed_count * _estimate_seed_seconds(plan, artifact) or len(seeds)
    functions = [*artifact.functions.values(), _get_embedder(plan, artifact)]
    params = artifact.options.get("params", {})
    choices = {name: value for name, value in params.items() if isinstance(value, str | bool)}
    kind = [artifact.stage, functions, choices, bool(artifact.options.get("shots")), bool(seed_count), gpu]
    return Workload(compute_digest(kind), seconds, *artifact.size[:2])


def _estimate_seed_seconds(plan: Plan, artifact: Artifact) -> float:
    size, params = _describe_work(plan, artifact)
    seconds = sum(estimate_seconds(function, size, params) for function in list_estimated_functions(artifact))
    return seconds * (params["trials"] if artifact.stage == "tune" else 1)


def _get_embedder(plan: Plan, artifact: Artifact) -> str | None:
    """Return the function behind the embedding that `artifact` writes or reads."""
    source = plan.artifacts[artifact.inputs["embedding"][0]] if "embedding" in artifact.inputs else artifact
    return source.functions.get("method" if source.stage == "embed" else "embed")


def _describe_work(plan: Plan, artifact: Artifact) -> tuple[Size, dict[str, Any]]:
    """The size's width is that of the embedding that it writes or reads, or else of two hidden layers."""
    options = artifact.options
    params = options | options.get("config", {}) | options.get("params", {})

    def get_integer(name: str, default: int) -> int:
        return params[name] if isinstance(params.get(name), int) else default  # a user's may be anything

    if embedder := _get_embedder(plan, artifact):
        fixed = (width for suffix, width in EMBEDDING_WIDTHS.items() if embedder.endswith(suffix))
        width = next(fixed, get_integer("dimensions", DEFAULT_EMBEDDING_WIDTH))
    else:
        width = get_integer("width", DEFAULT_HIDDEN_WIDTH) * get_integer("layers", 2) // 2
    size = Size(*artifact.size)
    return size._replace(classes=options.get("k", size.classes), width=width), params


def get_problem_size(plan: Plan, artifact: Artifact) -> Size:
    """Return the dimensions from which the requests of `artifact` are estimated."""
    return _describe_work(plan, artifact)[0]
