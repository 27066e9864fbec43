"""Tables and figures for GraphSpec's five experiments, and for the propagated variant against GNNs.

The curves over sizes and strategies are grids, which `report.charts.grids` plots for every study.
"""

import json
from collections.abc import Iterator
from typing import Any

import altair as alt
import pandas as pd

from netspectra.report.findings import Figure, Findings, Table
from netspectra.report.leaderboard import LeaderboardLine, explain_marks, format_trials
from netspectra.report.results import MAIN_PROTOCOLS, StudyResults, format_percent
from netspectra.spectral.eigenspace import count_output_columns
from netspectra.studies.comparison_tables import build_gains_table, build_method_table, format_dataset_heading

ORIGINAL_PROTOCOL, SIZES_PROTOCOL, STRATEGIES_PROTOCOL = "original", "original_sizes", "original_strategies"
QUARTER_EIGENSPACE, QUARTER_RANDOM_PROJECTION = "eigenspace[ratio=0.25]", "random_projection[ratio=0.25]"
PROPAGATED_EIGENSPACE = "propagated_eigenspace"


def build_findings(results: StudyResults) -> Findings:
    """Build the tables and figures of the eigenspace study.

    Parameters
    ----------
    results
        The study's finished lines, and the figure data `spectrum`.

    Returns
    -------
    Findings
        Accuracy, time and paired tests. A table or figure without data is omitted.
    """
    datasets = results.list_values("dataset", None)
    tuned_pairs = [
        (results.find_line(dataset, method), results.find_line(dataset, baseline))
        for dataset in datasets
        for method, baselines in (
            ("eigenspace", ("mlp", "random_projection")),
            (PROPAGATED_EIGENSPACE, ("eigenspace", "sgc")),
        )
        for baseline in baselines
    ]
    tuned_pairs += [
        (results.find_line(dataset, PROPAGATED_EIGENSPACE), _find_best_gcn(results, dataset))
        for dataset in datasets
    ]
    original_pairs = [
        (
            results.find_line(dataset, QUARTER_EIGENSPACE, SIZES_PROTOCOL),
            results.find_line(dataset, *baseline),
        )
        for dataset in datasets
        for baseline in (
            ("standardised_mlp", ORIGINAL_PROTOCOL),
            (QUARTER_RANDOM_PROJECTION, SIZES_PROTOCOL),
            ("gnn_gcn", ORIGINAL_PROTOCOL),
        )
    ]
    time_caption = "For one run: preprocessing, training and prediction, without the hyperparameter search."
    tables = [
        *build_method_table(results, "accuracy", "Accuracy in percent"),
        *build_method_table(
            results, "time", "CPU seconds", time_caption, format_cell=lambda line: f"{line.cpu_seconds:.2f}"
        ),
        *build_gains_table("gains", "Paired tests", tuned_pairs),
        *build_gains_table("original-gains", "Paired tests, with GraphSpec's settings", original_pairs),
        *_build_sizes_table(results),
        *build_method_table(
            results, "strategies", "Accuracy in percent by strategy", protocol=STRATEGIES_PROTOCOL
        ),
    ]
    return Findings(
        results.study, tables, [*_build_accuracy_figure(results), *_build_spectrum_figure(results)]
    )


def _find_best_gcn(results: StudyResults, dataset: str) -> LeaderboardLine | None:
    """Return the GCN's best line under any protocol. Selection by test score favours the GCN."""
    return max(
        results.select_lines(dataset=dataset, method="gnn_gcn"),
        key=lambda line: line.signed_mean,
        default=None,
    )


