"""The command that shows and prunes a cache."""

import os
from pathlib import Path

import click

from netspectra.cli.options import EXISTING_FILE
from netspectra.errors import UserError


@click.command()
@click.argument("directory", required=False, type=click.Path(path_type=Path))
@click.option("--configfile", type=EXISTING_FILE, help="A config whose site.cache overrides config.yaml's.")
@click.option("--prune", is_flag=True, help="List what no kept run needs, and remove it after confirmation.")
@click.option(
    "--forget",
    multiple=True,
    metavar="RUN",
    type=click.Path(path_type=Path),
    help="Do not count RUN as kept, after its study directory was deleted. Repeatable.",
)
@click.option("-y", "--yes", is_flag=True, help="Prune without asking.")
def cache(
    directory: Path | None, configfile: Path | None, prune: bool, forget: tuple[Path, ...], yes: bool
) -> None:
    """Show what takes the space in the cache DIRECTORY (default: the config's site.cache), or prune it.

    A run is kept until its outputs/<name> is deleted, whoever started it.
    """
    from netspectra.pruning.removal import Pruner
    from netspectra.pruning.summary import format_size, format_summary
    from netspectra.sharing.kept_runs import load_runs

    if not (directory := directory or _find_cache(configfile)).is_dir():
        raise UserError(f"the cache {directory} is not a directory. Give its path, or run this in a study.")
    forgotten = {str(path.resolve()) for path in forget} | set(map(str, forget))
    registered = {run.directory for run in load_runs(directory).values()}
    for path in forget:
        if registered.isdisjoint([str(path), str(path.resolve())]):
            raise UserError(f"--forget {path}: no such run uses {directory}. `netspectra cache` lists them.")
        if os.access(path, os.F_OK):
            raise UserError(f"--forget {path}: that run still exists. Delete its directory instead.")
    pruner = Pruner(directory, forgotten)
    click.echo(format_summary(pruner, lists_entries=prune))
    size = format_size(sum(file.byte_count for file in pruner.unneeded))
    if not (pruner.unneeded or (prune and forget)):
        click.echo("\nNothing to prune.")
    elif not prune:
        click.echo(f"\n--prune would free {size}.")
    elif yes or click.confirm(f"\nRemove {len(pruner.unneeded)} files ({size})?", abort=True):
        removed = pruner.remove_files()
        click.echo(f"Removed {len(removed)} files ({format_size(sum(file.byte_count for file in removed))}).")


def _find_cache(configfile: Path | None) -> Path:
    """Return the `site.cache` that a run in the working directory would use."""
    from netspectra.preflight.arguments import RunArguments
    from netspectra.workflow.config import validate_config

    return Path(validate_config(RunArguments([configfile] if configfile else []).resolve_config()).site.cache)
