"""The model view: a checkpoint's predictions on the scene, at each fine-tuning epoch."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.exceptions import PreventUpdate

from netspectra.errors import UserError
from netspectra.explorer.graph_view import format_caption
from netspectra.explorer.model_figures import (
    DISPLAY_MODES,
    build_model_traces,
    plot_confidence_histogram,
    plot_confusion_matrix,
    plot_score_curves,
)
from netspectra.explorer.options import TASKS, InitialView
from netspectra.explorer.plotting import build_placeholder, build_scene_figure
from netspectra.explorer.predictions import PredictionRequest, PredictionRunner, find_checkpoints
from netspectra.explorer.scene import build_scene
from netspectra.explorer.scene_controls import SCENE_INPUTS, get_ui_revision, resolve_clicks
from netspectra.explorer.validation import validate_choice, validate_integer
from netspectra.explorer.widgets import (
    build_dropdown,
    build_error_box,
    build_field,
    build_number_input,
    build_options,
    build_plot,
    build_radio_group,
    build_row,
    build_timer,
    get_next_tick,
    report_error,
)
from netspectra.explorer.workspace import Arrays, LoadedDataset, Workspace
from netspectra.models.checkpoint import read_card
from netspectra.registry import PRETRAINERS
from netspectra.report.contamination import find_in_corpus, read_corpus
from netspectra.store import load_arrays
from netspectra.tasks.table import LINKS, NODES

DEFAULT_EPOCH_COUNT, MAX_EPOCH_COUNT = 20, 200
POLL_INTERVAL_MS = 500
FORM_KEYS = "dataset", "checkpoint", "task", "examples", "split", "epochs", "attributes"
FORM_INPUTS = {key: Input(key, "value") for key in FORM_KEYS}
CHART_IDS = "epoch-curve", "confusion", "confidences"
FIGURE_IDS = "model-picture", *CHART_IDS
EPOCH_ZERO_NOTES = {
    "netfm": "Epoch 0 is the frozen checkpoint, as the leaderboard runs it.",
    "netfm_sage": "Epoch 0 has an untrained head; the leaderboard fits other heads, so its scores differ.",
}


def build_controls(workspace: Workspace, initial_view: InitialView) -> list[Any]:
    """Build the form that configures and starts a prediction.

    Parameters
    ----------
    workspace
        Provides the checkpoints and the shot count.
    initial_view
        Initial values of the controls. Mode "model" starts the prediction on page load.

    Returns
    -------
    list
        Sidebar components.
    """
    example_labels = {"few": f"{workspace.raw_config['transfer']['shots']} a class", "all": "All"}
    attribute_labels = {"no": "Ignored", "yes": "Used"}
    use_attributes = "yes" if initial_view.attributes else "no"
    initial_click_count = int(initial_view.mode == "model")
    return [
        build_field(
            "Checkpoint",
            build_dropdown("checkpoint", {label: label for label in find_checkpoints(workspace)}),
        ),
        build_field("Task", build_radio_group("task", TASKS, initial_view.task)),
        build_row(
            build_field("Training examples", build_dropdown("examples", example_labels)),
            build_field("Node attributes", build_dropdown("attributes", attribute_labels, use_attributes)),
        ),
        build_row(
            build_field("Epochs to fine-tune", build_number_input("epochs", DEFAULT_EPOCH_COUNT)),
            build_field("Split", build_number_input("split", 0)),
        ),
        build_row(
            html.Button("Run the model", id="predict", n_clicks=initial_click_count, className="primary"),
            html.Button("Stop", id="stop", disabled=True),
        ),
        html.P(id="model-progress", className="note"),
        build_timer("model-timer", POLL_INTERVAL_MS),
        dcc.Store("result-key"),
    ]


def build_pane() -> list[Any]:
    """Build the main pane's components: the error boxes, the plot, the epoch slider and the charts."""
    slider = dcc.Slider(0, 0, 1, value=0, id="epoch", disabled=True)
    plot_column = [
        html.P(id="model-caption", className="caption"),
        build_plot("model-picture", interactive=True),
        html.Div(
            [build_field("Show", build_radio_group("show", DISPLAY_MODES)), build_field("Epoch", slider)],
            className="row plot-controls",
        ),
    ]
    return [
        build_error_box("model-error"),
        build_error_box("render-error"),
        html.Div(
            [
                html.Div(plot_column, className="column"),
                html.Div(list(map(build_plot, CHART_IDS)), className="charts"),
            ],
            className="split",
        ),
    ]


