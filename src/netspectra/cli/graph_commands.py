"""The commands that run a method on a user's graph. Each imports its implementation lazily."""

from pathlib import Path
from typing import Any

import click

import netspectra
from netspectra.cli.options import EXISTING_FILE, graph_options, method_options
from netspectra.cli.output import write_table

multilabel_option = click.option("--multilabel", is_flag=True, help="Allow several label rows per node.")


@click.command()
@method_options
@graph_options
def embed(output: Path | None, **options: Any) -> None:
    """Embed every node: node,0,1,..."""
    write_table(netspectra.embed(**options), output)


@click.command()
@click.option("--pairs", type=EXISTING_FILE, help="Score these pairs, in their order.")
@click.option("--top", type=int, metavar="N", help="Find the N most likely missing links.")
@click.option(
    "--for", "nodes", metavar="NODES", help="Find N per node in NODES: a file or comma-separated names."
)
@method_options
@graph_options
def links(output: Path | None, **options: Any) -> None:
    """Score or find missing links: source,target,score."""
    write_table(netspectra.links(**options), output)


@click.command()
@click.option("--labels", type=EXISTING_FILE, required=True, help="The known labels: node,label.")
@multilabel_option
@method_options
@graph_options
def classify(output: Path | None, **options: Any) -> None:
    """Label every node: node,label,confidence."""
    write_table(netspectra.classify(**options), output)


@click.command()
@click.option("-k", type=int, help="The number of communities.  [default: chosen by the method]")
@method_options
@graph_options
def communities(output: Path | None, **options: Any) -> None:
    """Detect communities: node,community."""
    write_table(netspectra.communities(**options), output)


@click.command()
@click.option("--labels", type=EXISTING_FILE, help="Also score classification and communities against these.")
@multilabel_option
@click.option("--splits", default=3, show_default=True, help="The number of random splits to average over.")
@method_options
@graph_options
def evaluate(output: Path | None, **options: Any) -> None:
    """Score the method on this graph against simple baselines."""
    table = netspectra.evaluate(**options)
    write_table(table, output)
    for (task, setting), rows in table.groupby(["task", "setting"], sort=False):
        means = rows.pivot_table("mean", "method", "metric", sort=False).rename_axis(index=None, columns=None)
        click.echo(f"\n{task}, {setting}\n{means.to_string(na_rep='', float_format='%.3f')}", err=True)
