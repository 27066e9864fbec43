"""The runs view: a run's jobs, logs and training curves, and its figures once it has ended."""

import re
from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.exceptions import PreventUpdate

from netspectra.digests import compute_digest
from netspectra.explorer import run_files
from netspectra.explorer.plotting import build_placeholder
from netspectra.explorer.progress import (
    DONE,
    FAILED,
    RUNNING,
    STOPPED,
    JobProgress,
    RunProgress,
    find_run_directories,
    parse_training_histories,
    read_progress,
    read_tail,
)
from netspectra.explorer.run_figures import plot_job_states, plot_training_curves
from netspectra.explorer.validation import validate_choice
from netspectra.explorer.widgets import (
    build_dropdown,
    build_error_box,
    build_field,
    build_options,
    build_plot,
    build_timer,
    get_next_tick,
    report_error,
)
from netspectra.runs import liveness
from netspectra.workflow.plan import LATEST_PLAN
from netspectra.workflow.snapshot import load_plan

SNAKEMAKE_LOG_OPTION = {"": "Snakemake's own"}
POLL_INTERVAL_MS, MAX_LOG_BYTES, MAX_JOB_OPTIONS, MAX_TABLE_ROWS = 1500, 100_000, 200, 12
TRAINING_STAGES = "pretrain", "tune", "predict"
UNFINISHED_STATE_RANKS = {RUNNING: 0, FAILED: 1, STOPPED: 2}

FILE_LIST_PATTERN = re.compile(r"^(    (?:input|output|reason): .{110}).+$", re.MULTILINE)
"""Snakemake logs all files of a job on one line. The view truncates such lines to the captured group."""

_EMPTY_CONTENT = {
    "status": "No run has started in this directory. Start one here, or with snakemake.",
    "hide_cancel": True,
    "hide_export": True,
    "stages": build_placeholder(),
    "training": build_placeholder(),
    "job_options": build_options(SNAKEMAKE_LOG_OPTION),
} | dict.fromkeys(("figures", "job_table", "log", "error"), "")


def build_pane() -> list[Any]:
    """Build the main pane's components: the run selector, the figures, the job table and the log."""
    cancel_button = dcc.ConfirmDialogProvider(
        html.Button("Cancel the run", id="cancel"),
        id="confirm-cancel",
        message="Cancel this run? Its finished jobs are kept.",
    )
    return [
        html.Div(
            [
                build_field("Run", build_dropdown("run", {})),
                html.P(id="run-status"),
                html.Div(cancel_button, id="cancel-container", hidden=True),
                html.Button("Draw figures of what finished", id="export", hidden=True),
            ],
            className="row heading",
        ),
        build_error_box("run-error"),
        build_error_box("action-error"),
        html.Div(id="run-figures"),
        html.Div([build_plot("stages"), build_plot("training")], className="row live-charts"),
        html.Div(id="unfinished-jobs"),
        build_field("Log", build_dropdown("job", SNAKEMAKE_LOG_OPTION)),
        html.Div(html.Pre(id="log"), className="log"),
        build_timer("run-timer", POLL_INTERVAL_MS),
        dcc.Store("content-digests"),
    ]


def register_callbacks(app: Dash) -> None:
    """Register the file route and the callbacks that poll, cancel and export a run.

    Parameters
    ----------
    app
        The application to modify.
    """
    app.server.route(run_files.FILE_ROUTE)(run_files.serve_file)

    @app.callback(
        Output("run", "options"),
        Output("run", "value"),
        Input("mode", "value"),
        Input("started-run", "data"),
        Input("run-timer", "n_intervals"),
        State("run", "options"),
        State("run", "value"),
    )
    def refresh_runs(
        _mode: str, started_run: str | None, _tick: int, current_options: Any, current_run: str | None
    ) -> tuple[Any, ...]:
        run_names = list(find_run_directories())
        if "started-run" in ctx.triggered_prop_ids.values():
            selected_run = started_run
        else:
            selected_run = current_run if current_run in run_names else next(iter(run_names), None)
        options = build_options({name: name for name in sorted(run_names)})
        return (
            no_update if options == current_options else options,
            no_update if selected_run == current_run else selected_run,
        )

    @app.callback(Output("job", "value"), Input("run", "value"), prevent_initial_call=True)
    def reset_job(_run_name: str) -> str:
        return ""

    outputs = {
        "status": Output("run-status", "children"),
        "hide_cancel": Output("cancel-container", "hidden"),
        "hide_export": Output("export", "hidden"),
        "figures": Output("run-figures", "children"),
        "stages": Output("stages", "figure"),
        "training": Output("training", "figure"),
        "job_table": Output("unfinished-jobs", "children"),
        "job_options": Output("job", "options"),
        "log": Output("log", "children"),
        "error": Output("run-error", "children"),
    }

    @app.callback(
        *outputs.values(),
        Output("content-digests", "data"),
        Output("run-timer", "max_intervals"),
        Input("mode", "value"),
        Input("run", "value"),
        Input("job", "value"),
        Input("run-timer", "n_intervals"),
        State("content-digests", "data"),
        on_error=lambda error: (
            *[no_update] * (len(outputs) - 1),
            report_error(error),
            None,
            get_next_tick("run-timer"),
        ),
    )
    def poll_run(
        mode: str,
        run_name: str | None,
        job_directory: str,
        _tick: int,
        previous_digests: dict[str, str] | None,
    ) -> list[Any]:
        """Send only the outputs that changed, so that the others keep their scroll position."""
        if mode != "runs":
            raise PreventUpdate
        content = _build_content(_get_run_directory(run_name), job_directory) if run_name else _EMPTY_CONTENT
        digests = {key: compute_digest(repr(content[key])) for key in outputs}
        updates = [
            no_update if (previous_digests or {}).get(key) == digests[key] else content[key]
            for key in outputs
        ]
        return [*updates, digests, get_next_tick("run-timer")]

    @app.callback(
        Output("action-error", "children"),
        Input("confirm-cancel", "submit_n_clicks"),
        Input("export", "n_clicks"),
        Input("run", "value"),
        prevent_initial_call=True,
        running=[(Output("export", "disabled"), True, False)],
        on_error=report_error,
    )
    def handle_action(_cancel_clicks: int, _export_clicks: int, run_name: str) -> str:
        if ctx.triggered_id == "confirm-cancel":
            liveness.cancel_run(_get_run_directory(run_name))
        elif ctx.triggered_id == "export":
            from netspectra.runs.reporting import build_leaderboard  # Slow to import.

            build_leaderboard(load_plan(_get_run_directory(run_name) / LATEST_PLAN), exports=True)
        return ""


