"""The Dash application: three views, each with a sidebar of controls."""

from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, dcc, html

from netspectra.explorer import graph_view, model_view, runs_view, scene_controls, study_form
from netspectra.explorer.options import MODES, InitialView
from netspectra.explorer.widgets import build_options
from netspectra.explorer.workspace import Workspace

MAX_REQUEST_BYTES = 256 * 2**20


def create_app(workspace: Workspace, initial_view: InitialView) -> Dash:
    """Create the application and register its callbacks.

    Parameters
    ----------
    workspace
        Config, datasets and cache.
    initial_view
        Initial values of the controls.

    Returns
    -------
    Dash
        An application without authentication. Wrap its server in `authentication.require_token`.
    """
    app = Dash(
        __name__,
        title="netspectra",
        update_title="",
        assets_folder=str(Path(__file__).with_name("assets")),
        serve_locally=True,
        add_log_handler=False,
    )
    app.server.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.layout = lambda: _build_page(workspace, initial_view)
    app.clientside_callback("mode => mode", Output("page", "className"), Input("mode", "value"))
    for module in scene_controls, graph_view, model_view, study_form:
        module.register_callbacks(app, workspace)
    runs_view.register_callbacks(app)
    return app


def _build_page(workspace: Workspace, initial_view: InitialView) -> html.Div:
    tabs = dcc.RadioItems(build_options(MODES), initial_view.mode, id="mode", inline=True)
    controls = [
        _build_section(scene_controls.build_controls(workspace, initial_view), "graph", "model"),
        _build_section(graph_view.build_controls(), "graph"),
        _build_section(model_view.build_controls(workspace, initial_view), "model"),
        _build_section(study_form.build_controls(workspace), "runs"),
    ]
    panes = [
        _build_section(graph_view.build_pane(), "graph"),
        _build_section(model_view.build_pane(), "model"),
        _build_section(runs_view.build_pane(), "runs"),
    ]
    header = html.Header([html.H1("netspectra"), tabs])
    return html.Div([header, html.Aside(controls), html.Main(panes)], id="page", className=initial_view.mode)


def _build_section(children: list[Any], *modes: str) -> html.Div:
    """Build a container that the style sheet displays only in `modes`."""
    return html.Div(children, className=" ".join(["section", *(f"in-{mode}" for mode in modes)]))
