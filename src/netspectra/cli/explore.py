"""The `explore` command."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from netspectra.cli.graph_commands import multilabel_option
from netspectra.cli.options import EXISTING_FILE, reader_options
from netspectra.errors import UserError, make_unknown_name_error
from netspectra.explorer.options import LAYOUTS, MODES, SAMPLE_SIZE_RANGE, SAMPLES, TASKS, InitialView


@click.command(context_settings={"show_default": True})
@click.argument("graph", type=EXISTING_FILE, required=False)
@click.option(
    "--dataset", metavar="NAME", default=InitialView.dataset, help="A dataset in the catalog or config."
)
@click.option("--mode", type=click.Choice(list(MODES)), default=InitialView.mode, help="The view to open.")
@click.option("--dim", type=click.IntRange(2, 3), default=InitialView.dim, help="Draw in 2D or 3D.")
@click.option(
    "--layout", type=click.Choice(list(LAYOUTS)), default=InitialView.layout, help="The layout algorithm."
)
@click.option(
    "--sample",
    type=click.Choice(list(SAMPLES)),
    default=InitialView.sample,
    help="The sampler for a large graph.",
)
@click.option(
    "--size",
    type=click.IntRange(*SAMPLE_SIZE_RANGE),
    default=InitialView.size,
    help="The maximum number of nodes to draw.",
)
@click.option(
    "--task", type=click.Choice(list(TASKS)), default=InitialView.task, help="The task of the model view."
)
@click.option("--checkpoint", type=EXISTING_FILE, help="An additional checkpoint for the model view.")
@click.option(
    "--configfile", "configfiles", type=EXISTING_FILE, multiple=True, help="A Snakemake config file."
)
@click.option(
    "--mirror",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A local mirror of the dataset files.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The port on 127.0.0.1; 0 selects a free one."
)
@click.option("--labels", type=EXISTING_FILE, help="GRAPH's labels: node,label.")
@multilabel_option
@click.option("--features", "attributes", type=EXISTING_FILE, help="GRAPH's node attributes.")
@reader_options
def explore(
    graph: Path | None,
    checkpoint: Path | None,
    configfiles: tuple[Path, ...],
    mirror: Path | None,
    port: int,
    **options: Any,
) -> None:
    """Explore graphs, predictions and runs in a browser."""
    get_source = click.get_current_context().get_parameter_source
    initial_view = {
        key: options.pop(key) for key in ("dataset", "mode", "dim", "layout", "sample", "size", "task")
    }
    graph_entry = {key: value for key, value in options.items() if get_source(key) != ParameterSource.DEFAULT}
    if graph is None and graph_entry:
        raise UserError("--labels, --features and the reader options require a GRAPH file.")
    if graph is not None and get_source("dataset") != ParameterSource.DEFAULT:
        raise UserError(
            f"pass either a GRAPH file or --dataset NAME; got {graph} and '{initial_view['dataset']}'."
        )

    from netspectra.explorer.server import serve_explorer
    from netspectra.explorer.workspace import Workspace

    workspace = Workspace(configfiles, mirror, checkpoint)
    if graph is not None:
        graph_entry |= {"columns": graph_entry["columns"].split(",")} if "columns" in graph_entry else {}
        initial_view["dataset"] = workspace.add_graph(graph, **graph_entry)
    elif initial_view["dataset"] not in workspace.list_datasets():
        raise make_unknown_name_error("dataset", initial_view["dataset"], workspace.list_datasets())
    attributes = "attributes" in graph_entry or workspace.raw_config["transfer"]["attributes"]
    serve_explorer(workspace, InitialView(**initial_view, attributes=attributes), port, click.echo)
