"""The best method of each comparison group, with its lead, significance and run time."""

from collections import Counter
from dataclasses import dataclass
from math import isnan, nan
from statistics import median

from netspectra.report.comparison_groups import ComparisonGroup, get_metric, parse_grid_point
from netspectra.report.directions import get_direction
from netspectra.report.leaderboard import LeaderboardLine, format_marks, group_by
from netspectra.report.ranks import Ranking, compute_ranking
from netspectra.report.statistics import SIGNIFICANCE_LEVEL
from netspectra.tasks.table import HIGHER


@dataclass(frozen=True)
class PairedComparison:
    """A group's winner against another method on one dataset."""

    dataset: str
    winner: LeaderboardLine
    other: LeaderboardLine

    @property
    def lead(self) -> float:
        """The winner's advantage, in percentage points or in percent of the larger mean. May be negative."""
        difference = 100 * (self.winner.signed_mean - self.other.signed_mean)
        if self.is_lead_in_points or not difference:
            return difference
        return difference / max(abs(self.winner.mean), abs(self.other.mean))

    @property
    def is_lead_in_points(self) -> bool:
        """Whether `lead` is in percentage points, as it is for every metric in which higher is better."""
        return get_direction(self.winner.metric) == HIGHER

    @property
    def p_value(self) -> float:
        """The adjusted p-value of the pair. NaN for a single run or a constant difference."""
        return self.winner.pairwise_p_values.get(self.other, nan)

    @property
    def outcome(self) -> str:
        """`better` or `worse` if significant, `inconclusive` if not, and `untested` without a p-value."""
        if isnan(self.p_value):
            return "untested"
        return (
            "inconclusive" if self.p_value >= SIGNIFICANCE_LEVEL else "better" if self.lead > 0 else "worse"
        )


@dataclass(frozen=True)
class TimingComparison:
    """Median run times of the winner and the runner-up, over the datasets with one pair of hardware types."""

    seconds: tuple[float, float]
    hardware: tuple[str, str]
    dataset_count: int

    @property
    def is_same_hardware(self) -> bool:
        """Whether both methods ran on the same hardware type."""
        return self.hardware[0] == self.hardware[1]


