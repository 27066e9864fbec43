"""Controls shared by the graph and model views: the dataset, the sample and the layout."""

import base64
from typing import Any

from dash import Dash, Input, Output, State, ctx, dcc, html, no_update

from netspectra.explorer.options import LAYOUTS, SAMPLES, InitialView
from netspectra.explorer.widgets import (
    build_dropdown,
    build_error_box,
    build_field,
    build_number_input,
    build_options,
    build_radio_group,
    build_row,
    report_error,
)
from netspectra.explorer.workspace import Workspace

SAMPLE_KEYS = "dataset", "sample", "size", "centre", "seed"
SCENE_KEYS = *SAMPLE_KEYS, "layout", "dim"
SCENE_INPUTS = {key: Input(key, "value") for key in SCENE_KEYS} | {"clicks": Input("clicks", "data")}


def resolve_clicks(scene_params: dict[str, Any]) -> dict[str, Any]:
    """Extract the clicks that apply to the current sample.

    Parameters
    ----------
    scene_params
        Values of the `SAMPLE_KEYS` controls and of the "clicks" store.

    Returns
    -------
    dict
        A copy with the key "clicked": the clicked nodes, or [] if they were clicked in another sample.
    """
    clicks = scene_params["clicks"] or {}
    is_same_sample = clicks.get("sample") == [scene_params[key] for key in SAMPLE_KEYS]
    return scene_params | {"clicked": clicks["nodes"] if is_same_sample else []}


def get_ui_revision(scene_params: dict[str, Any]) -> str:
    """Return the Plotly `uirevision` of a scene.

    Parameters
    ----------
    scene_params
        Values of the `SCENE_KEYS` controls.

    Returns
    -------
    str
        A value that changes with the sample and the layout, but not with clicks.
    """
    return str([scene_params[key] for key in SCENE_KEYS])


def build_controls(workspace: Workspace, initial_view: InitialView) -> list[Any]:
    """Build the dataset, upload, layout and sample controls.

    Parameters
    ----------
    workspace
        Provides the datasets.
    initial_view
        Initial values of the controls.

    Returns
    -------
    list
        Sidebar components.
    """
    centre_input = dcc.Input("", id="centre", debounce=True, placeholder="largest degree")
    return [
        build_field(
            "Graph", build_dropdown("dataset", _format_dataset_labels(workspace), initial_view.dataset)
        ),
        build_row(
            dcc.Upload(html.Button("Open a file…"), id="edges-file"),
            dcc.Upload(html.Button("Add its labels…"), id="labels-file"),
        ),
        build_error_box("upload-error"),
        build_row(
            build_field("Layout", build_dropdown("layout", LAYOUTS, initial_view.layout)),
            build_field("Dimensions", build_radio_group("dim", {2: "2D", 3: "3D"}, initial_view.dim)),
        ),
        build_row(
            build_field("Sample", build_dropdown("sample", SAMPLES, initial_view.sample)),
            build_field("Nodes, at most", build_number_input("size", initial_view.size)),
        ),
        build_row(
            build_field("Around the node", centre_input),
            build_field("Seed", build_number_input("seed", 0)),
        ),
        html.Button("Undo the clicks", id="undo", hidden=True),
        dcc.Store("clicks"),
    ]


def register_callbacks(app: Dash, workspace: Workspace) -> None:
    """Register the callbacks that handle uploads and node clicks.

    Parameters
    ----------
    app
        The application to modify.
    workspace
        Receives the uploaded graphs.
    """

    @app.callback(
        Output("dataset", "options"),
        Output("dataset", "value"),
        Output("upload-error", "children"),
        Input("edges-file", "contents"),
        Input("labels-file", "contents"),
        State("edges-file", "filename"),
        State("labels-file", "filename"),
        State("dataset", "value"),
        prevent_initial_call=True,
        on_error=lambda error: (no_update, no_update, report_error(error)),
    )
    def handle_upload(
        edges_url: str, labels_url: str, edges_filename: str, labels_filename: str, dataset_name: str
    ) -> tuple[Any, ...]:
        is_edge_file = ctx.triggered_id == "edges-file"
        data_url, filename = (edges_url, edges_filename) if is_edge_file else (labels_url, labels_filename)
        path = workspace.save_upload(filename, base64.b64decode(data_url.rpartition(",")[2]))
        new_name = workspace.add_graph(path) if is_edge_file else workspace.add_labels(dataset_name, path)
        return build_options(_format_dataset_labels(workspace)), new_name, ""

    @app.callback(Output("centre", "value"), Input("dataset", "value"), prevent_initial_call=True)
    def reset_centre(_dataset_name: str) -> str:
        return ""

    sample_states = {key: State(key, "value") for key in SAMPLE_KEYS}

    @app.callback(
        Output("clicks", "data"),
        Output("undo", "hidden"),
        Output("graph-picture", "clickData"),
        Output("model-picture", "clickData"),
        inputs={
            "events": [Input("graph-picture", "clickData"), Input("model-picture", "clickData")],
            "_undo_clicks": Input("undo", "n_clicks"),
            "scene_params": sample_states | {"clicks": State("clicks", "data")},
        },
        prevent_initial_call=True,
    )
    def handle_click(events: list[Any], _undo_clicks: int, scene_params: dict[str, Any]) -> tuple[Any, ...]:
        """Record the click and reset `clickData`, so that a second click on the same node also fires."""
        if ctx.triggered_id == "undo":
            return None, True, None, None
        clicked_nodes = [
            point["customdata"]
            for event in filter(None, events)
            for point in event["points"][:1]
            if "customdata" in point
        ]
        if not clicked_nodes:
            return no_update, no_update, None, None
        clicks = {
            "sample": [scene_params[key] for key in SAMPLE_KEYS],
            "nodes": resolve_clicks(scene_params)["clicked"] + clicked_nodes,
        }
        return clicks, False, None, None


def _format_dataset_labels(workspace: Workspace) -> dict[str, str]:
    labels = {}
    for name, dataset in workspace.list_datasets().items():
        notes = ["yours"] if dataset is None else [f"{dataset.nodes:,} nodes"] if dataset.nodes else []
        notes += ["to download"] * bool(dataset and not workspace.is_available_locally(name, dataset))
        labels[name] = name + f" ({', '.join(notes)})" * bool(notes)
    return labels
