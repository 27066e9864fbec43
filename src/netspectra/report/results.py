"""Lookup and paired comparison of one study's results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isnan, nan
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import pandas as pd

from netspectra.report.directions import get_bounds, get_direction
from netspectra.report.formatting import MINUS
from netspectra.report.leaderboard import LeaderboardLine, group_by
from netspectra.report.statistics import (
    apply_holm_correction,
    compute_confidence_interval,
    compute_paired_p_value,
)

MAIN_PROTOCOLS = ("tuned", "untuned")
"""The protocols of a supervised study's main rows: with and without tuning trials."""
DEFAULT_METRICS = ("accuracy", "roc_auc", "auc", "nmi")
"""A query without a metric matches the first of these in each row. A two-class row has the first two."""


type Filter = str | tuple[str, ...] | None
"""The required value of a field, or a tuple of accepted values. None matches every value."""


class Gain(NamedTuple):
    """A mean paired difference, signed so that higher is better. The other fields are NaN for one run."""

    mean: float
    ci_low: float = nan
    ci_high: float = nan
    p_value: float = nan

    def __str__(self) -> str:
        """Format the mean and its interval in percentage points."""
        interval = "" if isnan(self.ci_low) else f" [{100 * self.ci_low:+.1f}, {100 * self.ci_high:+.1f}]"
        return f"{100 * self.mean:+.1f}{interval}".replace("-", MINUS)


def compute_gain(line: LeaderboardLine | None, baseline: LeaderboardLine | None) -> Gain | None:
    """Compute the paired difference between two methods.

    Parameters
    ----------
    line, baseline
        Results on the same dataset in the same metric.

    Returns
    -------
    Gain or None
        The gain of `line` over `baseline`, with its 95% interval and unadjusted p-value. None if either line
        is None or their run counts differ.
    """
    if not (line and baseline and line.runs == baseline.runs):
        return None
    direction = get_direction(line.metric)
    scores, baseline_scores = direction * np.array(line.scores), direction * np.array(baseline.scores)
    differences = scores - baseline_scores
    if line.runs < 2:
        return Gain(float(differences[0]))
    lower, upper = get_bounds(line.metric)
    interval = compute_confidence_interval(differences, line.overlap, (lower - upper, upper - lower))
    p_value = compute_paired_p_value(scores, baseline_scores, line.overlap)
    return Gain(float(differences.mean()), *interval, p_value)


def adjust_p_values(gains: Sequence[Gain]) -> list[Gain]:
    """Apply Holm's correction to a family of gains.

    Parameters
    ----------
    gains
        The family. A gain with a NaN p-value counts towards its size.

    Returns
    -------
    list
        The gains with adjusted p-values. NaN p-values and all intervals are unchanged.
    """
    adjusted = apply_holm_correction(np.nan_to_num([gain.p_value for gain in gains], nan=1)).tolist()
    return [
        gain if isnan(gain.p_value) else gain._replace(p_value=p_value)
        for gain, p_value in zip(gains, adjusted, strict=True)
    ]


def format_percent(line: LeaderboardLine | None) -> str:
    """Format the mean and standard deviation of `line` in percent. None gives an empty string."""
    if line is None:
        return ""
    return f"{100 * line.mean:.1f}" + f" ± {100 * line.std:.1f}" * (line.runs > 1)


def _matches_filter(value: str, expected: Filter) -> bool:
    return value in expected if isinstance(expected, tuple) else expected in (None, value)


@dataclass(frozen=True)
class StudyResults:
    """The finished lines and the figure data of one study."""

    study: str
    lines: Sequence[LeaderboardLine]
    figure_data: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """The data of the study's figures, by name. Each frame has a column `dataset`."""

    def select_lines(self, metric: Filter = None, **filters: Filter) -> list[LeaderboardLine]:
        """Filter the lines.

        Parameters
        ----------
        metric
            Defaults to each row's first metric in `DEFAULT_METRICS`.
        **filters
            By field name: `protocol`, `task`, `setting`, `dataset` or `method`.

        Returns
        -------
        list
            The lines that match every filter.
        """
        lines = [
            line
            for line in self.lines
            if _matches_filter(line.metric, metric or DEFAULT_METRICS)
            and all(_matches_filter(getattr(line, name), expected) for name, expected in filters.items())
        ]
        if metric:
            return lines
        rows = group_by(lines, attrgetter("dataset", "task", "setting", "method", "protocol"))
        return [min(row, key=lambda line: DEFAULT_METRICS.index(line.metric)) for row in rows.values()]

    def find_line(
        self, dataset: str, method: str, protocol: Filter = MAIN_PROTOCOLS, **filters: Filter
    ) -> LeaderboardLine | None:
        """Find the single line of a method on a dataset.

        Parameters
        ----------
        dataset, method, protocol, **filters
            Passed to `select_lines`.

        Returns
        -------
        LeaderboardLine or None
            None if no line matches.

        Raises
        ------
        LookupError
            If several lines match.
        """
        matches = self.select_lines(dataset=dataset, method=method, protocol=protocol, **filters)
        if len(matches) > 1:
            raise LookupError(
                f"Expected at most one line for method={method!r}, dataset={dataset!r}; got {len(matches)}. "
                "Specify task or setting."
            )
        return matches[0] if matches else None

    def list_values(self, field_name: str, protocol: Filter = MAIN_PROTOCOLS, **filters: Filter) -> list[str]:
        """List the distinct values of a field among the matching lines.

        Parameters
        ----------
        field_name
            For example `dataset` or `method`.
        protocol, **filters
            Passed to `select_lines`.

        Returns
        -------
        list
            The values, in the order of the config.
        """
        lines = self.select_lines(protocol=protocol, **filters)
        return list(dict.fromkeys(getattr(line, field_name) for line in lines))
