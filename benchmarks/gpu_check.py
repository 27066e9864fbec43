"""Run the CUDA tests and the GPU benchmarks within ten minutes, and print a table.

Without a GPU, run the tests on the mock device and small benchmarks on the CPU.
"""

import os
import re
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import click
import pandas as pd
import torch

from benchmarks.graphs import POWER_LAW_GRAPH
from benchmarks.harness import (
    OWN_IMPLEMENTATION,
    PASSIVE_WAIT_ENVIRONMENT,
    measure_implementation,
    run_in_subprocess,
)

TIMEOUT_SECONDS, TEST_TIMEOUT_SECONDS, RUN_TIMEOUT_SECONDS = 570, 300, 90
CPU_GRAPH = "planted_partition:400:4"
GPU_GRAPHS = {
    "svd": "power_law:300000:4",
    "eigenpairs": "power_law:300000:4",
    "sage_inference": "power_law:300000:4",
    "sage_pretraining": f"power_law:5000:5,power_law:20000:3,{POWER_LAW_GRAPH}",
    "gnn_study": "planted_partition:2000:5",
}
CPU_ONLY_IMPLEMENTATIONS = {"eigsh", "randomized", "shift_invert", "lobpcg_amg"}
CPU_BASELINE_STAGES = {"svd", "eigenpairs", "sage_inference", "gnn_study"}
"""The stages that are also timed on the CPU. An epoch of pretraining takes minutes there."""


def find_gpu_tests() -> list[Path]:
    """Return the test files that use the `gpu` fixture. Collecting only these is faster."""
    return [path for path in Path("tests").rglob("test_*.py") if re.search(r"[( ]gpu[,)]", path.read_text())]


def run_tests(device: str) -> bool:
    """Return whether all tests of the `gpu` fixture pass. pytest also fails if it selects none."""
    selection = ["-m", "cuda" if device == "cuda" else "fake_gpu"]
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        *find_gpu_tests(),
        "--numprocesses",
        "auto",
        "--maxprocesses",
        "8",
    ]
    environment = os.environ | {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "NUMBA")}
    command_with_timeout = ["timeout", str(TEST_TIMEOUT_SECONDS), *command, *selection]
    return subprocess.run(command_with_timeout, env=environment).returncode == 0


def run_stage(stage_name: str, graph: str, mirror: Path | None, device: str, deadline: float) -> list[dict]:
    """Return one row per implementation. Ratios are relative to the first: netspectra on `device`."""
    stage, rows = import_module(f"benchmarks.{stage_name}").STAGE, []
    runs = [
        (implementation, device)
        for implementation in stage.implementations
        if implementation not in CPU_ONLY_IMPLEMENTATIONS
    ]
    if device != "cpu" and stage_name in CPU_BASELINE_STAGES:
        runs.append((OWN_IMPLEMENTATION, "cpu"))
    for implementation, run_device in runs:
        timeout = min(RUN_TIMEOUT_SECONDS, deadline - time.monotonic())
        try:
            metrics = run_in_subprocess(
                measure_implementation, stage, implementation, graph, mirror, run_device, 0, timeout=timeout
            )
        except Exception as error:  # one failure must not discard the other measurements
            click.echo(f"{stage_name}, {implementation} on {run_device}: {error!r}", err=True)
            metrics = None
        metrics = metrics or {}
        rows.append(row := {"stage": stage_name, "implementation": implementation, "device": run_device})
        row["seconds"] = metrics.get("wall_s", float("nan"))
        row["ratio"] = row["seconds"] / rows[0]["seconds"]
        metric_cells = [
            f"{key}={value:.5g}" for key, value in metrics.items() if not key.endswith(("_s", "_gb"))
        ]
        row["result"] = " ".join(metric_cells) if metrics else "FAILED or timed out"
    return rows


@click.command(help=__doc__)
@click.option(
    "--mirror", type=Path, help="Dataset directory. With it, a GPU pretrains on the default corpus."
)
def main(mirror: Path | None) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    os.environ.update(PASSIVE_WAIT_ENVIRONMENT | dict(os.environ))
    if torch.cuda.is_available():
        device, hardware = "cuda", torch.cuda.get_device_name()
        graphs = GPU_GRAPHS | ({"sage_pretraining": "default_corpus"} if mirror else {})
    else:
        device, hardware, graphs = "cpu", "NO GPU: CUDA was not tested", dict.fromkeys(GPU_GRAPHS, CPU_GRAPH)
    tests_passed = run_tests(device)
    table = pd.DataFrame(
        row
        for stage_name, graph in graphs.items()
        for row in run_stage(stage_name, graph, mirror, device, deadline)
    )
    click.echo(f"\n{hardware}; torch {torch.__version__}; tests {'passed' if tests_passed else 'FAILED'}")
    click.echo(table.to_string(index=False, float_format="{:.3g}".format))
    sys.exit(not tests_passed or bool(table.seconds.isna().any()))


if __name__ == "__main__":
    main()
