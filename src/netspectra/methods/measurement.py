"""Measure the time and memory that a block of code takes."""

import os
import platform
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any


@contextmanager
def measure_cost(device: str, uses_numba: bool) -> Iterator[dict[str, Any]]:
    """Measure the block, excluding numba's compilation, which occurs only in the first run.

    Parameters
    ----------
    device
        `cpu` or `cuda`. Selects the hardware name to record.
    uses_numba
        Whether the block may compile kernels. If False, numba is not imported.

    Yields
    ------
    cost
        Filled when the block exits: `seconds`, `cpu_seconds`, `compile_seconds`, `peak_memory_mb`, `threads`
        and `hardware`.
    """
    cost: dict[str, Any] = {}
    timer = (
        import_module("netspectra.methods.compile_timer").measure_compilation()
        if uses_numba
        else nullcontext()
    )
    start, (cpu_start, _) = time.perf_counter(), _get_resource_usage()
    with timer as compilation:
        yield cost
    cpu_end, peak = _get_resource_usage()
    compile_seconds, compile_cpu = (compilation.seconds, compilation.cpu_seconds) if compilation else (0, 0)
    cost |= {
        "seconds": time.perf_counter() - start - compile_seconds,
        "cpu_seconds": max(0, cpu_end - cpu_start - compile_cpu),
        "compile_seconds": compile_seconds,
        "peak_memory_mb": peak / (2**20 if sys.platform == "darwin" else 2**10),
        "threads": (threads := int(os.environ.get("OMP_NUM_THREADS") or os.process_cpu_count() or 1)),
        "hardware": import_module("torch").cuda.get_device_name()
        if device == "cuda"
        else f"{_get_cpu_name()} x{threads}",
    }


def _get_resource_usage() -> tuple[float, int]:
    """Return the CPU seconds and the peak resident size, including terminated child processes."""
    own, children = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(own[:2] + children[:2]), max(own.ru_maxrss, children.ru_maxrss)


def _get_cpu_name() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines() if sys.platform == "linux" else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())