def parse_request(workspace: Workspace, form: dict[str, Any]) -> PredictionRequest:
    """Validate the form and convert it to a request.

    Parameters
    ----------
    workspace
        Provides the datasets and checkpoints.
    form
        Untrusted values of the `FORM_KEYS` controls.

    Returns
    -------
    PredictionRequest
        Arguments of the worker.

    Raises
    ------
    UserError
        If a value is invalid, or classification is requested on an unlabelled graph.
    """
    dataset, checkpoints = workspace.open_dataset(form["dataset"]), find_checkpoints(workspace)
    checkpoint = checkpoints[validate_choice("checkpoint", form["checkpoint"], checkpoints)]
    task = NODES if validate_choice("task", form["task"], TASKS) == "classify" else LINKS
    if task == NODES and dataset.graph.labels is None:
        raise UserError(
            f"Dataset '{dataset.name}' has no labels, which task 'classify' requires. "
            "Select link prediction or another graph."
        )
    return PredictionRequest(
        graph=str(dataset.path),
        checkpoint=str(checkpoint),
        model=validate_choice("model", read_card(checkpoint)["model"], PRETRAINERS),
        task=task,
        shots=workspace.raw_config["transfer"]["shots"] if form["examples"] == "few" else None,
        seed=validate_integer("split", form["split"], 0, 2**32 - 1),
        epochs=validate_integer("epochs", form["epochs"], 0, MAX_EPOCH_COUNT),
        attributes=form["attributes"] == "yes" and dataset.graph.attributes is not None,
    )


@lru_cache(maxsize=1)
def _is_in_corpus(dataset: LoadedDataset, checkpoint: Path, _mtime_ns: int) -> bool:
    """Check for pretraining contamination. Cached, since each move of the epoch slider calls it."""
    corpus = read_corpus(checkpoint)
    return dataset.name in corpus or find_in_corpus(dataset.graph, corpus) is not None


def build_summary(
    dataset: LoadedDataset, request: PredictionRequest, results: Arrays, epoch: int
) -> list[Any]:
    """Summarise the test scores and the evaluation protocol.

    Parameters
    ----------
    dataset
        The evaluated dataset.
    request, results
        Input and output of the worker.
    epoch
        Fine-tuning epoch.

    Returns
    -------
    list
        Caption components, preceded by a warning if `dataset` is in the pretraining corpus.
    """
    scores = zip(results["metrics"], results["scores"][epoch], strict=True)
    score_text = ", ".join(f"{metric.replace('_', ' ')} {value:.3f}" for metric, value in scores)
    test_count, train_count = len(results["tested"]), len(results["examples"])
    if request.task == NODES:
        protocol = (
            f"On all {test_count:,} test nodes of split {request.seed}, from {train_count:,} training labels."
        )
    else:
        protocol = (
            f"On all {results['truth'].sum():,} hidden edges of split {request.seed} and as many non-edges, "
            f"from {train_count:,} example edges. A pair over 50% counts as predicted."
        )
    checkpoint = Path(request.checkpoint)
    is_contaminated = _is_in_corpus(dataset, checkpoint, checkpoint.stat().st_mtime_ns)
    warning = (
        f"This checkpoint saw {dataset.name} in pretraining, so these scores are no evidence of transfer."
    )
    return [
        *[html.Span(warning, className="warning")] * is_contaminated,
        html.B(f"Epoch {epoch}: {score_text}. ", id="model-scores"),
        f"{protocol} {EPOCH_ZERO_NOTES[request.model]} ",
    ]


