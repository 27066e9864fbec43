"""The command that shows what a run would cost, and checks that it can finish."""

from pathlib import Path

import click

from netspectra.cli.options import EXISTING_FILE


class _VariadicCommand(click.Command):
    """Parses as Snakemake does: an option takes all values up to the next, and its last use counts."""

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        names = {flag: each.opts[0] for each in self.params if each.multiple for flag in each.opts}
        groups: dict[str, list[str]] = {}
        others: list[str] = []
        current = others
        for argument in args:
            flag, separator, value = argument.partition("=")
            if flag in names:
                current = groups[names[flag]] = [value] if separator else []
            else:
                current = others if argument.startswith("-") else current
                current.append(argument)
        options = [f"{name}={value}" for name, values in groups.items() for value in values]
        return super().parse_args(context, [*options, *others])


@click.command(cls=_VariadicCommand)
@click.option(
    "--configfile",
    "--configfiles",
    "configfiles",
    multiple=True,
    metavar="FILE...",
    type=EXISTING_FILE,
    help="Files that are merged into the config.",
)
@click.option("--config", "-C", "entries", multiple=True, metavar="KEY=VALUE...", help="Config values.")
@click.option(
    "--default-resources",
    "--default-res",
    "resources",
    multiple=True,
    metavar="NAME=VALUE...",
    help="SLURM settings that apply where the config's site section has none.",
)
@click.option(
    "--sdm",
    "--software-deployment-method",
    "deployment_method",
    type=click.Choice(["conda"]),
    help="Plan a run in conda's environment, whose results are cached apart.",
)
def plan(
    configfiles: tuple[Path, ...],
    entries: tuple[str, ...],
    resources: tuple[str, ...],
    deployment_method: str | None,
) -> None:
    """Show what `snakemake --profile slurm` would request here, with the same options.

    It writes no file and submits no job. The exit status is 1 if a check finds that a job would fail.
    """
    from netspectra.preflight.arguments import RunArguments
    from netspectra.preflight.forecast import create_forecast
    from netspectra.preflight.formatting import format_forecast

    for resource in resources:
        if "=" not in resource:
            raise click.BadParameter(
                f"expected NAME=VALUE; got '{resource}'", param_hint="--default-resources"
            )
    forecast = create_forecast(RunArguments(configfiles, entries, resources, deployment_method == "conda"))
    click.echo(format_forecast(forecast))
    for error in forecast.findings.errors:
        click.echo(f"Error: {error}", err=True)
    if forecast.findings.errors:
        raise SystemExit(1)
