"""The primary metric against each parameter of a grid. The parameters are parsed from the method names."""

from collections.abc import Iterator
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from netspectra.report.charts.dataset_charts import format_axis_title
from netspectra.report.comparison_groups import ComparisonGroup, get_metric, parse_grid_point
from netspectra.report.findings import Figure
from netspectra.report.formatting import format_metric_name, format_score, make_slug
from netspectra.report.leaderboard import IGNORED_ATTRIBUTES_MARK, SEEN_IN_PRETRAINING_MARK, explain_marks

LOG_SCALE_MIN_RATIO = 16
"""An axis is logarithmic if its largest value is at least this multiple of its smallest, positive one."""


def build_grid_figures(group: ComparisonGroup) -> Iterator[Figure]:
    """Plot the primary metric against each grid parameter.

    Parameters
    ----------
    group
        A comparison group, with or without grid points.

    Yields
    ------
    Figure
        One figure per parameter with at least two values, with one panel per dataset.
    """
    points = {label: parse_grid_point(method) for label, method in group.method_by_label.items()}
    metric = get_metric(next(iter(group.primary_comparisons.values())))
    for parameter in dict.fromkeys(key for _, point in points.values() for key in point):
        frame = _build_grid_frame(group, parameter, metric)
        if frame.value.nunique() < 2:
            continue
        caption = "Means with their 95% intervals, on the test data. Each graph has its own scale."
        if frame.value.isna().any():
            caption += " A dashed line is the method as configured outside the grid."
        plotted_labels = {
            label.rstrip(f" {SEEN_IN_PRETRAINING_MARK}{IGNORED_ATTRIBUTES_MARK}") for label in frame.method
        }
        caption += explain_marks(
            [
                comparison[label]
                for comparison in group.primary_comparisons.values()
                for label in comparison
                if label in plotted_labels
            ]
        )
        title = f"{group.title}: {format_metric_name(metric)} by “{parameter}”"
        yield Figure(
            make_slug(group.slug, "by", parameter), title, caption, _plot_grid(frame, parameter, metric)
        )


def _build_grid_frame(group: ComparisonGroup, parameter: str, metric: str) -> pd.DataFrame:
    """Return one row per curve point, and one with a null `value` for each grid's parent method."""
    curve_points: dict[str, tuple[str, str | None]] = {}
    for label, method in group.method_by_label.items():
        stem, point = parse_grid_point(method)
        if value := point.pop(parameter, None):
            other_parameters = ",".join(f"{key}={other}" for key, other in point.items())
            curve = stem + f"[{other_parameters}]" * bool(other_parameters) + label.removeprefix(method)
            curve_points[label] = curve, value
            if parent := group.find_parent(label):
                curve_points[parent] = parent, None
    return pd.DataFrame(
        [
            [
                dataset + f" ({format_metric_name(line.metric)})" * (line.metric != metric),
                f"{label} {line.marks}".strip(),
                curve_points[label][0] + line.marks,
                curve_points[label][1],
                *(line.mean, line.ci_low, line.ci_high, format_score(line.mean, line.metric)),
            ]
            for dataset, comparison in group.primary_comparisons.items()
            for label, line in comparison.items()
            if label in curve_points
        ],
        columns=["dataset", "method", "curve", "value", "mean", "low", "high", "score"],
    )


def _plot_grid(frame: pd.DataFrame, parameter: str, metric: str) -> alt.FacetChart:
    numeric_values = pd.to_numeric(frame.value, errors="coerce")
    is_numeric = np.isfinite(numeric_values).sum() == frame.value.count()
    legend = alt.Legend(orient="top", columns=5, symbolOpacity=1)
    base = alt.Chart(frame.assign(value=numeric_values) if is_numeric else frame).encode(
        color=alt.Color("curve:N", title=None, sort=None, legend=legend), tooltip=["method:N", "score:N"]
    )
    grid = base.transform_filter("isValid(datum.value)")
    if is_numeric:
        score_channel, width, height = "y", 205, 160
        grid = grid.encode(x=_encode_numeric_axis(parameter, sorted(set(numeric_values.dropna()))))
        means = grid.mark_line(point=True, strokeWidth=1.8)
    else:
        curve_count = frame.dropna(subset="value").curve.nunique()
        score_channel, width, height = "x", 215, frame.value.nunique() * max(20, 9 * curve_count)
        grid = grid.encode(y=alt.Y("value:N", title=parameter, sort=None))
        grid = grid.encode(yOffset="curve:N") if curve_count > 1 else grid
        means = grid.mark_point(filled=True, size=45, opacity=1)

    def encode_scores(field: str, end_field: str | None = None) -> dict[str, Any]:
        encoding = {
            "field": field,
            "type": "quantitative",
            "title": format_axis_title(metric),
            "scale": {"zero": False},
        }
        return {score_channel: encoding} | ({f"{score_channel}2": {"field": end_field}} if end_field else {})

    chart = alt.layer(
        base.transform_filter("!isValid(datum.value)")
        .mark_rule(strokeDash=[4, 3])
        .encode(**encode_scores("mean")),
        grid.mark_rule(opacity=0.45).encode(**encode_scores("low", "high")),
        means.encode(**encode_scores("mean")),
        width=width,
        height=height,
    ).facet(alt.Facet("dataset:N", title=None, sort=list(frame.dataset.unique())), columns=4)
    return chart.resolve_scale(y="independent") if is_numeric else chart.resolve_scale(x="independent")


def _encode_numeric_axis(parameter: str, values: list[float]) -> alt.X:
    """Encode the parameter on the x axis, with a tick at each of the sorted `values`."""
    use_log_scale = 0 < LOG_SCALE_MIN_RATIO * values[0] <= values[-1]
    scale = alt.Scale(type="log" if use_log_scale else "linear", zero=False, nice=False, padding=10)
    axis = alt.Axis(
        values=values,
        tickCount=len(values),
        labelExpr="format(datum.value, datum.value < 1 ? '.2~g' : '~g')",
        labelOverlap="greedy",
        grid=False,
    )
    return alt.X("value:Q", title=parameter, scale=scale, axis=axis)