def _get_run_directory(run_name: Any) -> Path:
    run_directories = find_run_directories()
    return run_directories[validate_choice("run", run_name, run_directories)]


def _build_content(run_directory: Path, selected_job: str) -> dict[str, Any]:
    progress = read_progress(run_directory)
    started_jobs = sorted(
        (job for job in progress.jobs if job.log_mtime),
        key=lambda job: (UNFINISHED_STATE_RANKS.get(job.state, 3), -job.log_mtime),
    )
    selected_jobs = [job for job in started_jobs if job.directory == selected_job]
    # Any job may log training metrics, but parsing every log would be slow.
    candidates = started_jobs[:30] + [job for job in started_jobs if job.stage in TRAINING_STAGES][:10]
    training_job = next(
        (job for job in selected_jobs + candidates if parse_training_histories(job.log_path)), None
    )
    job_labels = {
        job.directory: f"{job.stage} {job.name} ({job.state})"
        for job in started_jobs[:MAX_JOB_OPTIONS] + selected_jobs
    }
    log_text = read_tail(selected_jobs[0].log_path if selected_jobs else progress.log_path, MAX_LOG_BYTES)
    is_exported = progress.status == "finished" and not run_files.find_stale_studies(run_directory)
    return {
        "status": _build_status_line(run_directory, progress),
        "hide_cancel": not progress.is_alive,
        "hide_export": progress.is_alive or not progress.jobs or is_exported,
        "figures": [] if progress.is_alive else run_files.build_gallery(run_directory),
        "stages": plot_job_states(progress.jobs).to_plotly_json(),
        "training": plot_training_curves(training_job).to_plotly_json(),
        "job_table": _build_job_table([job for job in started_jobs if job.state in UNFINISHED_STATE_RANKS]),
        "job_options": build_options(SNAKEMAKE_LOG_OPTION | job_labels),
        "log": FILE_LIST_PATTERN.sub(r"\1…", log_text) or "Nothing is logged.",
        "error": "",
    }


def _build_status_line(run_directory: Path, progress: RunProgress) -> list[Any]:
    done_count, failed_count = (sum(job.state == state for job in progress.jobs) for state in (DONE, FAILED))
    failure_text = f", and {failed_count:,} failed" if failed_count else ""
    count_text = f" {done_count:,} of {len(progress.jobs):,} jobs are done{failure_text}. "
    return [
        html.B(progress.status, className=f"badge {progress.status}"),
        count_text if progress.jobs else " See the log below. ",
        run_files.build_leaderboard_link(run_directory),
    ]


def _build_job_table(jobs: list[JobProgress]) -> list[Any]:
    """Tabulate the state, name and last log line of the first `MAX_TABLE_ROWS` jobs."""
    rows = [
        html.Tr(
            [
                html.Td(html.B(job.state, className=f"badge {job.state}")),
                html.Td(f"{job.stage} {job.name}"),
                html.Td(read_tail(job.log_path, 600).strip().rpartition("\n")[2]),
            ]
        )
        for job in jobs[:MAX_TABLE_ROWS]
    ]
    omitted_count = len(jobs) - MAX_TABLE_ROWS
    footer = [html.P(f"And {omitted_count:,} more.", className="note")] if omitted_count > 0 else []
    return [html.Table(html.Tbody(rows)), *footer] if jobs else []
