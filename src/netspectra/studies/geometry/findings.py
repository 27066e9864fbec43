"""Tables and figures that compare each curved network with its Euclidean counterpart."""

import json
from collections.abc import Iterator
from dataclasses import replace
from math import isnan
from typing import Any, NamedTuple

import altair as alt
import pandas as pd

from netspectra.report.comparison_groups import parse_grid_point
from netspectra.report.findings import Figure, Findings, Table
from netspectra.report.formatting import format_duration, format_metric_name, format_p_value, join_names
from netspectra.report.leaderboard import LeaderboardLine, explain_marks, format_trials, group_by
from netspectra.report.results import MAIN_PROTOCOLS, Gain, StudyResults, adjust_p_values, compute_gain
from netspectra.report.statistics import SIGNIFICANCE_LEVEL
from netspectra.studies.comparison_tables import (
    MEAN_AND_STD_CAPTION,
    build_method_table,
    format_pair_names,
    format_pair_trials,
)
from netspectra.tasks.table import LINKS, NODES

NEGATIVE_TYPES = {"auc": "uniform", "auc/degree_matched": "degree-matched", "auc/hard": "hard"}
SPACE_PARAMETERS = ("space", "curvature", "learn_curvature")
LAYER_TITLES = {"first": "The first layer's output", "last": "The final points"}


class CurvatureComparison(NamedTuple):
    """A spherical or hyperbolic network against the same network in Euclidean space."""

    curved: LeaderboardLine
    euclidean: LeaderboardLine
    gain: Gain

    @property
    def outcome(self) -> str:
        """The effect of curvature according to the paired test."""
        if isnan(self.gain.p_value):
            return "not tested"
        if self.gain.p_value >= SIGNIFICANCE_LEVEL:
            return "no measurable difference"
        return "helps" if self.gain.mean > 0 else "hurts"


def build_findings(results: StudyResults) -> Findings:
    """Build the tables and figures of the geometry study.

    Parameters
    ----------
    results
        The study's finished lines, and the figure data `embeddings`.

    Returns
    -------
    Findings
        Test outcomes, scores, times and figures. A table or figure without data is omitted.
    """
    nodes, links = (
        replace(
            results,
            lines=[line for line in results.lines if line.task == task and line.protocol in MAIN_PROTOCOLS],
        )
        for task in (NODES, LINKS)
    )
    compared_lines = [*nodes.select_lines(), *(line for line in links.lines if line.metric in NEGATIVE_TYPES)]
    line_groups = group_by(compared_lines, lambda line: (line.task, line.dataset, line.metric))
    comparisons = [
        comparison for lines in line_groups.values() for comparison in _compare_with_euclidean(lines)
    ]

    def format_aucs(line: LeaderboardLine) -> str:
        matches = (links.find_line(line.dataset, line.method, metric=metric) for metric in NEGATIVE_TYPES)
        return " / ".join(f"{100 * match.mean:.1f}" for match in matches if match)

    def format_cpu_time(line: LeaderboardLine) -> str:
        return format_duration(line.cpu_seconds)

    auc_caption = f"Means against {' / '.join(NEGATIVE_TYPES.values())} negatives."
    time_caption = "Means, without the hyperparameter search."
    tables = [
        *_build_outcomes_table(comparisons),
        *build_method_table(
            nodes, "accuracy", "Accuracy in percent", f"{MEAN_AND_STD_CAPTION} ROC-AUC on multi-label graphs."
        ),
        *build_method_table(
            nodes, "time", "CPU time to train and classify", time_caption, format_cell=format_cpu_time
        ),
        *build_method_table(links, "link-auc", "Link AUC in percent", auc_caption, format_cell=format_aucs),
        *build_method_table(
            links,
            "link-time",
            "CPU time to train and predict links",
            time_caption,
            format_cell=format_cpu_time,
        ),
        *_build_gains_table(comparisons),
    ]
    return Findings(
        results.study, tables, [*_build_dimension_figure(links), *_build_embedding_figures(results)]
    )


def _parse_params(line: LeaderboardLine) -> dict[str, Any]:
    return dict(json.loads(line.params))


def _compare_with_euclidean(lines: list[LeaderboardLine]) -> list[CurvatureComparison]:
    """Compare each curved line with the first Euclidean line that differs only in `SPACE_PARAMETERS`."""

    def get_network_params(line: LeaderboardLine) -> dict[str, Any]:
        return {name: value for name, value in _parse_params(line).items() if name not in SPACE_PARAMETERS}

    euclidean_lines = [line for line in lines if _parse_params(line).get("space") == "euclidean"]
    comparisons = []
    for line in lines:
        if _parse_params(line).get("space") in ("spherical", "hyperbolic"):
            baseline = next(
                (other for other in euclidean_lines if get_network_params(other) == get_network_params(line)),
                None,
            )
            if baseline and (gain := compute_gain(line, baseline)):
                comparisons.append(CurvatureComparison(line, baseline, gain))
    adjusted = adjust_p_values([comparison.gain for comparison in comparisons])
    return [comparison._replace(gain=gain) for comparison, gain in zip(comparisons, adjusted, strict=True)]


