"""Time every command and pipeline target in a subprocess: python -m benchmarks.commands"""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import pandas as pd
import yaml

from benchmarks.graphs import load_graph
from netspectra.graph import Graph
from netspectra.partition.metis import partition_with_metis
from netspectra.partition.objectives import build_finest_level
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.manifest import write_manifest
from netspectra.workflow.plan import Plan
from netspectra.workflow.planning import create_plan
from netspectra.workflow.publishing import get_stamp
from netspectra.workflow.stage import COSTS

NETSPECTRA, SNAKEMAKE = (Path(sys.executable).with_name(name) for name in ("netspectra", "snakemake"))
SNAKEMAKE_ARGUMENTS = "-s", PIPELINE / "Snakefile", "--cores", "all"
TOUCH_WITHOUT_DELAY = (
    "from snakemake import cli; from snakemake.executors import touch; "
    "touch.Executor.SLEEPING_TIME = 0; cli.main()"
)
"""Python code that runs Snakemake, whose `--touch` otherwise sleeps for 0.1 s per job."""
FULL_CONFIG = yaml.safe_load((PIPELINE / "config.yaml").read_text())
CLASS_COUNT = LABELS_PER_CLASS = 10
TASK_COMMANDS = "links --pairs pairs.csv", "classify --labels labels.csv", f"communities -k {CLASS_COUNT}"
OTHER_COMMANDS = "links --top 100", "embed", f"partition -k {CLASS_COUNT}", "evaluate"
EXISTING_PATH = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command("verbs")
def time_commands() -> None:
    """Time each command on a generated graph of 5,000 nodes."""
    with start_timing_table():
        write_inputs(load_graph(f"planted_partition:5000:{CLASS_COUNT}:12:0.3", None))
        print_timing("--help", [NETSPECTRA, "--help"], repeat_count=5)
        print_timing("init", [NETSPECTRA, "init", "study"])
        for subcommand in *TASK_COMMANDS, *OTHER_COMMANDS:
            print_timing(subcommand, build_command_line(subcommand))


@main.command("methods")
@click.argument("graph")
@click.argument("method_names", nargs=-1, required=True)
@click.option("--mirror", type=EXISTING_PATH)
def time_methods(graph: str, method_names: Sequence[str], mirror: Path | None) -> None:
    """Time the three tasks with each named method.

    `links` scores edge_count / 10 pairs, `classify` gets 10 labels for each of 10 classes, and `communities`
    uses k=10.
    """
    with start_timing_table():
        write_inputs(load_graph(graph, mirror))
        for task, name in product(TASK_COMMANDS, method_names):
            print_timing(subcommand := f"{task} --method {name}", build_command_line(subcommand))


@main.command("targets")
@click.argument("config", type=EXISTING_PATH, default=PIPELINE / "configs" / "demo.yaml")
def time_targets(config: Path) -> None:
    """Time each target in order, starting from an empty cache. CONFIG defaults to the demo."""
    merged_config = FULL_CONFIG | yaml.safe_load(config.read_text())
    with start_timing_table():
        for target in "downloads", "features", "pretrain", *merged_config["studies"], "leaderboard", "all":
            print_timing(
                f"snakemake {target}", [SNAKEMAKE, target, *SNAKEMAKE_ARGUMENTS, "--configfile", config]
            )
        print_timing("report", [NETSPECTRA, "report", Path("outputs", merged_config["name"])])


@main.command("idle")
def time_up_to_date_run() -> None:
    """Time Snakemake on the up-to-date full study, with one-byte placeholders as output files."""
    with start_timing_table():
        write_finished_run(plan := create_plan(FULL_CONFIG))
        print_timing(f"snakemake, {len(plan.jobs)} jobs", [SNAKEMAKE, *SNAKEMAKE_ARGUMENTS], repeat_count=2)
        if "Nothing to be done" not in max(Path(".snakemake/log").iterdir()).read_text():
            sys.exit("Expected an up-to-date study, but Snakemake ran jobs.")


@contextlib.contextmanager
def start_timing_table() -> Iterator[None]:
    """Print the table header, and change to a temporary directory."""
    print("command", "wall_s", "cpu_s", "peak_gb", sep="\t")
    with TemporaryDirectory() as directory, contextlib.chdir(directory):
        yield


def print_timing(name: str, command: list, repeat_count: int = 1) -> None:
    """Print the measurements of the fastest of `repeat_count` runs."""
    measurements = min(measure_command(command) for _ in range(repeat_count))
    print(name, *(f"{measurement:.2f}" for measurement in measurements), sep="\t", flush=True)


def measure_command(command: list) -> tuple[float, float, float]:
    """Return wall seconds, CPU seconds and peak GB. On Linux, the peak is at least the parent's size."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{output}\nCommand failed with wait status {status}: {' '.join(map(str, command))}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def build_command_line(subcommand: str) -> list:
    """Return the arguments that run `subcommand` on graph.csv."""
    name, *options = subcommand.split()
    return [NETSPECTRA, name, "graph.csv", *options, "-o", "out.csv"]


def write_inputs(graph: Graph) -> None:
    """Write graph.csv, pairs.csv and labels.csv to the working directory."""
    rng = np.random.default_rng(0)
    non_isolated_nodes = np.flatnonzero(graph.degrees)
    column_names = ["source", "target"]
    pd.DataFrame(graph.edges(), columns=column_names).to_csv("graph.csv", index=False)
    pd.DataFrame(rng.choice(non_isolated_nodes, (graph.edge_count // 10, 2)), columns=column_names).to_csv(
        "pairs.csv", index=False
    )
    classes = partition_with_metis(build_finest_level(graph.adjacency, "ratio"), CLASS_COUNT, 0, 0.03)
    labels = pd.DataFrame({"node": non_isolated_nodes, "label": classes[non_isolated_nodes]})
    labels.groupby("label").sample(LABELS_PER_CLASS, random_state=0).to_csv("labels.csv", index=False)


def write_finished_run(plan: Plan) -> None:
    """Write placeholders for the files of `plan`, with valid manifests and Snakemake's job metadata."""
    for job in plan.jobs.values():
        *outputs, manifest = job.outputs
        names = *outputs, f"{job.directory}/{COSTS}", *plan.artifacts[job.artifact].downloads
        write_manifest(Path(manifest), {name: write_placeholder(Path(name)) for name in names})
        write_placeholder(job.log)
        write_placeholder(Path(f"{job.directory}.tsv"))
    leaderboards = [plan.run_directory / f"leaderboard.{extension}" for extension in ("html", "md", "csv")]
    for name in *plan.published, *leaderboards, get_stamp(plan):
        write_placeholder(Path(name))
    # The hooks would parse the placeholders.
    options = "--touch", "--forceall", "--no-hooks"
    measure_command([sys.executable, "-c", TOUCH_WITHOUT_DELAY, *SNAKEMAKE_ARGUMENTS, *options])


def write_placeholder(path: Path) -> Path:
    """Write a one-byte file at `path`, and return `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("0")
    return path


if __name__ == "__main__":
    main()
