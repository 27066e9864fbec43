"""Compare what a run's jobs requested with what they used: `python -m netspectra.workflow.usage RUN`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from netspectra.store import load_json
from netspectra.workflow.plan import LATEST_PLAN, Plan
from netspectra.workflow.resources import MIN_MB, Request, estimate_request
from netspectra.workflow.snapshot import load_plan
from netspectra.workflow.stage import COSTS

MAX_MEMORY_RATIO = 3


class Usage(NamedTuple):
    """A job's request, and what it used."""

    name: str
    request: Request
    """On a first attempt, without a GPU or learned times."""
    peak_mb: float
    seconds: float
    cpu_seconds: float
    thread_seconds: float
    """The CPU seconds that the threads it was given could have used."""

    @property
    def faults(self) -> list[str]:
        found = {
            "too little memory": self.request.mem_mb < self.peak_mb,
            "too much memory": self.request.mem_mb > max(MAX_MEMORY_RATIO * self.peak_mb, MIN_MB),
            "too little time": 60 * self.request.runtime < self.seconds,
            "too many threads": self.cpu_seconds > 1.05 * self.thread_seconds + 0.1,
        }
        return [fault for fault, present in found.items() if present]


def measure_usage(plan: Plan, root: Path) -> Iterator[Usage]:
    """Yield the usage of each finished job. `root` is the directory in which the run was started."""
    for job in plan.jobs.values():
        if (path := root / job.directory / COSTS).exists() and (root / job.outputs[-1]).exists():
            artifact = plan.artifacts[job.artifact]
            costs = [list(by_artifact.values())[-1] for by_artifact in load_json(path).values()]
            yield Usage(
                f"{artifact.stage}/{artifact.name}",
                estimate_request(plan, job),
                max(cost["peak_memory_mb"] for cost in costs),
                sum(cost["seconds"] for cost in costs),
                sum(cost["cpu_seconds"] for cost in costs),
                sum(cost["seconds"] * cost["threads"] for cost in costs),
            )


def main(run: Path) -> None:
    """Print the usage of the jobs of `run`, and exit with an error if a request did not fit."""
    if not (run / LATEST_PLAN).is_file():
        sys.exit(f"error: {run} holds no {LATEST_PLAN}. Give a run's directory, such as outputs/demo.")
    plan = load_plan(run / LATEST_PLAN)
    found = list(measure_usage(plan, run.absolute().parents[1]))
    print("job", "asked_mb", "peak_mb", "asked_minutes", "minutes", "busy_threads", "faults", sep="\t")
    for usage in found:
        minutes, busy = f"{usage.seconds / 60:.2f}", f"{usage.cpu_seconds / max(usage.seconds, 0.1):.2f}"
        memory = usage.request.mem_mb, round(usage.peak_mb)
        print(usage.name, *memory, usage.request.runtime, minutes, busy, ", ".join(usage.faults), sep="\t")
    faulty = sum(bool(usage.faults) for usage in found)
    print(f"{len(found)} of {len(plan.jobs)} jobs have finished, and {faulty} have faults", file=sys.stderr)
    sys.exit(bool(faulty) or not found)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
