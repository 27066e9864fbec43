"""The form that launches a study. Its fields are generated from the study's config section."""

from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from netspectra.explorer.launch import (
    LOCAL_EXECUTOR,
    format_choice,
    get_form_choices,
    get_form_defaults,
    launch_study,
    list_executors,
    list_studies,
)
from netspectra.explorer.validation import validate_choice
from netspectra.explorer.widgets import (
    build_dropdown,
    build_error_box,
    build_field,
    build_number_input,
    build_row,
    report_error,
)
from netspectra.explorer.workspace import Workspace

DEFAULT_CORE_COUNT = 2
"""Low, since the host may be a shared login node."""


def build_controls(workspace: Workspace) -> list[Any]:
    """Build the fields common to all studies, and a container for the study-specific fields.

    Parameters
    ----------
    workspace
        Provides the config.

    Returns
    -------
    list
        Sidebar components.
    """
    return [
        build_row(
            build_field("Study", build_dropdown("study", {name: name for name in list_studies(workspace)})),
            build_field("Runs (seeds)", build_number_input("runs", len(workspace.config.seeds))),
        ),
        html.Div(id="study-fields"),
        build_row(
            build_field("Where", build_dropdown("executor", {name: name for name in list_executors()})),
            build_field("Cores", build_number_input("cores", DEFAULT_CORE_COUNT)),
        ),
        build_field(
            "Name of the run", dcc.Input("", id="run-name", placeholder="the study's, with a number")
        ),
        html.Button("Start the study", id="start", className="primary"),
        build_error_box("start-error"),
        dcc.Store("started-run"),
    ]


def register_callbacks(app: Dash, workspace: Workspace) -> None:
    """Register the callbacks that render and submit the form.

    Parameters
    ----------
    app
        The application to modify.
    workspace
        Provides the config.
    """

    @app.callback(
        Output("study-fields", "children"),
        Input("study", "value"),
        Input("mode", "value"),
        State({"option": ALL}, "id"),
        on_error=report_error,
    )
    def render_fields(study: str, mode: str, field_ids: list[Any]) -> Any:
        """Render only once the runs view is visible, so that the first plot is not delayed."""
        if mode != "runs" or (field_ids and ctx.triggered_id == "mode"):
            return no_update
        choices = get_form_choices(workspace, validate_choice("study", study, list_studies(workspace)))
        fields = []
        for key, value in get_form_defaults(workspace, study).items():
            control: Any
            if key in choices:
                selected_labels = list(map(format_choice, value))
                control = dcc.Dropdown(
                    list(choices[key]), selected_labels, id={"option": key}, multi=True, maxHeight=320
                )
            elif isinstance(value, bool):
                control = build_dropdown({"option": key}, {"false": "No", "true": "Yes"}, str(value).lower())
            else:
                control = build_number_input({"option": key}, value)
            label = key.replace("_", " ").capitalize() + " (blank: the config's)" * (value is None)
            fields.append(
                html.Div(build_field(label, control), id=f"option-{key}", className="wide" * (key in choices))
            )
        return fields

    @app.callback(Output("cores", "disabled"), Input("executor", "value"), prevent_initial_call=True)
    def toggle_cores_input(executor: str) -> bool:
        """Disable the input for a profile, which sets its own core count."""
        return executor != LOCAL_EXECUTOR

    @app.callback(
        Output("started-run", "data"),
        Output("start-error", "children"),
        Input("start", "n_clicks"),
        *(State(control_id, "value") for control_id in ("study", "run-name", "runs", "executor", "cores")),
        State({"option": ALL}, "id"),
        State({"option": ALL}, "value"),
        prevent_initial_call=True,
        running=[(Output("start", "disabled"), True, False)],
        on_error=lambda error: (no_update, report_error(error)),
    )
    def submit_form(
        _start_clicks: int,
        study: Any,
        run_name: Any,
        seed_count: Any,
        executor: Any,
        core_count: Any,
        field_ids: list[Any],
        values: list[Any],
    ) -> tuple[str, str]:
        form = {field_id["option"]: value for field_id, value in zip(field_ids, values, strict=True)}
        return launch_study(workspace, study, run_name, seed_count, form, executor, core_count), ""
