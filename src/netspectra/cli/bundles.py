"""The commands that publish a run as a zip file, and verify one."""

from pathlib import Path

import click

from netspectra.cli.options import EXISTING_FILE


@click.command()
@click.argument("run", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE.zip",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write.",
)
@click.option(
    "--include-own-graphs",
    is_flag=True,
    help="Also publish the graphs that are not in the catalog, with their splits and predictions.",
)
def bundle(run: Path, output: Path, include_own_graphs: bool) -> None:
    """Write RUN (outputs/<name>) as one zip file, such as a paper's supplement."""
    from netspectra.bundles.creation import create_bundle

    create_bundle(run, output, include_own_graphs)
    click.echo(output)


@click.command()
@click.argument("path", metavar="FILE.zip", type=EXISTING_FILE)
def verify(path: Path) -> None:
    """Rescore a bundle's predictions and check its tables. The exit status is 1 if anything differs.

    It needs no network, and runs no code from the bundle.
    """
    from netspectra.bundles.verification import verify_bundle

    verification = verify_bundle(path)
    click.echo(verification.format_report())
    if verification.differences:
        raise SystemExit(1)
