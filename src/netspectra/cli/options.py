"""The options that the commands share."""

from collections.abc import Callable
from functools import reduce, wraps
from pathlib import Path
from typing import Any

import click

from netspectra.cli.output import check_output

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _compose_decorators(*decorators: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda command: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


def _check_output_first(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run_command(**params: Any) -> None:
        check_output(params["output"])
        command(**params)

    return run_command


reader_options = _compose_decorators(
    click.option("--header/--no-header", default=None, help="Whether a row of GRAPH names its columns."),
    click.option("--separator", metavar="CHAR", help="GRAPH's delimiter: a character, `tab` or `space`."),
    click.option(
        "--columns", metavar="S,T[,W]", help="GRAPH's source, target and weight, by name or 1-based index."
    ),
    click.option("--comments", metavar="CHARS", help="The characters that start a comment in GRAPH."),
    click.option("--weights/--no-weights", default=True, help="Whether to use GRAPH's edge weights."),
    click.option(
        "--encoding",
        metavar="NAME",
        default="utf-8",
        show_default=True,
        help="The encoding of all text inputs.",
    ),
)
graph_options = _compose_decorators(
    click.argument("graph", type=EXISTING_FILE),
    click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, readable=False, writable=True, path_type=Path),
        help="A .csv, .tsv, .parquet or .xlsx file.  [default: CSV on standard output]",
    ),
    click.option("--seed", default=0, show_default=True, help="The random seed."),
    reader_options,
    _check_output_first,
)
method_options = _compose_decorators(
    click.option(
        "--features", type=EXISTING_FILE, help="Node attributes: a table by node, or a .npy or .npz matrix."
    ),
    click.option(
        "--method",
        metavar="NAME",
        default="netfm_released",
        show_default=True,
        help="A registered method or a .py file.",
    ),
    click.option("--checkpoint", type=EXISTING_FILE, help="Weights to use instead of the released ones."),
)