def register_callbacks(app: Dash, workspace: Workspace) -> None:
    """Register the callbacks that control the worker and render its results.

    Parameters
    ----------
    app
        The application to modify.
    workspace
        Config, datasets and cache.
    """
    runner, load_results = PredictionRunner(workspace), lru_cache(maxsize=2)(load_arrays)

    @app.callback(Output("checkpoint", "options"), Input("mode", "value"), prevent_initial_call=True)
    def refresh_checkpoints(_mode: str) -> Any:
        return build_options({label: label for label in find_checkpoints(workspace)})

    @app.callback(
        Output("model-progress", "children"),
        Output("model-error", "children"),
        Output("model-timer", "max_intervals"),
        Output("stop", "disabled"),
        Output("result-key", "data"),
        inputs={
            "mode": Input("mode", "value"),
            "form": FORM_INPUTS,
            "predict_clicks": Input("predict", "n_clicks"),
            "_triggers": [Input("stop", "n_clicks"), Input("model-timer", "n_intervals")],
        },
        on_error=lambda error: ("", report_error(error), 0, not runner.is_running(), None),
    )
    def poll_worker(
        mode: str, form: dict[str, Any], predict_clicks: int, _triggers: list[Any]
    ) -> tuple[Any, ...]:
        if mode != "model":
            raise PreventUpdate
        if ctx.triggered_id == "stop":
            runner.stop_worker()
        request = parse_request(workspace, form)
        result_path = runner.get_result_path(request)
        if "predict" in ctx.triggered_prop_ids.values() or (ctx.triggered_id is None and predict_clicks):
            runner.start_worker(request)
        next_tick = get_next_tick("model-timer")
        if runner.is_running(result_path):
            return f"Running: {runner.read_status(result_path)}", "", next_tick, False, no_update
        if runner.is_running():
            result_key = result_path.stem if result_path.exists() else None
            return "Still running, with the earlier choices.", "", next_tick, False, result_key
        if result_path.exists():
            return "", "", 0, True, result_path.stem
        error_message = runner.read_status(result_path)
        return "", error_message and f"Error: {error_message}", 0, True, None

    @app.callback(
        Output("epoch", "max"),
        Output("epoch", "value"),
        Output("epoch", "disabled"),
        Output("epoch", "marks"),
        Input("result-key", "data"),
        State("epochs", "value"),
        State("epoch", "value"),
    )
    def update_slider(result_key: str | None, epoch_count: Any, epoch: int) -> tuple[Any, ...]:
        last_epoch = epoch_count if result_key and type(epoch_count) is int else 0
        marks = {tick: str(tick) for tick in range(0, last_epoch + 1, 5 * (last_epoch // 40 + 1))}
        return max(last_epoch, 1), min(epoch or 0, last_epoch), not last_epoch, marks

    @app.callback(
        *(Output(figure_id, "figure") for figure_id in FIGURE_IDS),
        Output("model-caption", "children"),
        Output("render-error", "children"),
        inputs={
            "mode": Input("mode", "value"),
            "scene_params": SCENE_INPUTS,
            "form": FORM_INPUTS,
            "display_mode": Input("show", "value"),
            "epoch": Input("epoch", "value"),
            "result_key": Input("result-key", "data"),
        },
        on_error=lambda error: (*[build_placeholder()] * len(FIGURE_IDS), "", report_error(error)),
    )
    def render_results(
        mode: str,
        scene_params: dict[str, Any],
        form: dict[str, Any],
        display_mode: Any,
        epoch: Any,
        result_key: str | None,
    ) -> tuple[Any, ...]:
        if mode != "model":
            raise PreventUpdate
        result_path = (
            runner.get_result_path(request := parse_request(workspace, form)) if result_key else None
        )
        if result_path is None or not result_path.exists():
            prompt = build_placeholder("Run the model to see its predictions here.")
            return prompt, *[build_placeholder()] * len(CHART_IDS), "", ""
        results, scene_params = load_results(result_path), resolve_clicks(scene_params)
        scene = build_scene(workspace, scene_params)
        epoch = min(validate_integer("epoch", epoch, 0, MAX_EPOCH_COUNT), len(results["scores"]) - 1)
        traces = build_model_traces(
            scene, results, epoch, validate_choice("view", display_mode, DISPLAY_MODES)
        )
        summary = build_summary(scene.dataset, request, results, epoch)
        return (
            build_scene_figure(scene, traces, get_ui_revision(scene_params)),
            plot_score_curves(results, epoch),
            plot_confusion_matrix(scene.dataset.graph, results, epoch),
            plot_confidence_histogram(results, epoch),
            [*summary, f"Drawn from {format_caption(scene, scene_params)}"],
            "",
        )
