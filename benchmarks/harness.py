"""Benchmark harness: time each implementation on each graph in a subprocess, and print one row per run."""

import multiprocessing
import os
import re
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import click

from benchmarks.graphs import is_generated, load_graph
from netspectra.graph import Graph

type Implementation = Callable[[Graph, str], Callable[[], Any]]
"""Takes a graph and a device, does the untimed setup, and returns the workload. Must be picklable."""

OWN_IMPLEMENTATION = "netspectra"
PASSIVE_WAIT_ENVIRONMENT = {"OPENBLAS_THREAD_TIMEOUT": "4", "OMP_WAIT_POLICY": "passive"}
"""Disables spin-waiting of idle threads for every implementation, as the commands and pipeline jobs do."""
CLOCKS, UNIT_SUFFIXES = ("wall", "cpu"), ("_s", "_gb", "_ratio")
MIN_TOTAL_CPU_SECONDS, MAX_REPEATS = 1.0, 5
"""A workload is repeated until either limit is reached, and the minimum time is reported."""


class TimedResult(NamedTuple):
    """The result of a workload that times itself, to exclude the start-up of another interpreter."""

    result: Any
    wall_seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Stage:
    """The implementations, inputs and quality metrics of one benchmark."""

    implementations: Mapping[str, Implementation]
    """The first entry is netspectra's, and is the denominator of the time ratios."""
    compute_metrics: Callable[[Graph, Any], Mapping[str, float]]
    """Maps the input and the workload's result to quality metrics. Not timed."""
    graphs: Sequence[str]
    warm_up_graphs: Sequence[str] = ("power_law:1500:30", "road_grid:40:40")
    """Run first, so that imports and compilation are not timed."""
    load_input: Callable[[str, Path | None], Any] = load_graph
    """Maps a graph name and the mirror to the input of the implementations and of `compute_metrics`."""


def get_thread_count() -> int:
    """Return `OMP_NUM_THREADS`, or the number of usable CPUs if it is unset."""
    return int(os.environ.get("OMP_NUM_THREADS", os.process_cpu_count()))


def get_cpu_seconds() -> float:
    """Return the CPU time of this process and its terminated children."""
    return time.process_time() + os.times().children_user + os.times().children_system


def measure_implementation(
    stage: Stage,
    implementation: str,
    graph_name: str,
    mirror: Path | None,
    device: str,
    cpu_limit_seconds: float,
) -> dict:
    """Return the wall time, CPU time, peak memory and quality metrics of one implementation on one graph."""
    for warm_up_graph in stage.warm_up_graphs:
        stage.implementations[implementation](stage.load_input(warm_up_graph, mirror), device)()
    graph = stage.load_input(graph_name, mirror)
    workload, timings = stage.implementations[implementation](graph, device), []
    Path("/proc/self/clear_refs").write_text("5")  # resets VmHWM
    while len(timings) < MAX_REPEATS and sum(cpu for _, cpu in timings) < MIN_TOTAL_CPU_SECONDS:
        # The default action of SIGPROF terminates the process, even inside native code.
        # Only the first run is limited: while this timer is armed, the CPU clock advances in whole ticks.
        signal.setitimer(signal.ITIMER_PROF, 0 if timings else cpu_limit_seconds)
        wall, cpu = time.perf_counter(), get_cpu_seconds()
        result = workload()
        seconds = time.perf_counter() - wall, get_cpu_seconds() - cpu
        if isinstance(result, TimedResult):
            result, *seconds = result
        timings.append(seconds)
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak_gb = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 2**20
    wall, cpu = map(min, zip(*(timings[1:] or timings), strict=True))
    return {"wall_s": wall, "cpu_s": cpu, "peak_gb": peak_gb, **stage.compute_metrics(graph, result)}


def run_in_subprocess(
    function: Callable[..., dict], *arguments: Any, timeout: float | None = None
) -> dict | None:
    """Return `function(*arguments)`, or None if the subprocess dies or exceeds `timeout` wall seconds."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            return pool.submit(function, *arguments).result(timeout)
        except BrokenProcessPool, TimeoutError:
            for child in multiprocessing.active_children():
                child.kill()
            return None


def build_stage_command(stage_name: str, stage: Stage) -> click.Command:
    """Build the subcommand that compares the implementations of `stage`."""

    @click.command(stage_name)
    @click.argument("graphs", nargs=-1)
    @click.option(
        "--mirror", type=Path, help="Dataset directory. Without it, the default graphs are generated ones."
    )
    @click.option("--only", "selected", multiple=True, type=click.Choice(list(stage.implementations)))
    @click.option("--device", default="cpu", show_default=True)
    @click.option(
        "--limit",
        "cpu_limit_seconds",
        default=300.0,
        show_default=True,
        help="CPU time limit per run, in seconds.",
    )
    def compare_implementations(
        graphs: Sequence[str],
        mirror: Path | None,
        selected: Sequence[str],
        device: str,
        cpu_limit_seconds: float,
    ):
        for graph_name in graphs or [name for name in stage.graphs if mirror or is_generated(name)]:
            baseline_metrics = {}
            for implementation in selected or stage.implementations:
                metrics = run_in_subprocess(
                    measure_implementation,
                    stage,
                    implementation,
                    graph_name,
                    mirror,
                    device,
                    cpu_limit_seconds,
                )
                if metrics is None:
                    print(
                        stage_name,
                        graph_name,
                        implementation,
                        f"terminated: over {cpu_limit_seconds:g} CPU s, or out of memory",
                        sep="\t",
                        flush=True,
                    )
                    continue
                if implementation == next(iter(stage.implementations)):
                    baseline_metrics = metrics
                elif baseline_metrics:
                    metrics |= {
                        f"{clock}_ratio": metrics[f"{clock}_s"] / baseline_metrics[f"{clock}_s"]
                        for clock in CLOCKS
                    }
                cells = (
                    f"{key}={value:.{4 if key.endswith(UNIT_SUFFIXES) else 6}g}"
                    for key, value in metrics.items()
                    if value is not None
                )
                print(stage_name, graph_name, implementation, *cells, sep="\t", flush=True)

    return compare_implementations
