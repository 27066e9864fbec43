"""Tables that the supervised studies share."""

from collections.abc import Callable, Iterator, Sequence
from math import isnan

import pandas as pd

from netspectra.report.findings import Table
from netspectra.report.formatting import format_metric_name, format_p_value
from netspectra.report.leaderboard import LeaderboardLine, explain_marks, format_trials
from netspectra.report.results import (
    MAIN_PROTOCOLS,
    Filter,
    Gain,
    StudyResults,
    adjust_p_values,
    compute_gain,
    format_percent,
)
from netspectra.report.statistics import SIGNIFICANCE_LEVEL
from netspectra.report.tables import TRIALS_NOTE

MEAN_AND_STD_CAPTION = (
    "Means ± standard deviations over the splits, or over the seeds where a graph has one split."
)


def format_dataset_heading(line: LeaderboardLine) -> str:
    """Format the dataset of `line`, with the metric if it is not accuracy, as on a multi-label graph."""
    return line.dataset + f" ({format_metric_name(line.metric)})" * (line.metric != "accuracy")


def build_method_table(
    results: StudyResults,
    name: str,
    title: str,
    caption: str = MEAN_AND_STD_CAPTION,
    protocol: Filter = MAIN_PROTOCOLS,
    format_cell: Callable[[LeaderboardLine], str] = format_percent,
) -> Iterator[Table]:
    """Tabulate the primary metric with one row per method and one column per dataset.

    Parameters
    ----------
    results
        The study's results.
    name, title, caption
        The fields of the table. Notes on trials and marks are appended to `caption`.
    protocol
        Selects the lines.
    format_cell
        Returns the text of a line's cell.

    Yields
    ------
    Table
        One table, or none if no line has `protocol`.
    """
    if lines := results.select_lines(protocol=protocol):
        cells = {(line.method, line.dataset): format_cell(line) + line.marks for line in lines}
        datasets = results.list_values("dataset", protocol)
        sorted_lines = sorted(lines, key=lambda line: datasets.index(line.dataset))
        rows = [
            [
                method,
                *(cells.get((method, dataset), "") for dataset in datasets),
                format_trials([line for line in sorted_lines if line.method == method]),
            ]
            for method in results.list_values("method", protocol)
        ]
        headings = {line.dataset: format_dataset_heading(line) for line in lines}
        frame = pd.DataFrame(rows, columns=["method", *headings.values(), "trials"])
        yield Table(name, title, f"{caption} {TRIALS_NOTE}{explain_marks(lines)}", frame)


def format_pair_names(line: LeaderboardLine, baseline: LeaderboardLine) -> list[str]:
    """Return both method names with their marks, and the protocol of `baseline` if it is another sweep."""
    sweep = f" ({baseline.protocol})" * (baseline.protocol not in (line.protocol, *MAIN_PROTOCOLS))
    return [line.method + line.marks, baseline.method + baseline.marks + sweep]


def format_pair_trials(line: LeaderboardLine, baseline: LeaderboardLine) -> str:
    """Format the tuning trial counts of `line` and `baseline`, as in `16 against 40`."""
    return f"{line.trials} against {baseline.trials}"


def build_gains_table(
    name: str, title: str, pairs: Sequence[tuple[LeaderboardLine | None, LeaderboardLine | None]]
) -> Iterator[Table]:
    """Tabulate paired differences, with Holm's correction over the table.

    Parameters
    ----------
    name, title
        The fields of the table.
    pairs
        Each is a line and its baseline. Pairs that contain None or differ in run count are skipped.

    Yields
    ------
    Table
        One table, or none if every pair is skipped.
    """
    compared = [
        (line, baseline, gain)
        for line, baseline in pairs
        if line and baseline and (gain := compute_gain(line, baseline))
    ]
    adjusted_gains = adjust_p_values([gain for _, _, gain in compared])
    rows = [
        [
            format_dataset_heading(line),
            *format_pair_names(line, baseline),
            str(gain),
            format_p_value(gain.p_value),
            _describe_outcome(gain),
            format_pair_trials(line, baseline),
        ]
        for (line, baseline, _), gain in zip(compared, adjusted_gains, strict=True)
    ]
    if rows:
        caption = (
            "Paired differences in points, with 95% intervals (Nadeau-Bengio across overlapping splits). The "
            "p-values have Holm's correction over this table, and the intervals do not. On a graph with one "
            "split they cover the seed alone."
        ) + explain_marks([member for line, baseline, _ in compared for member in (line, baseline)])
        columns = ["dataset", "method", "against", "gain", "p", "reading", "trials"]
        yield Table(name, title, caption, pd.DataFrame(rows, columns=columns))


def _describe_outcome(gain: Gain) -> str:
    if isnan(gain.p_value):
        return "not tested"
    if gain.p_value >= SIGNIFICANCE_LEVEL:
        return "no clear difference"
    return "better" if gain.mean > 0 else "worse"
