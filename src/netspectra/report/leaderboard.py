"""Aggregation of result records into leaderboard lines, one per row and metric."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import isfinite, isnan, nan
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from netspectra.report.directions import get_bounds, get_direction
from netspectra.report.record import Record, Row
from netspectra.report.statistics import (
    SIGNIFICANCE_LEVEL,
    compare_pairs,
    compute_confidence_interval,
    reduce_pairwise_p_values,
)

COLUMNS = [
    *("study", "dataset", "task", "setting", "method", "metric", "mean", "std", "ci_low", "ci_high", "runs"),
    *("seconds", "status", "protocol", "rank", "ties_best", "p_value", "varies", "cpu_seconds"),
    *("peak_memory_mb", "hardware", "params", "ignores", "seen_in_pretraining", "reason", "log"),
    *("trials", "ignored_attributes", "caveat"),
]
COMPARISON_COLUMNS = ["study", "dataset", "task", "protocol", "metric"]
"""Two lines are compared only if they are equal in all of these columns."""
SEEN_IN_PRETRAINING_MARK, IGNORED_ATTRIBUTES_MARK = "†", "°"


@dataclass(frozen=True)
class LeaderboardEntry:
    """A planned row with its status, and its records if it has finished."""

    row: Row
    status: str
    """`ok`, `failed`, `skipped` or `pending`."""
    records: Sequence[Record] = ()
    reason: str = ""
    """Why the row has no records."""
    log: str = ""
    """The path of the log of the job that failed or is running."""
    attributes_given: bool = False
    """Whether the method's view contained node attributes."""
    caveat: str = ""
    """A sentence for the caption of every table that contains this row."""


@dataclass(eq=False)
class LeaderboardLine:
    """One line of leaderboard.csv: the statistics of one row in one metric.

    A row without a result has a single line with an empty `metric`. The manual defines the columns.
    """

    study: str
    dataset: str
    task: str
    setting: str
    method: str
    params: str
    protocol: str
    ignores: str
    seen_in_pretraining: bool
    status: str
    reason: str
    log: str
    trials: int = 0
    ignored_attributes: bool = False
    caveat: str = ""
    metric: str = ""
    mean: float = nan
    std: float = nan
    ci_low: float = nan
    ci_high: float = nan
    runs: int = 0
    varies: str = ""
    seconds: float = nan
    cpu_seconds: float = nan
    peak_memory_mb: float = nan
    hardware: str = ""
    rank: int | None = None
    p_value: float = nan
    scores: tuple[float, ...] = ()
    """One score per split or seed, according to `varies`."""
    overlap: float = 0
    pairwise_p_values: dict[LeaderboardLine, float] = field(default_factory=dict, repr=False)
    """The adjusted p-value against each line with which this one is ranked."""

    @property
    def marks(self) -> str:
        """The footnote marks that apply to this line."""
        return format_marks([self])

    @property
    def ties_best(self) -> bool | None:
        """Whether no other method is significantly better. None if no test applies."""
        return None if isnan(self.p_value) else self.p_value >= SIGNIFICANCE_LEVEL

    @property
    def signed_mean(self) -> float:
        """The mean, signed so that higher is better, and rounded to remove floating-point summation error."""
        return get_direction(self.metric) * float(f"{self.mean:.10g}")

    @property
    def is_missing(self) -> bool:
        """Whether an expected result is absent. False for a row that was skipped as inapplicable."""
        return self.status in ("failed", "pending") or bool(self.log)


