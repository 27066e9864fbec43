"""Grouping of leaderboard lines by study, task and protocol.

Within a group a method is identified by its label: its name, followed by its setting if it ran in several.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from netspectra.report.formatting import capitalise_first, make_slug, replace_underscores
from netspectra.report.leaderboard import LeaderboardLine, group_by

PROTOCOL_PATTERN = re.compile(r"(k=\d+ )?(.*)", re.DOTALL)
"""A partition's k is treated as part of the dataset, so protocols that differ only in k form one group."""
GRID_POINT_PATTERN = re.compile(r"([^\[]+)\[(\w+=.*)\]", re.DOTALL)

type Comparison = dict[str, LeaderboardLine]
"""The lines of one dataset and metric, by method label."""


class ComparisonGroup:
    """The results of one task of a study under one protocol.

    Parameters
    ----------
    lines
        All lines of the group, including those without a result.
    base_methods
        For each configured method that has a `base`, the name of that base.

    Attributes
    ----------
    comparisons
        By dataset, then by metric. A dataset's first metric is its primary metric.
    method_by_label
        The method name of each label that has a result.
    missing_count
        The number of expected results that are absent.
    """

    def __init__(self, lines: Sequence[LeaderboardLine], base_methods: Mapping[str, str]) -> None:
        self.study, self.task, self.protocol = _get_group_key(lines[0])
        self.missing_count = sum(line.is_missing for line in lines)
        rows = {(_get_dataset_label(line), line.method, line.setting) for line in lines}
        multi_setting_methods = {
            method
            for (_, method), settings in group_by(rows, lambda row: row[:2]).items()
            if len(settings) > 1
        }
        self.comparisons: dict[str, dict[str, Comparison]] = {}
        self.method_by_label: dict[str, str] = {}
        for line in (line for line in lines if line.metric):
            label = line.method
            if line.method in multi_setting_methods:
                label += f" ({replace_underscores(line.setting)})"
            self.comparisons.setdefault(_get_dataset_label(line), {}).setdefault(line.metric, {})[label] = (
                line
            )
            self.method_by_label[label] = line.method
        self._base_methods = base_methods

    @property
    def title(self) -> str:
        """The task and protocol, for display."""
        return ", ".join(filter(None, [capitalise_first(replace_underscores(self.task)), self.protocol]))

    @property
    def slug(self) -> str:
        """The task and protocol, for file names."""
        return make_slug(self.task, self.protocol)

    @cached_property
    def primary_comparisons(self) -> dict[str, Comparison]:
        """Each dataset's comparison in its primary metric."""
        return {dataset: next(iter(by_metric.values())) for dataset, by_metric in self.comparisons.items()}

    @property
    def metrics(self) -> list[str]:
        """The metrics of all datasets, in order of occurrence."""
        return list(dict.fromkeys(metric for by_metric in self.comparisons.values() for metric in by_metric))

    def select_comparisons(self, metric: str) -> dict[str, Comparison]:
        """Return the comparison in `metric` of each dataset that has one."""
        return {
            dataset: by_metric[metric]
            for dataset, by_metric in self.comparisons.items()
            if metric in by_metric
        }

    def find_parent(self, label: str) -> str | None:
        """Return the label from which `label` derives, or None if it is not in the group."""
        method = self.method_by_label[label]
        stem, parameters = parse_grid_point(method)
        setting_suffix = label.removeprefix(method)
        parent_names = [stem] * bool(parameters) + [self._base_methods.get(stem, "")]
        candidates = (name + suffix for name in parent_names for suffix in (setting_suffix, ""))
        return next((other for other in candidates if other in self.method_by_label and other != label), None)

    def is_variant(self, label: str, other_label: str) -> bool:
        """Return whether `label` derives from `other_label`, or is another point of the same grid."""
        stem, parameters = parse_grid_point(self.method_by_label[label])
        return self.find_parent(label) == other_label or (
            bool(parameters) and stem == parse_grid_point(self.method_by_label[other_label])[0]
        )

    def is_sweep_point(self, label: str) -> bool:
        """Return whether `label` is a grid point whose parent is in the group. Only the parent is ranked."""
        return bool(parse_grid_point(self.method_by_label[label])[1]) and self.find_parent(label) is not None


def build_comparison_groups(
    lines: Sequence[LeaderboardLine], base_methods: Mapping[str, str]
) -> list[ComparisonGroup]:
    """Group lines by study, task and protocol.

    Parameters
    ----------
    lines
        All lines of a run.
    base_methods
        For each configured method that has a `base`, the name of that base.

    Returns
    -------
    list
        The groups with at least one result, in the order of `lines`.
    """
    groups = (ComparisonGroup(members, base_methods) for members in group_by(lines, _get_group_key).values())
    return [group for group in groups if group.comparisons]


def parse_grid_point(method: str) -> tuple[str, dict[str, str]]:
    """Split a method name into its stem and its grid parameters.

    Parameters
    ----------
    method
        A method name, with or without parameters in brackets.

    Returns
    -------
    tuple
        The stem, and the unparsed value of each parameter.

    Examples
    --------
    >>> parse_grid_point("node2vec[p=0.5,sizes=[1, 2]]")
    ('node2vec', {'p': '0.5', 'sizes': '[1, 2]'})
    """
    if not (match := GRID_POINT_PATTERN.fullmatch(method)):
        return method, {}
    return match[1], dict(pair.split("=", 1) for pair in re.split(r",(?=\w+=)", match[2]))


def get_metric(comparison: Comparison) -> str:
    """Return the metric that the lines of `comparison` share."""
    return next(iter(comparison.values())).metric


def _get_group_key(line: LeaderboardLine) -> tuple[str, str, str]:
    return line.study, line.task, _split_protocol(line)[1]


def _get_dataset_label(line: LeaderboardLine) -> str:
    return f"{line.dataset} {_split_protocol(line)[0]}".strip()


def _split_protocol(line: LeaderboardLine) -> tuple[str, str]:
    """Split the protocol into its `k=` prefix, which may be empty, and the remainder."""
    return PROTOCOL_PATTERN.findall(line.protocol)[0]