def _build_sizes_table(results: StudyResults) -> Iterator[Table]:
    if (spectrum := results.figure_data.get("spectrum")) is None:
        return
    shapes, rows = spectrum.groupby("dataset")[["attributes", "rank"]].first(), []
    for line in results.select_lines(protocol=SIZES_PROTOCOL):
        if "strategy" in (params := json.loads(line.params)) and line.dataset in shapes.index:
            attribute_count, rank = shapes.loc[line.dataset]
            requested_count = count_output_columns(params["ratio"], attribute_count)
            effective_count = f"{min(requested_count, rank)}" + " (capped)" * bool(requested_count > rank)
            control = results.find_line(
                line.dataset, f"random_projection[ratio={params['ratio']}]", SIZES_PROTOCOL
            )
            rows.append(
                [
                    format_dataset_heading(line),
                    f"{params['ratio']:g}",
                    str(requested_count),
                    effective_count,
                    format_percent(line) + line.marks,
                    format_percent(control) + (control.marks if control else ""),
                    format_trials([line, control or line]),
                ]
            )
    if rows:
        columns = ["dataset", "K/D", "K asked", "real K", "eigenspace", "random projection", "trials"]
        caption = "With GraphSpec's settings. The attributes' rank caps the eigenspace, and not the control."
        caption += explain_marks(results.select_lines(protocol=SIZES_PROTOCOL))
        yield Table("sizes", "Accuracy in percent by size", caption, pd.DataFrame(rows, columns=columns))


def _build_accuracy_figure(results: StudyResults) -> Iterator[Figure]:
    original_lines = [
        *results.select_lines(protocol=ORIGINAL_PROTOCOL),
        *results.select_lines(method=QUARTER_EIGENSPACE),
        *results.select_lines(method=QUARTER_RANDOM_PROJECTION),
    ]
    lines_by_settings: dict[str, list[LeaderboardLine]] = {
        "the study's settings": results.select_lines(protocol=MAIN_PROTOCOLS),
        "GraphSpec's settings": original_lines,
    }
    rows = [
        [
            format_dataset_heading(line),
            (line.method.partition("[")[0] if group is original_lines else line.method) + line.marks,
            name,
            line.mean,
            line.ci_low,
            line.ci_high,
        ]
        for name, group in lines_by_settings.items()
        for line in group
    ]
    if not rows:
        return
    base = alt.Chart(
        pd.DataFrame(rows, columns=["dataset", "method", "settings", "mean", "low", "high"])
    ).encode(
        y=alt.Y("method:N", title=None, sort=None),
        yOffset=alt.YOffset("settings:N", sort=None),
        color=alt.Color("settings:N", title=None, sort=None, legend=alt.Legend(orient="top")),
        tooltip=["method:N", "settings:N", alt.Tooltip("mean:Q", format=".1%")],
    )
    axis: dict[str, Any] = {"title": "accuracy", "scale": alt.Scale(zero=False), "axis": alt.Axis(format="%")}
    chart = alt.layer(
        base.mark_rule().encode(x=alt.X("low:Q", **axis), x2="high:Q"),
        base.mark_point(filled=True, size=50, opacity=1).encode(x=alt.X("mean:Q", **axis)),
        width=240,
        height=26 * len({row[1] for row in rows}),
    ).facet(
        alt.Facet("dataset:N", title=None, sort=list(dict.fromkeys(str(row[0]) for row in rows))), columns=3
    )
    caption = (
        "Means with 95% intervals. With GraphSpec's settings, both projections keep a quarter of the columns."
    ) + explain_marks([line for group in lines_by_settings.values() for line in group])
    yield Figure("methods", "Every method on every graph", caption, chart.resolve_scale(x="independent"))


def _build_spectrum_figure(results: StudyResults) -> Iterator[Figure]:
    if (frame := results.figure_data.get("spectrum")) is None:
        return
    chart = (
        alt.Chart(frame.assign(relative_index=frame.column / frame.attributes))
        .mark_line()
        .encode(
            x=alt.X("relative_index:Q", title="K/D"),
            y=alt.Y("eigenvalue:Q", title="Kth eigenvalue"),
            color=alt.Color("dataset:N", title=None, sort=None),
            tooltip=["dataset:N", "rank:Q", "attributes:Q"],
        )
    )
    caption = (
        "Low eigenvalues belong to directions that vary little along edges. A curve ends at the attributes' "
        "rank. One that runs from 0 to 2 is the whole Laplacian's: the attributes then span every direction, "
        "and the transform no longer depends on them."
    )
    yield Figure("spectrum", "The Laplacian within the attributes' span", caption, chart)
