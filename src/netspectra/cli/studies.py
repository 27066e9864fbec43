"""The commands for a study directory."""

import contextlib
from pathlib import Path

import click

from netspectra.errors import UserError


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(directory: Path) -> None:
    """Create a study directory, which starts as the offline demo."""
    from netspectra.workflow.files import create_study_directory

    create_study_directory(directory)
    click.echo(f"In {directory}, run `snakemake --cores all`, or on a cluster `snakemake --profile slurm`.")


@click.command()
@click.argument("run", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--export",
    "exports",
    is_flag=True,
    help="Also write the tables as LaTeX and the figures as PNG and PDF, under RUN/studies.",
)
def report(run: Path, exports: bool) -> None:
    """Build the leaderboard of RUN (outputs/<name>), finished or not."""
    from netspectra.runs.liveness import is_alive
    from netspectra.runs.reporting import build_leaderboard
    from netspectra.workflow.plan import LATEST_PLAN
    from netspectra.workflow.publishing import EXPORTS
    from netspectra.workflow.snapshot import load_plan

    if not (run / LATEST_PLAN).exists():
        raise UserError(f"no run has started in {run}. Give a directory such as outputs/demo.")
    plan, study = load_plan(run / LATEST_PLAN), run.absolute().parents[1]
    if not (study / plan.run_directory).exists() or not run.samefile(study / plan.run_directory):
        raise UserError(f"{run} must lie at {plan.run_directory} in its study directory. Move it back.")
    with contextlib.chdir(study):
        click.echo(study / build_leaderboard(plan, exports, is_alive(plan.run_directory)))
    if exports:
        click.echo(study / plan.run_directory / EXPORTS)
