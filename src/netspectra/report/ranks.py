"""Mean ranks across datasets, with the Friedman and Nemenyi tests (Demšar, 2006)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import mode

import numpy as np

from netspectra.report.comparison_groups import Comparison, ComparisonGroup, get_metric
from netspectra.report.statistics import SIGNIFICANCE_LEVEL

PERMUTATION_COUNT = 9999


@dataclass(frozen=True, eq=False)
class Ranking:
    """The ranks of a set of methods on a set of datasets, without missing values."""

    labels: list[str]
    """Method labels, best first."""
    datasets: list[str]
    ranks: np.ndarray
    """Shape (datasets, labels), starting at 1. Equal means get their average rank."""
    excluded: list[str]
    """The method labels and datasets that were excluded for incomplete results."""

    @cached_property
    def mean_ranks(self) -> dict[str, float]:
        """The mean rank of each label."""
        return dict(zip(self.labels, self.ranks.mean(axis=0).tolist(), strict=True))

    @property
    def is_testable(self) -> bool:
        """Whether there are at least two methods and two datasets."""
        return min(self.ranks.shape) > 1

    @cached_property
    def friedman_p_value(self) -> float:
        """The permutation p-value. The chi-squared approximation is anti-conservative for few datasets."""
        rng = np.random.default_rng(0)
        rank_sums = sum(rng.permuted(np.tile(ranks, (PERMUTATION_COUNT, 1)), axis=1) for ranks in self.ranks)
        is_as_extreme = np.square(rank_sums).sum(axis=1) >= np.square(self.ranks.sum(axis=0)).sum()
        return float((1 + is_as_extreme.sum()) / (1 + PERMUTATION_COUNT))

    @property
    def critical_difference(self) -> float:
        """Nemenyi's critical difference, q sqrt(k (k + 1) / 12 N), for k methods and N datasets."""
        dataset_count, method_count = self.ranks.shape
        quantile = _compute_studentized_range_quantile(method_count)
        return float(quantile * np.sqrt(method_count * (method_count + 1) / (12 * dataset_count)))

    def differ_significantly(self, first_label: str, second_label: str) -> bool:
        """Return whether the Friedman test rejects and the two mean ranks exceed the critical difference."""
        difference = abs(self.mean_ranks[first_label] - self.mean_ranks[second_label])
        return (
            self.is_testable
            and self.friedman_p_value < SIGNIFICANCE_LEVEL
            and difference > self.critical_difference
        )

    def find_cliques(self) -> list[list[str]]:
        """Return the maximal sequences of two or more labels without a significant difference."""
        cliques = [
            [other for other in self.labels[start:] if not self.differ_significantly(label, other)]
            for start, label in enumerate(self.labels)
        ]
        longest_by_last_label = {clique[-1]: clique for clique in reversed(cliques)}
        return [clique for clique in reversed(longest_by_last_label.values()) if len(clique) > 1]


def compute_ranking(group: ComparisonGroup, comparisons: Mapping[str, Comparison]) -> Ranking:
    """Rank methods over the largest block of methods and datasets that has no missing result.

    Parameters
    ----------
    group
        The group that contains `comparisons`. Its sweep points are not ranked.
    comparisons
        One comparison per dataset.

    Returns
    -------
    Ranking
        The ranks within the block, and the methods and datasets outside it.
    """
    labels_by_dataset = {
        dataset: frozenset(
            label for label, line in comparison.items() if line.rank and not group.is_sweep_point(label)
        )
        for dataset, comparison in comparisons.items()
    }
    label_sets = [label_set for label_set in labels_by_dataset.values() if label_set] or [frozenset()]
    candidates = [
        *label_sets,
        *(first & second for first in label_sets for second in label_sets),
        frozenset.intersection(*label_sets),
    ]

    def find_complete_datasets(label_set: frozenset[str]) -> list[str]:
        return [
            dataset for dataset, present in labels_by_dataset.items() if label_set and label_set <= present
        ]

    def measure_block(label_set: frozenset[str]) -> tuple[bool, int, int]:
        return len(label_set) > 1, len(label_set) * len(find_complete_datasets(label_set)), len(label_set)

    selected = max(candidates, key=measure_block)
    labels = [label for label in group.method_by_label if label in selected]
    datasets = find_complete_datasets(selected)
    means = np.array([[comparisons[dataset][label].signed_mean for label in labels] for dataset in datasets])
    means = means.reshape(len(datasets), len(labels))
    own_means, other_means = means[:, :, None], means[:, None, :]
    ranks = (other_means > own_means).sum(axis=2) + ((other_means == own_means).sum(axis=2) + 1) / 2
    # Ties in mean rank are broken by the most common metric only, since different metrics cannot be summed.
    metrics = [get_metric(comparisons[dataset]) for dataset in datasets]
    has_common_metric = np.array([metric == mode(metrics) for metric in metrics], bool)
    order = np.lexsort([-means[has_common_metric].sum(axis=0), ranks.sum(axis=0)])
    excluded = [
        label
        for label in group.method_by_label
        if label not in selected and any(label in label_set for label_set in label_sets)
    ]
    excluded += [dataset for dataset in comparisons if dataset not in datasets]
    return Ranking([labels[index] for index in order], datasets, ranks[:, order], excluded)


@cache
def _compute_studentized_range_quantile(method_count: int) -> float:
    from scipy.stats import studentized_range  # slow to import, and a run on one dataset does not need it

    return float(studentized_range.ppf(1 - SIGNIFICANCE_LEVEL, method_count, np.inf))
