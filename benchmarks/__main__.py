"""Benchmark each stage against reference implementations.

\b
    python -m benchmarks [--mirror DIR]             every stage on its default graphs
    python -m benchmarks STAGE [GRAPH ...] --help   one stage
"""

import os
from importlib import import_module
from pathlib import Path

import click

from benchmarks.harness import PASSIVE_WAIT_ENVIRONMENT, build_stage_command

STAGES = (
    "structural",
    "svd",
    "eigenpairs",
    "node2vec",
    "sage_inference",
    "sage_step",
    "sage_pretraining",
    "gnn_study",
    "layers",
    "logistic",
    "link_heuristics",
    "kernels",
    "partition",
)
"""Modules that define `STAGE`. They import an implementation's libraries only in its subprocess."""


@click.group(help=__doc__, invoke_without_command=True)
@click.option("--mirror", type=Path, help="Dataset directory. Without it, only generated graphs are used.")
@click.option("--device", default="cpu", show_default=True)
@click.pass_context
def main(context: click.Context, mirror: Path | None, device: str) -> None:
    context.default_map = dict.fromkeys(STAGES, context.params)
    if context.invoked_subcommand is None:
        for stage in main.commands.values():
            context.invoke(stage, mirror=mirror, device=device)


if __name__ == "__main__":
    os.environ.update(PASSIVE_WAIT_ENVIRONMENT | dict(os.environ))
    for stage_name in STAGES:
        main.add_command(build_stage_command(stage_name, import_module(f"benchmarks.{stage_name}").STAGE))
    main()
