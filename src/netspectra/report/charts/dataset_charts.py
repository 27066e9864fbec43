"""Charts of the methods on one dataset: scores as bars, and score against run time."""

from collections.abc import Mapping

import altair as alt
import pandas as pd

from netspectra.report.charts.style import BLUE, GREY, PALE_BLUE, PALETTE, TEXT_COLOUR
from netspectra.report.comparison_groups import Comparison, get_metric, parse_grid_point
from netspectra.report.directions import get_direction
from netspectra.report.formatting import capitalise_first, format_duration, format_metric_name, format_score
from netspectra.report.tables import get_rank_status, sort_by_rank
from netspectra.tasks.table import LOWER

RANK_STATUS_STYLES = {
    "best": ("Best", BLUE),
    "tie": ("Not significantly worse", PALE_BLUE),
    "worse": ("Significantly worse", "#c9ced8"),
    "untested": ("Not tested", "#e6dcc6"),
    "unranked": ("Not ranked", "#b9d3c6"),
}
"""The legend text and bar colour of each rank status."""
SHAPES = ["circle", "square", "diamond", "triangle-up", "cross", "triangle-down"]


def format_axis_title(metric: str) -> str:
    """Format `metric` as an axis title, which states the direction if lower is better."""
    return capitalise_first(format_metric_name(metric)) + ", lower is better" * (
        get_direction(metric) == LOWER
    )


def plot_score_bars(comparisons: Mapping[str, Comparison]) -> alt.TopLevelMixin:
    """Plot each method's mean and confidence interval as a bar, coloured by rank status.

    Parameters
    ----------
    comparisons
        The results on one dataset, by metric.

    Returns
    -------
    altair.TopLevelMixin
        A chart with a drop-down list of the metrics. A static image shows the first metric.
    """
    frame = pd.DataFrame(
        {
            "method": f"{label} {line.marks}".strip(),
            "metric": format_axis_title(metric),
            "order": order,
            "mean": line.mean,
            "low": line.ci_low,
            "high": line.ci_high,
            "score": format_score(line.mean, metric),
            "status": RANK_STATUS_STYLES[get_rank_status(line)][0],
            "colour": RANK_STATUS_STYLES[get_rank_status(line)][1],
        }
        for metric, comparison in comparisons.items()
        for order, (label, line) in enumerate(sort_by_rank(comparison).items())
    ).round(9)
    titles = list(map(format_axis_title, comparisons))
    metric_selector = alt.param(
        "selected_metric", value=titles[0], bind=alt.binding_select(options=titles, name="Metric ")
    )
    base = (
        alt.Chart(frame)
        .transform_filter("datum.metric === selected_metric")
        .encode(
            y=alt.Y(
                "method:N",
                title=None,
                sort={"field": "order", "op": "min"},
                axis={"ticks": False, "labelPadding": 6},
            )
        )
    )
    legend = alt.Legend(title=None, orient="bottom", columns=3, labelFontSize=11)
    return alt.layer(
        base.mark_bar(size=13).encode(
            x=alt.X("mean:Q", title=None),
            color=alt.Color("status:N", scale=alt.Scale(range={"field": "colour"}), legend=legend),
            tooltip=["method:N", "score:N", "status:N"],
        ),
        base.mark_rule(color=TEXT_COLOUR).encode(x="low:Q", x2="high:Q"),
        base.mark_text(align="right", fontSize=11, dx=52).encode(x=alt.value("width"), text="score:N"),
        title=alt.Title(alt.expr("selected_metric"), color=GREY, fontWeight="normal"),
        width=270,
        height=alt.Step(19),
    ).add_params(metric_selector)


def plot_score_against_time(comparison: Comparison) -> alt.TopLevelMixin:
    """Plot each method's mean score against its run time, with the Pareto frontier.

    Parameters
    ----------
    comparison
        The results on one dataset in one metric.

    Returns
    -------
    altair.TopLevelMixin
        One panel per hardware type.
    """
    frame = pd.DataFrame(
        {
            "method": f"{label} {line.marks}".strip(),
            "family": (parse_grid_point(line.method)[0] if label == line.method else label) + line.marks,
            "seconds": max(line.seconds, 1e-3),  # the axis is logarithmic
            "time": format_duration(line.seconds),
            "mean": line.mean,
            "signed_mean": line.signed_mean,
            "score": format_score(line.mean, line.metric),
            "hardware": line.hardware,
        }
        for label, line in reversed(sort_by_rank(comparison).items())  # the best is drawn last, on top
    )
    fastest_first = frame.sort_values(["seconds", "signed_mean"], ascending=[True, False])
    frame["frontier"] = (
        frame.signed_mean == fastest_first.groupby("hardware").signed_mean.cummax().sort_index()
    )
    # Sorted by name, so that a method has the same colour and shape on every dataset.
    families = sorted(set(frame.family))
    colours = [PALETTE[index % len(PALETTE)] for index in range(len(families))]
    shapes = [SHAPES[index % len(SHAPES)] for index in range(len(families))]
    base = alt.Chart(frame, width=330, height=max(240, min(340, 19 * len(comparison)))).encode(
        x=alt.X(
            "seconds:Q",
            title="Seconds per run",
            scale=alt.Scale(type="log", nice=False, padding=14),
            axis={"format": "~g", "grid": False},
        ),
        y=alt.Y(
            "mean:Q", title=format_axis_title(get_metric(comparison)), scale=alt.Scale(zero=False, padding=8)
        ),
    )
    chart = base.transform_filter("datum.frontier").mark_line(
        color=GREY, interpolate="step-after", strokeDash=[3, 3], strokeWidth=1
    ) + base.mark_point(filled=True, size=110, opacity=1, stroke="white", strokeWidth=0.7).encode(
        color=alt.Color("family:N", title=None, scale=alt.Scale(domain=families, range=colours)),
        shape=alt.Shape("family:N", title=None, scale=alt.Scale(domain=families, range=shapes)),
        tooltip=["method:N", "score:N", "time:N"],
    )
    header = alt.Header(labelColor=GREY, labelFontWeight="normal", labelLimit=320)
    return chart.facet(alt.Facet("hardware:N", title=None, header=header), columns=1)