def _build_outcomes_table(comparisons: list[CurvatureComparison]) -> Iterator[Table]:
    def get_row_key(comparison: CurvatureComparison) -> tuple[str, str, str]:
        line = comparison.curved
        return line.dataset, format_metric_name(line.metric), parse_grid_point(line.method)[0] + line.marks

    rows = [
        [*key, _summarise_outcomes(group), _format_grid_trials(group)]
        for key, group in group_by(comparisons, get_row_key).items()
    ]
    if rows:
        caption = (
            "Each curved network against the same network in flat space. Paired tests at 5%, "
            "with Holm's correction within each dataset and metric. No measurable difference does not mean "
            "none: the table of gains shows what the intervals rule out."
        ) + explain_marks([comparison.curved for comparison in comparisons])
        frame = pd.DataFrame(rows, columns=["dataset", "metric", "method", "curvature", "trials"])
        yield Table("curvature", "Where curvature helps", caption, frame)


def _format_grid_trials(grid: list[CurvatureComparison]) -> str:
    curved = [comparison.curved for comparison in grid]
    euclidean = [comparison.euclidean for comparison in grid]
    return f"{format_trials(curved)} against {format_trials(euclidean)}"


def _summarise_outcomes(grid: list[CurvatureComparison]) -> str:
    """Summarise a grid, as in `helps at dimensions=2; no measurable difference otherwise`."""
    by_outcome = group_by(grid, lambda comparison: comparison.outcome)
    if len(by_outcome) == 1:
        return grid[0].outcome
    inconclusive = by_outcome.pop("no measurable difference", [])
    clauses = []
    for outcome, members in by_outcome.items():
        grid_points = (member.curved.method.partition("[")[2].rstrip("]") for member in members)
        clauses.append(f"{outcome} at {join_names(grid_points)}")
    return "; ".join(clauses + ["no measurable difference otherwise"] * bool(inconclusive))


def _build_gains_table(comparisons: list[CurvatureComparison]) -> Iterator[Table]:
    rows = [
        [
            line.dataset,
            format_metric_name(line.metric),
            *format_pair_names(line, euclidean),
            str(gain),
            format_p_value(gain.p_value),
            format_pair_trials(line, euclidean),
        ]
        for line, euclidean, gain in comparisons
    ]
    if rows:
        caption = (
            "Paired differences in points, with 95% intervals (Nadeau-Bengio across overlapping splits). The "
            "p-values have Holm's correction within each dataset and metric, and the intervals do not."
        ) + explain_marks(
            [line for comparison in comparisons for line in (comparison.curved, comparison.euclidean)]
        )
        frame = pd.DataFrame(rows, columns=["dataset", "metric", "method", "against", "gain", "p", "trials"])
        yield Table("gains", "What curvature gains", caption, frame)


def _build_dimension_figure(links: StudyResults) -> Iterator[Figure]:
    rows = [
        [
            line.dataset,
            NEGATIVE_TYPES[line.metric],
            parse_grid_point(line.method)[0] + line.marks,
            dimensions,
            line.mean,
            line.ci_low,
            line.ci_high,
        ]
        for line in links.lines
        if line.metric in NEGATIVE_TYPES
        and isinstance(dimensions := _parse_params(line).get("dimensions"), int)
    ]
    frame = pd.DataFrame(rows, columns=["dataset", "negatives", "method", "dimensions", "AUC", "low", "high"])
    if frame.dimensions.nunique() < 2:
        return
    dimension_axis = alt.Axis(values=sorted(set(frame.dimensions.tolist())), grid=False)
    base = alt.Chart(frame, width=235, height=150).encode(
        x=alt.X(
            "dimensions:Q", scale=alt.Scale(type="log", base=2, nice=False, padding=10), axis=dimension_axis
        ),
        color=alt.Color("method:N", title=None, sort=None, legend=alt.Legend(orient="top")),
        tooltip=["method:N", "dimensions:Q", alt.Tooltip("AUC:Q", format=".3f")],
    )
    chart = alt.layer(
        base.mark_rule(opacity=0.45).encode(y=alt.Y("low:Q", title="AUC"), y2="high:Q"),
        base.mark_line(point=True, strokeWidth=1.8).encode(y=alt.Y("AUC:Q", scale=alt.Scale(zero=False))),
    ).facet(
        row=alt.Row("dataset:N", title=None, sort=list(frame.dataset.unique())),
        column=alt.Column("negatives:N", sort=list(NEGATIVE_TYPES.values())),
    )
    caption = "Means with their 95% intervals. Each panel has its own scale." + explain_marks(links.lines)
    yield Figure("dimensions", "Link AUC against dimension", caption, chart.resolve_scale(y="independent"))


def _build_embedding_figures(results: StudyResults) -> Iterator[Figure]:
    if (frame := results.figure_data.get("embeddings")) is None:
        return
    scale = alt.Scale(domain=[-1.05, 1.05], nice=False)
    for layer, title in LAYER_TITLES.items():
        points = frame[frame.layer == layer].drop(columns="layer")
        chart = (
            alt.Chart(points, width=190, height=190)
            .mark_circle(size=16, opacity=0.8)
            .encode(
                x=alt.X("x:Q", scale=scale, axis=None),
                y=alt.Y("y:Q", scale=scale, axis=None),
                color=alt.Color("label:N", title="class"),
            )
            .facet(
                row=alt.Row("dataset:N", title=None, sort=list(points.dataset.unique())),
                column=alt.Column("method:N", title=None, sort=list(points.method.unique())),
            )
        )
        caption = (
            "The first two principal components, for validation nodes of the first split. Hyperbolic points "
            "are taken to the tangent space at the origin. Each panel has its own scale, alike on both axes."
        )
        yield Figure(f"embeddings-{layer}", f"{title}, by PCA", caption, chart)
