"""Live charts of the runs view."""

from collections import Counter

import plotly.graph_objects as go

from netspectra.explorer.plotting import BLUE, ORANGE, RED, build_chart, build_placeholder, escape_label
from netspectra.explorer.progress import DONE, JOB_STATES, JobProgress, parse_training_histories

STATE_COLOURS = dict(zip(JOB_STATES, ("#54a24b", BLUE, RED, ORANGE, "#dde1e6"), strict=True))
MAX_HISTORY_COUNT = 12


def plot_job_states(jobs: list[JobProgress]) -> go.Figure:
    """Plot the fraction of jobs in each state, by stage.

    Parameters
    ----------
    jobs
        All jobs of a run.

    Returns
    -------
    Figure
        One stacked bar per stage, or a placeholder if `jobs` is empty.
    """
    if not jobs:
        return build_placeholder("No jobs are planned.")
    state_counts = Counter((job.stage, job.state) for job in jobs)
    stage_sizes = Counter(job.stage for job in jobs)
    labels = [f"{stage} {state_counts[stage, DONE]}/{size}" for stage, size in stage_sizes.items()]
    bars = [
        go.Bar(
            x=counts,
            y=labels,
            hovertext=[f"{count} {state}" for count in counts],
            hoverinfo="text",
            name=state,
            orientation="h",
            marker={"color": colour},
        )
        for state, colour in STATE_COLOURS.items()
        if any(counts := [state_counts[stage, state] for stage in stage_sizes])
    ]
    figure = build_chart(bars, "Jobs by stage")
    figure.update_layout(barmode="stack", barnorm="percent", showlegend=True, legend={"traceorder": "normal"})
    return figure.update_xaxes(visible=False).update_yaxes(autorange="reversed", ticksuffix=" ", dtick=1)


def plot_training_curves(job: JobProgress | None) -> go.Figure:
    """Plot the loss and validation score of a job against the epoch.

    Parameters
    ----------
    job
        The job whose log to parse.

    Returns
    -------
    Figure
        The last `MAX_HISTORY_COUNT` training runs with the latest highlighted, or a placeholder.
    """
    histories = parse_training_histories(job.log_path)[-MAX_HISTORY_COUNT:] if job else []
    if job is None or not histories:
        return build_placeholder("Training curves appear here once a job trains.")
    lines = []
    for history in histories:
        epochs, losses, validation_scores = zip(*history, strict=True)
        is_latest = history is histories[-1]
        style = {
            "x": epochs,
            "mode": "lines+markers" if is_latest else "lines",
            "opacity": 1 if is_latest else 0.2,
            "showlegend": is_latest,
        }
        lines.append(go.Scatter(y=losses, name="loss", marker={"color": BLUE, "size": 4}, **style))
        if any(score is not None for score in validation_scores):
            marker = {"color": "#f58518", "size": 4}
            lines.append(
                go.Scatter(y=validation_scores, name="validation", yaxis="y2", marker=marker, **style)
            )
    figure = build_chart(lines, f"Training: {escape_label(job.name, 70)}", "epoch", "loss")
    secondary_axis = {
        "overlaying": "y",
        "side": "right",
        "title": {"text": "validation"},
        "showgrid": False,
        "automargin": True,
        "tickmode": "auto",
        "zeroline": False,
    }
    return figure.update_layout(yaxis2=secondary_axis, showlegend=True)
