"""The `partition` command."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from netspectra.cli.options import graph_options
from netspectra.cli.output import BINARY_FORMATS, get_format, open_output, write_table
from netspectra.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

MAX_REPORTED_SIZES = 100


@click.command()
@click.option(
    "-k", type=int, help="The number of parts.  [default: from a `# name nodes edges k` first line]"
)
@click.option(
    "--objective",
    type=click.Choice(["ratio", "normalized"]),
    default="ratio",
    show_default=True,
    help="Divide each part's cut by its node count or by its volume.",
)
@click.option(
    "--balance", type=float, metavar="EPS", help="Limit each part to (1 + EPS) times the mean size."
)
@click.option("--bound/--no-bound", default=None, help="--no-bound skips the eigenpairs, which is faster.")
@click.option(
    "--method", metavar="NAME", default="cut_search", show_default=True, help="Any registered partitioner."
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["csv", "header"]),
    default="csv",
    show_default=True,
    help="`header` writes `# name nodes edges k`, then `node part` lines.",
)
@graph_options
def partition(graph: Path, output: Path | None, output_format: str, **options: Any) -> None:
    """Partition the graph into K parts: node,part."""
    from netspectra.api.partition import partition as partition_graph

    if output_format == "header" and get_format(output) in BINARY_FORMATS:
        raise UserError(f"--format header is plain text, but the output {output} is binary. Use a .txt file.")
    table = partition_graph(graph, **options)
    if output_format == "csv":
        write_table(table, output)
    else:
        text = _format_with_header(table, graph)
        with open_output(output) as stream:
            stream.write(text.encode())
    click.echo(_format_summary(table.attrs), err=True)


def _format_with_header(table: pd.DataFrame, graph: Path) -> str:
    from netspectra.io.spreadsheet import escape_formula

    names = table["node"].astype(str)
    if (is_invalid := names.str.contains(r'[\s,"]')).any():
        raise UserError(
            "--format header does not allow whitespace, commas or quotes in node names; "
            f"got '{names[is_invalid].iloc[0]}'. Use --format csv."
        )
    header = table.attrs["header"]
    name = header["name"] or "_".join(graph.name.lstrip(".").split(".")[0].split())
    header_line = f"# {name} {header['nodes']} {header['edges']} {header['k']}"
    return "\n".join([header_line, *(names.map(escape_formula) + " " + table["part"].astype(str)), ""])


def _format_summary(result: Mapping[str, Any]) -> str:
    sizes, bound, gap = result["sizes"], result["bound"], result["gap"]
    overflow = f" ... {sizes[-1]}" if len(sizes) > MAX_REPORTED_SIZES else ""
    lines = {
        "ratio cut": f"{result['ratio_cut']:.6g}",
        "normalized cut": f"{result['normalized_cut']:.6g}",
        "edge cut": f"{result['edge_cut']:.10g}",
        "part sizes": " ".join(map(str, sizes[:MAX_REPORTED_SIZES])) + overflow,
        "imbalance": f"{result['imbalance']:.1%}",
        "lower bound": "none" if bound is None else f"{bound:.6g} (on the {result['objective']} cut)",
        "gap": "none" if gap is None else f"{gap:.1%} above the bound",
        "seconds": f"{result['seconds']:.2f}",
    }
    return "\n".join(f"{label:<16}{text}" for label, text in lines.items())