@dataclass(frozen=True)
class GroupResult:
    """A comparison group with its ranking in the primary metrics. Methods are identified by label."""

    group: ComparisonGroup
    ranking: Ranking

    @property
    def winner(self) -> str:
        """The method with the best mean rank."""
        return self.ranking.labels[0]

    @property
    def tied_with_winner(self) -> list[str]:
        """The other methods with the winner's mean rank."""
        mean_ranks = self.ranking.mean_ranks
        return [label for label in self.ranking.labels[1:] if mean_ranks[label] == mean_ranks[self.winner]]

    @property
    def non_variants(self) -> list[str]:
        """The other methods that are not variants of the winner, best first."""
        return [label for label in self.ranking.labels[1:] if not self.group.is_variant(label, self.winner)]

    @property
    def runner_up(self) -> str | None:
        """The next method in rank. A variant of the winner qualifies only if there is no other method."""
        return next(iter(self.non_variants or self.ranking.labels[1:]), None)

    @property
    def second_ranked_variant(self) -> str | None:
        """The winner's best variant, if it ranks above the runner-up."""
        return self.ranking.labels[1] if self.runner_up and self.ranking.labels[1] != self.runner_up else None

    @property
    def is_selected_on_test_scores(self) -> bool:
        """Whether the winner is a grid point, so that the ranking itself selected its parameters."""
        return bool(self.runner_up and parse_grid_point(self.group.method_by_label[self.winner])[1])

    @property
    def datasets_seen_in_pretraining(self) -> list[str]:
        """The ranked datasets that are in the winner's pretraining corpus."""
        return [line.dataset for line in self.get_lines(self.winner) if line.seen_in_pretraining]

    @property
    def metrics(self) -> list[str]:
        """The primary metrics of the ranked datasets, most common first."""
        counts = Counter(line.metric for line in self.get_lines(self.winner))
        return [metric for metric, _ in counts.most_common()]

    @property
    def is_lead_in_points(self) -> bool:
        """Whether leads are in percentage points, and not in percent of the larger mean."""
        return self.compare_winner()[0].is_lead_in_points

    @property
    def outcome_counts(self) -> Counter[str]:
        """The number of datasets with each outcome against the runner-up."""
        return Counter(pair.outcome for pair in self.compare_winner())

    @property
    def is_significant_over_seeds_only(self) -> bool:
        """Whether any significant outcome comes from runs that share one test set."""
        return any(
            pair.winner.varies == "seed" and pair.outcome in ("better", "worse")
            for pair in self.compare_winner()
        )

    @property
    def timing(self) -> TimingComparison:
        """The run times over the largest set of datasets with the same pair of hardware types."""
        by_hardware = group_by(
            self.compare_winner(), lambda pair: (pair.winner.hardware, pair.other.hardware)
        )
        hardware, pairs = max(by_hardware.items(), key=lambda item: len(item[1]))
        seconds = median(pair.winner.seconds for pair in pairs), median(pair.other.seconds for pair in pairs)
        return TimingComparison(seconds, hardware, len(pairs))

    @property
    def reported_lines(self) -> list[LeaderboardLine]:
        """The lines of the methods that the winners table and the task summary name."""
        labels = [self.winner, self.runner_up, self.second_ranked_variant, *self.tied_with_winner]
        return [line for label in filter(None, labels) for line in self.get_lines(label)]

    def get_lines(self, label: str) -> list[LeaderboardLine]:
        """Return the line of `label` in the primary metric of each ranked dataset."""
        return [self.group.primary_comparisons[dataset][label] for dataset in self.ranking.datasets]

    def format_label(self, label: str) -> str:
        """Return `label` followed by the footnote marks of its lines."""
        return label + format_marks(self.get_lines(label))

    def compare_winner(self, other_label: str | None = None) -> list[PairedComparison]:
        """Pair the winner with another method.

        Parameters
        ----------
        other_label
            Defaults to the runner-up, or to the winner itself if it is the only method.

        Returns
        -------
        list
            One comparison per ranked dataset.
        """
        winner_lines = self.get_lines(self.winner)
        other_lines = self.get_lines(other_label or self.runner_up or self.winner)
        return list(map(PairedComparison, self.ranking.datasets, winner_lines, other_lines, strict=True))

    def compute_lead(self, other_label: str | None = None, metric: str | None = None) -> float:
        """Compute the winner's median lead over another method.

        Parameters
        ----------
        other_label
            As in `compare_winner`.
        metric
            Selects the datasets with this primary metric. Defaults to the most common one.

        Returns
        -------
        float
            The median of `PairedComparison.lead` over those datasets.
        """
        metric = metric or self.metrics[0]
        return median(pair.lead for pair in self.compare_winner(other_label) if pair.winner.metric == metric)

    def find_better_sweep_points(self) -> list[str]:
        """Return the unranked grid points over which the winner's median lead is negative, best first."""
        comparisons = [self.group.primary_comparisons[dataset] for dataset in self.ranking.datasets]
        complete_labels = [
            label
            for label in filter(self.group.is_sweep_point, self.group.method_by_label)
            if all(label in comparison and comparison[label].rank for comparison in comparisons)
        ]
        return sorted(
            (label for label in complete_labels if self.compute_lead(label) < 0), key=self.compute_lead
        )


def compute_group_results(groups: list[ComparisonGroup]) -> list[GroupResult]:
    """Rank the methods of each group in its primary metrics.

    Parameters
    ----------
    groups
        The comparison groups of a run.

    Returns
    -------
    list
        One result per group with at least one ranked method.
    """
    results = []
    for group in groups:
        # A metric such as nmi/louvain has a different reference, so it is ranked only if there is no other.
        unsuffixed = {
            dataset: comparison
            for dataset, comparison in group.primary_comparisons.items()
            if "/" not in get_metric(comparison)
        }
        results.append(GroupResult(group, compute_ranking(group, unsuffixed or group.primary_comparisons)))
    return [result for result in results if result.ranking.labels]
