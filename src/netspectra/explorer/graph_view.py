"""The graph view: a node-link diagram and a table of statistics."""

from typing import Any

from dash import Dash, Input, Output, dcc, html
from dash.exceptions import PreventUpdate

from netspectra.explorer.graph_figure import COLOUR_MODES, build_graph_traces
from netspectra.explorer.options import LAYOUTS, SAMPLES
from netspectra.explorer.plotting import build_placeholder, build_scene_figure
from netspectra.explorer.scene import Scene, build_scene
from netspectra.explorer.scene_controls import SCENE_INPUTS, get_ui_revision, resolve_clicks
from netspectra.explorer.statistics import STATISTICS_ENTRY_POINTS, compute_statistics
from netspectra.explorer.validation import validate_choice
from netspectra.explorer.widgets import (
    build_error_box,
    build_field,
    build_plot,
    build_radio_group,
    report_error,
)
from netspectra.explorer.workspace import Workspace


def build_controls() -> list[Any]:
    """Build the sidebar components: the colour mode selector and the statistics table."""
    return [
        build_field("Colour by", build_radio_group("colour", COLOUR_MODES)),
        html.Div(id="statistics"),
        dcc.Store("rendered-scene"),
    ]


def build_pane() -> list[Any]:
    """Build the main pane's components: the error box, the caption and the plot."""
    return [
        build_error_box("graph-error"),
        html.P(id="graph-caption", className="caption"),
        build_plot("graph-picture", interactive=True),
    ]


def format_caption(scene: Scene, scene_params: dict[str, Any]) -> str:
    """Describe the dataset, sample and layout of a scene.

    Parameters
    ----------
    scene
        The rendered scene.
    scene_params
        The arguments from which `build_scene` built it.

    Returns
    -------
    str
        The caption, as plain text.
    """
    node_count, sample_size = scene.dataset.graph.node_count, len(scene.nodes)
    extent = f"all {node_count:,} nodes"
    if sample_size < node_count:
        sampler = SAMPLES[scene_params["sample"]].lower()
        extent = f"{sample_size:,} of {node_count:,} nodes, {sampler} sample around {scene.graph.names[0]}"
    return f"{scene.dataset.name}: {extent}. {LAYOUTS[scene_params['layout']]} layout."


def register_callbacks(app: Dash, workspace: Workspace) -> None:
    """Register the callbacks that render the scene and its statistics.

    Parameters
    ----------
    app
        The application to modify.
    workspace
        Config, datasets and cache.
    """

    @app.callback(
        Output("graph-picture", "figure"),
        Output("graph-caption", "children"),
        Output("graph-error", "children"),
        Output("rendered-scene", "data"),
        inputs={
            "mode": Input("mode", "value"),
            "colour_mode": Input("colour", "value"),
            "scene_params": SCENE_INPUTS,
        },
        on_error=lambda error: (build_placeholder(), "", report_error(error), None),
    )
    def render_scene(mode: str, colour_mode: str, scene_params: dict[str, Any]) -> tuple[Any, ...]:
        if mode != "graph":
            raise PreventUpdate
        scene_params = resolve_clicks(scene_params)
        scene = build_scene(workspace, scene_params)
        traces = build_graph_traces(scene, validate_choice("colour", colour_mode, COLOUR_MODES))
        figure = build_scene_figure(scene, traces, get_ui_revision(scene_params))
        hint = " Scroll to zoom; click a node to add its neighbours."
        return figure, [html.B(format_caption(scene, scene_params)), hint], "", scene_params

    @app.callback(
        Output("statistics", "children"),
        Input("rendered-scene", "data"),
        prevent_initial_call=True,
        on_error=report_error,
    )
    def render_statistics(scene_params: dict[str, Any] | None) -> list[Any]:
        """Run after `render_scene`, so that the statistics of a large graph do not delay the plot."""
        if scene_params is None:
            return []
        scene = build_scene(workspace, scene_params)
        dataset = scene.dataset
        graph_statistics = workspace.load_or_compute(
            "statistics",
            [workspace.fingerprint_code(STATISTICS_ENTRY_POINTS).digest, dataset.cache_key],
            lambda: compute_statistics(dataset.graph),
        )
        columns: dict[str, Any] = {"Whole": graph_statistics}
        if len(scene.nodes) < dataset.graph.node_count:
            with workspace.compute_lock:
                columns["Drawn"] = compute_statistics(scene.graph)
        rows = [
            html.Tr([html.Th(name), *(html.Td(str(column[name])) for column in columns.values())])
            for name in graph_statistics
        ]
        header = html.Thead(html.Tr([html.Th(), *map(html.Td, columns)]))
        return [html.Table([header, html.Tbody(rows)]), html.P(dataset.credit, className="note")]