def group_by[Item, Key](items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """Group items by a key.

    Parameters
    ----------
    items
        The items, in any order.
    key
        Returns the hashable key of an item.

    Returns
    -------
    dict
        The items of each key. Keys and items are in order of occurrence.
    """
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def format_marks(lines: Sequence[LeaderboardLine]) -> str:
    """Concatenate the footnote marks that apply to any of `lines`."""
    seen_in_pretraining = any(line.seen_in_pretraining for line in lines)
    ignored_attributes = any(line.ignored_attributes for line in lines)
    return SEEN_IN_PRETRAINING_MARK * seen_in_pretraining + IGNORED_ATTRIBUTES_MARK * ignored_attributes


def format_trials(lines: Sequence[LeaderboardLine]) -> str:
    """Format the tuning trial counts of `lines`: one number if all are equal, otherwise as in `40 / 8`."""
    counts = [str(line.trials) for line in lines]
    return counts[0] if len(set(counts)) == 1 else " / ".join(counts)


def explain_marks(lines: Sequence[LeaderboardLine]) -> str:
    """Build the footnotes of a caption.

    Parameters
    ----------
    lines
        The lines that the table, figure or summary shows.

    Returns
    -------
    str
        One sentence per mark and per distinct caveat, each with a leading space.
    """
    descriptions = {
        SEEN_IN_PRETRAINING_MARK: "a result on a graph seen in pretraining",
        IGNORED_ATTRIBUTES_MARK: "a method that ignored the node attributes it was given",
    }
    sentences = [f"{mark} marks {descriptions[mark]}." for mark in format_marks(lines)]
    sentences += dict.fromkeys(line.caveat for line in lines if line.caveat)
    return "".join(f" {sentence}" for sentence in sentences)


def build_lines(entries: Sequence[LeaderboardEntry]) -> list[LeaderboardLine]:
    """Aggregate the records of each entry, then rank and test the comparable lines.

    Parameters
    ----------
    entries
        The rows of a run, finished or not.

    Returns
    -------
    list
        One line per entry and metric, in the order of `entries`.
    """
    lines = [line for entry in entries for line in _build_entry_lines(entry)]
    rankable = (line for line in lines if isfinite(line.mean) and get_direction(line.metric))
    comparisons = group_by(rankable, lambda line: tuple(getattr(line, name) for name in COMPARISON_COLUMNS))
    for comparison in comparisons.values():
        run_count = max(line.runs for line in comparison)
        _rank_and_test([line for line in comparison if line.runs == run_count])  # pairing requires every run
    return lines


def build_leaderboard_frame(lines: Sequence[LeaderboardLine]) -> pd.DataFrame:
    """Tabulate leaderboard lines.

    Parameters
    ----------
    lines
        The result of `build_lines`.

    Returns
    -------
    pandas.DataFrame
        One row per line, with the columns of leaderboard.csv.
    """
    frame = pd.DataFrame([[getattr(line, column) for column in COLUMNS] for line in lines], columns=COLUMNS)
    return frame.astype({"runs": "Int64", "rank": "Int64", "ties_best": "boolean"})


def _rank_and_test(lines: list[LeaderboardLine]) -> None:
    """Set `rank`, `p_value` and `pairwise_p_values` of comparable lines with equal run counts."""
    signed_means = np.array([line.signed_mean for line in lines])
    for line, signed_mean in zip(lines, signed_means, strict=True):
        line.rank = 1 + int((signed_means > signed_mean).sum())
    if lines[0].runs > 1:
        scores = get_direction(lines[0].metric) * np.array([line.scores for line in lines])
        pairwise = compare_pairs(scores, max(line.overlap for line in lines))
        p_values = reduce_pairwise_p_values(scores, pairwise)
        for line, row, p_value in zip(lines, pairwise.tolist(), p_values.tolist(), strict=True):
            line.pairwise_p_values, line.p_value = dict(zip(lines, row, strict=True)), p_value


def _build_entry_lines(entry: LeaderboardEntry) -> Iterator[LeaderboardLine]:
    common_fields: dict[str, Any] = vars(entry.row) | {
        "params": json.dumps(entry.row.params),
        "status": entry.status,
        "reason": entry.reason,
        "log": entry.log,
        # Scoring matches the corpus by content, so a record can have the flag when the planned row does not.
        "seen_in_pretraining": any(row.seen_in_pretraining for row in (entry.row, *entry.records)),
        "trials": entry.row.params.get("tuning_trials", 0),
        "ignored_attributes": entry.attributes_given and "attributes" in entry.row.ignores.split(),
        "caveat": entry.caveat,
    }
    if not entry.records:
        yield LeaderboardLine(**common_fields)
    for metric, records in group_by(entry.records, lambda record: record.metric).items():
        line = LeaderboardLine(**common_fields, metric=metric)
        _set_statistics(line, records)
        yield line


def _set_statistics(line: LeaderboardLine, records: list[Record]) -> None:
    # Seeds that share a test set are not independent samples of the test data, so they are averaged first.
    line.varies = "split" if len({record.split for record in records}) > 1 else "seed"
    samples = group_by(records, lambda record: getattr(record, line.varies))
    line.scores = tuple(fmean(record.value for record in samples[index]) for index in sorted(samples))
    line.overlap = max(record.overlap for record in records) if line.varies == "split" else 0
    line.mean, line.runs = fmean(line.scores), len(line.scores)
    if line.runs > 1:
        scores = np.array(line.scores)
        line.std = float(scores.std(ddof=1))
        line.ci_low, line.ci_high = compute_confidence_interval(scores, line.overlap, get_bounds(line.metric))
    line.hardware = Counter(record.hardware for record in records).most_common(1)[0][0]
    same_hardware = [record for record in records if record.hardware == line.hardware]
    line.seconds = fmean(record.seconds + record.upstream_seconds for record in same_hardware)
    line.cpu_seconds = fmean(record.cpu_seconds for record in same_hardware)
    line.peak_memory_mb = max(record.peak_memory_mb for record in records)
