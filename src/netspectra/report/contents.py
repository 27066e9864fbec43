"""The format-independent contents of a report, which both the page and the export render."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from netspectra.report.charts.critical_difference import plot_critical_difference
from netspectra.report.charts.dataset_charts import plot_score_against_time, plot_score_bars
from netspectra.report.charts.grids import build_grid_figures
from netspectra.report.comparison_groups import ComparisonGroup, build_comparison_groups, get_metric
from netspectra.report.findings import Figure, Findings, Table
from netspectra.report.formatting import format_count, format_metric_name, format_p_value, make_slug
from netspectra.report.group_results import GroupResult, compute_group_results
from netspectra.report.leaderboard import LeaderboardEntry, build_lines, explain_marks, group_by
from netspectra.report.ranks import compute_ranking
from netspectra.report.run_metadata import CheckpointInfo, DatasetInfo
from netspectra.report.statistics import SIGNIFICANCE_LEVEL
from netspectra.report.summary import summarise_task
from netspectra.report.tables import (
    build_cross_dataset_table,
    build_single_dataset_table,
    describe_exclusions,
)


@dataclass
class ReportContents:
    """The inputs of a report, and the statistics derived from them.

    Attributes
    ----------
    lines
        The leaderboard lines of `entries`.
    group_results
        The result of each comparison group.
    overview_results
        `group_results` without the groups whose protocol is one of a study's `sweeps`.
    """

    config: Mapping[str, Any]
    entries: Sequence[LeaderboardEntry]
    findings: Sequence[Findings] = ()
    datasets: Sequence[DatasetInfo] = ()
    checkpoints: Sequence[CheckpointInfo] = ()
    provenance: Sequence[Mapping[str, Any]] = ()
    """One record per Snakemake invocation that computed something, oldest first."""
    logs: Mapping[str, str] = field(default_factory=dict)
    """The last lines of each log that an entry refers to, by path."""

    def __post_init__(self) -> None:
        self.lines = build_lines(self.entries)
        base_methods = {
            name: method["base"] for name, method in self.config["methods"].items() if method["base"]
        }
        self.group_results = compute_group_results(build_comparison_groups(self.lines, base_methods))
        self.overview_results = [
            result
            for result in self.group_results
            if not self.config.get(result.group.study, {}).get("sweeps", {}).get(result.group.protocol)
        ]

    @property
    def studies_by_seeds(self) -> dict[tuple[int, ...], list[str]]:
        """The studies that ran with each set of seeds."""
        records = (record for entry in self.entries for record in entry.records)
        by_study = group_by(records, lambda record: record.study)
        return group_by(by_study, lambda study: tuple(sorted({record.seed for record in by_study[study]})))


@dataclass(frozen=True)
class DatasetView:
    """The table and figures of one dataset within a comparison group."""

    table: Table
    figures: list[Figure]


@dataclass(frozen=True)
class TaskView:
    """The summary, tables and figures of one comparison group."""

    summary: str
    tables: dict[str, Table]
    """By the metric's display name. The first table has the primary metrics."""
    rank_figure: Figure | None
    """The critical-difference diagram, if there are at least two methods and two datasets."""
    grid_figures: list[Figure]
    datasets: dict[str, DatasetView]


def build_task_view(result: GroupResult) -> TaskView:
    """Build the summary, tables and figures of a comparison group.

    Parameters
    ----------
    result
        The group with its ranking.

    Returns
    -------
    TaskView
        Items for a single dataset or a secondary metric are named `<group slug>/<stem>`, so that they are
        exported to a subdirectory.
    """
    group, ranking = result.group, result.ranking
    primary_comparisons = {
        dataset: comparison
        for dataset, comparison in group.primary_comparisons.items()
        if get_metric(comparison) in result.metrics
    }
    primary_name = " or ".join(map(format_metric_name, result.metrics))
    tables = {primary_name: build_cross_dataset_table(group, group.slug, primary_comparisons, ranking)}
    for metric in group.metrics:
        if (display_name := format_metric_name(metric)) not in tables:
            comparisons = group.select_comparisons(metric)
            tables[display_name] = build_cross_dataset_table(
                group, f"{group.slug}/{make_slug(metric)}", comparisons, compute_ranking(group, comparisons)
            )
    return TaskView(
        summarise_task(result),
        tables,
        _build_rank_figure(result) if ranking.is_testable else None,
        list(build_grid_figures(group)),
        {dataset: _build_dataset_view(group, dataset) for dataset in group.comparisons},
    )


def _build_rank_figure(result: GroupResult) -> Figure:
    group, ranking = result.group, result.ranking
    caption = (
        f"{format_count(len(ranking.labels), 'method')} on {format_count(len(ranking.datasets), 'graph')}. "
    )
    p_value = format_p_value(ranking.friedman_p_value)
    test = f"Friedman's test (p {p_value if p_value.startswith('<') else '= ' + p_value})"
    if ranking.friedman_p_value < SIGNIFICANCE_LEVEL:
        caption += (
            f"{test} finds that they differ. A blue bar joins methods whose mean ranks lie within "
            f"Nemenyi's critical difference at 5%, {ranking.critical_difference:.2f}."
        )
    else:
        caption += f"{test} finds no difference among them, so one bar joins them all."
    if ranking.excluded:
        caption += f" {describe_exclusions(ranking)}"
    caption += explain_marks([line for label in ranking.labels for line in result.get_lines(label)])
    chart = plot_critical_difference(replace(ranking, labels=list(map(result.format_label, ranking.labels))))
    return Figure(f"{group.slug}-ranks", f"{group.title}: mean ranks", caption, chart)


def _build_dataset_view(group: ComparisonGroup, dataset: str) -> DatasetView:
    name, comparison = f"{group.slug}/on-{make_slug(dataset)}", group.primary_comparisons[dataset]
    footnotes = explain_marks(list(comparison.values()))
    score_figure = Figure(
        f"{name}-scores",
        f"Scores on {dataset}",
        "Means with their 95% intervals." + footnotes,
        plot_score_bars(group.comparisons[dataset]),
    )
    time_figure = Figure(
        f"{name}-time",
        f"Score against time on {dataset}",
        "The dashed line is the Pareto frontier. Times exclude pretraining and tuning." + footnotes,
        plot_score_against_time(comparison),
    )
    table = build_single_dataset_table(name, f"{group.title}: {dataset}", comparison)
    return DatasetView(table, [score_figure, time_figure])
