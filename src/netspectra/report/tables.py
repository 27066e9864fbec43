"""The score tables of a comparison group. Their cells hold the data from which each format derives markup."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isnan, nan

import pandas as pd

from netspectra.report.comparison_groups import Comparison, ComparisonGroup, get_metric
from netspectra.report.directions import get_direction
from netspectra.report.findings import Table
from netspectra.report.formatting import (
    capitalise_first,
    format_count,
    format_duration,
    format_metric_name,
    format_p_value,
    format_score,
    join_names,
)
from netspectra.report.leaderboard import LeaderboardLine, explain_marks, format_trials
from netspectra.report.ranks import Ranking
from netspectra.tasks.table import LOWER

RANK_STATUS_MARKS = {"tie": "≈", "untested": "?"}
TEST_DESCRIPTION = (
    "paired t-test at 5%, with Nadeau and Bengio's correction for overlap "
    "and Bonferroni's over the methods ahead"
)
TRIALS_NOTE = "Trials are hyperparameter search trials, by graph where they differ."


@dataclass(frozen=True)
class Cell:
    """A table cell with its sort key and annotations."""

    text: str
    sort_key: float = nan
    note: str = ""
    """Secondary text, rendered in a smaller font."""
    rank_status: str = ""
    """The result of `get_rank_status`, for a score."""
    line_marks: str = ""

    @property
    def needs_wrapping(self) -> bool:
        """Whether the text is long enough to need line breaks, and has a space at which to break."""
        return len(self.text) > 40 and " " in self.text

    @property
    def marks(self) -> str:
        """The mark of the rank status, followed by the footnote marks of the line."""
        return RANK_STATUS_MARKS.get(self.rank_status, "") + self.line_marks


def get_rank_status(line: LeaderboardLine) -> str:
    """Classify a line by its rank and its comparison with the best.

    Parameters
    ----------
    line
        A line with a result.

    Returns
    -------
    str
        `best` for rank 1, `unranked` without a rank, and otherwise `tie`, `worse` or `untested`.
    """
    if line.rank in (None, 1):
        return "best" if line.rank else "unranked"
    return {True: "tie", False: "worse", None: "untested"}[line.ties_best]


def sort_by_rank(comparison: Comparison) -> Comparison:
    """Return `comparison` ordered by rank, with unranked lines last."""
    return dict(sorted(comparison.items(), key=lambda item: item[1].rank or len(comparison) + 1))


def extract_cells(table: Table) -> tuple[list[str], list[list[Cell]]]:
    """Convert a table to rows of `Cell` objects.

    Parameters
    ----------
    table
        Any table. Named index levels become columns, and missing values become empty cells.

    Returns
    -------
    tuple
        The header and the rows.
    """
    frame = table.frame.reset_index() if any(table.frame.index.names) else table.frame
    return list(map(str, frame.columns)), [
        [cell if isinstance(cell, Cell) else Cell("" if pd.isna(cell) else str(cell)) for cell in row]
        for row in frame.to_numpy(object)
    ]


def build_cross_dataset_table(
    group: ComparisonGroup, name: str, comparisons: Mapping[str, Comparison], ranking: Ranking
) -> Table:
    """Tabulate the scores of a group across datasets.

    Parameters
    ----------
    group
        The group that contains `comparisons`.
    name
        The stem of the exported files.
    comparisons
        One comparison per dataset.
    ranking
        The ranking over `comparisons`, which orders the rows.

    Returns
    -------
    Table
        One row per method and one column per dataset, with mean ranks if several datasets are ranked.
    """
    first_metric = get_metric(next(iter(comparisons.values())))
    has_rank_column = len(ranking.datasets) > 1
    labels = [*ranking.labels, *(label for label in group.method_by_label if label not in ranking.labels)]
    rows = [
        [
            label,
            *[_build_mean_rank_cell(ranking, label)] * has_rank_column,
            *(
                _build_score_cell(comparison[label]) if label in comparison else ""
                for comparison in comparisons.values()
            ),
            format_trials(lines),
        ]
        for label in labels
        if (lines := [comparison[label] for comparison in comparisons.values() if label in comparison])
    ]
    dataset_columns = [
        dataset
        + f" ({format_metric_name(get_metric(comparison))})" * (get_metric(comparison) != first_metric)
        for dataset, comparison in comparisons.items()
    ]
    caption = _build_legend([line for comparison in comparisons.values() for line in comparison.values()])
    if has_rank_column:
        caption += f" Mean ranks are over {format_count(len(ranking.datasets), 'graph')}."
        if any(map(group.is_sweep_point, group.method_by_label)):
            caption += " The points of a grid around another method are not ranked."
    if ranking.excluded:
        caption += f" {describe_exclusions(ranking)}"
    if group.missing_count:
        caption += f" Incomplete: {format_count(group.missing_count, 'result')} missing."
    title = f"{group.title}: {format_metric_name(first_metric)}"
    title += ", lower is better" * (get_direction(first_metric) == LOWER)
    columns = ["Method", *["Mean rank"] * has_rank_column, *dataset_columns, "Trials"]
    return Table(name, title, caption, pd.DataFrame(rows, columns=columns))


def describe_exclusions(ranking: Ranking) -> str:
    """Return a sentence that lists `ranking.excluded`, which must not be empty."""
    return f"Excluded from the ranks for incomplete results: {join_names(ranking.excluded)}."


def build_single_dataset_table(name: str, title: str, comparison: Comparison) -> Table:
    """Tabulate the statistics and resource use of the methods on one dataset.

    Parameters
    ----------
    name
        The stem of the exported files.
    title
        The table's title.
    comparison
        The lines of one dataset and metric.

    Returns
    -------
    Table
        One row per method, ordered by rank.
    """
    metric, ranked_lines = get_metric(comparison), sort_by_rank(comparison)
    rows = [
        {
            "Method": label,
            capitalise_first(format_metric_name(metric)): _build_score_cell(line, with_interval=False),
            "SD": Cell(format_score(line.std, metric), line.std),
            "95% interval": Cell(" to ".join(_format_interval(line)), line.ci_low),
            "p against best": Cell(format_p_value(line.p_value) * (line.rank != 1), line.p_value),
            "Trials": Cell(str(line.trials), line.trials),
            "Time": Cell(format_duration(line.seconds), line.seconds),
            "CPU time": Cell(format_duration(line.cpu_seconds), line.cpu_seconds),
            "Memory": Cell(f"{line.peak_memory_mb:,.0f} MB", line.peak_memory_mb),
            "Hardware": line.hardware,
        }
        for label, line in ranked_lines.items()
    ]
    frame, best_line = pd.DataFrame(rows), next(iter(ranked_lines.values()))
    caption = f"Over {format_count(best_line.runs, best_line.varies)}. "
    if sum(bool(line.pairwise_p_values) for line in comparison.values()) > 1:
        caption += f"p is the minimum against any method with a better mean, from a {TEST_DESCRIPTION}. "
    caption += "Times are for one run, with its features and embedding but not its tuning"
    if frame.Hardware.nunique() == 1:
        caption, frame = f"{caption}, on {best_line.hardware}.", frame.drop(columns="Hardware")
    else:
        caption += ". Those from different hardware cannot be compared."
    return Table(name, title, caption + explain_marks(list(comparison.values())), frame)


def _format_interval(line: LeaderboardLine) -> list[str]:
    return [format_score(limit, line.metric) for limit in (line.ci_low, line.ci_high) if not isnan(limit)]


def _build_mean_rank_cell(ranking: Ranking, label: str) -> Cell | str:
    if label not in ranking.labels:
        return ""
    return Cell(f"{ranking.mean_ranks[label]:.2f}", ranking.mean_ranks[label])


def _build_score_cell(line: LeaderboardLine, with_interval: bool = True) -> Cell:
    limits = _format_interval(line)
    note = f"[{', '.join(limits)}]" if with_interval and limits else ""
    return Cell(format_score(line.mean, line.metric), line.mean, note, get_rank_status(line), line.marks)


def _build_legend(lines: list[LeaderboardLine]) -> str:
    """Explain the statistics of `lines`, and only those marks that occur."""
    statuses, run_counts = set(map(get_rank_status, lines)), sorted({line.runs for line in lines})
    count = f"{run_counts[0]} to {run_counts[-1]}" if len(run_counts) > 1 else run_counts[0]
    units = " or ".join(sorted({f"{line.varies}s" for line in lines}, reverse=True))
    tie_note = (
        f"≈ marks a method not ruled out as the best, though it need not be as good ({TEST_DESCRIPTION})."
    )
    sentences = {
        f"Means over {count} {units}, with 95% intervals.": run_counts != [1],
        "One run each, so there are no intervals and no tests.": run_counts == [1],
        "Over seeds, the test data is fixed.": run_counts != [1] and "seeds" in units,
        "The best is bold.": "best" in statuses,
        tie_note: "tie" in statuses,
        "? marks a gap to which no test applies.": "untested" in statuses,
        TRIALS_NOTE: len({line.trials for line in lines}) > 1,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies) + explain_marks(lines)
