"""Simulate the leaderboard's tie test and two alternatives: python -m benchmarks.tie_test"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from netspectra.report.statistics import (
    SIGNIFICANCE_LEVEL,
    apply_holm_correction,
    compare_with_best,
    compute_paired_p_value,
)

REPETITION_COUNT, NODE_COUNT, TEST_NODE_COUNT, OVERLAP = 1000, 300, 60, 0.25


def simulate_accuracies(
    rng: np.random.Generator,
    signals: list[float],
    split_count: int,
    shots: int | None = None,
    ablation_count: int = 0,
) -> np.ndarray:
    """Simulate nearest-mean classifiers on random splits; return shape (len(signals), split_count).

    The noise of the last `ablation_count` methods has correlation 0.99 with the first method's.
    """
    labels, noise = np.arange(NODE_COUNT) % 2, rng.normal(size=(NODE_COUNT, len(signals), 2))
    if ablation_count:
        noise[:, -ablation_count:] = 0.99 * noise[:, :1] + np.sqrt(1 - 0.99**2) * noise[:, -ablation_count:]
    features = noise + labels[:, None, None] * np.array(signals)[:, None]
    scores = np.empty((len(signals), split_count))
    for split in range(split_count):
        order = rng.permutation(NODE_COUNT)
        test, train = order[:TEST_NODE_COUNT], order[2 * TEST_NODE_COUNT :]
        means = np.stack([features[train[labels[train] == label][:shots]].mean(axis=0) for label in (0, 1)])
        predicted = np.square(features[test][None] - means[:, None]).sum(axis=-1).argmin(axis=0)
        scores[:, split] = (predicted == labels[test, None]).mean(axis=0)
    return scores


def reject_against_best(scores: np.ndarray) -> np.ndarray:
    """Return the mask of methods that the leaderboard's test finds worse than the best."""
    return compare_with_best(scores, OVERLAP) < SIGNIFICANCE_LEVEL


def reject_by_holm(scores: np.ndarray) -> np.ndarray:
    """Return the mask of methods that differ from the best mean, after Holm's correction over all pairs."""
    first, second = np.triu_indices(len(scores), 1)
    p_values = [
        compute_paired_p_value(scores[i], scores[j], OVERLAP) for i, j in zip(first, second, strict=True)
    ]
    adjusted = np.ones((len(scores), len(scores)))
    adjusted[first, second] = adjusted[second, first] = apply_holm_correction(np.nan_to_num(p_values, nan=1))
    return adjusted[scores.mean(axis=1).argmax()] < SIGNIFICANCE_LEVEL


def reject_by_hsu(scores: np.ndarray) -> np.ndarray:
    """Return the mask of methods rejected by Hsu's MCB, with a pooled variance corrected for overlap."""
    (method_count, split_count), means = scores.shape, scores.mean(axis=1)
    residuals = scores - means[:, None] - scores.mean(axis=0) + scores.mean()
    degrees_of_freedom = (method_count - 1) * (split_count - 1)
    standard_error = np.sqrt(
        2 * np.square(residuals).sum() / degrees_of_freedom * (1 / split_count + OVERLAP)
    )
    return means.max() - means > estimate_dunnett_quantile(method_count, degrees_of_freedom) * standard_error


@cache
def estimate_dunnett_quantile(
    method_count: int, degrees_of_freedom: int, sample_count: int = 200_000
) -> float:
    """Estimate the one-sided Dunnett critical value by Monte Carlo sampling."""
    rng = np.random.default_rng(0)
    means = rng.normal(size=(method_count, sample_count))
    scale = np.sqrt(2 * rng.chisquare(degrees_of_freedom, sample_count) / degrees_of_freedom)
    return float(np.quantile((means[1:].max(axis=0) - means[0]) / scale, 1 - SIGNIFICANCE_LEVEL))


def main() -> None:
    procedures = reject_against_best, reject_by_holm, reject_by_hsu
    rng = np.random.default_rng(0)

    def simulate_rejections(*arguments: Any) -> tuple[np.ndarray, list[np.ndarray]]:
        runs = [simulate_accuracies(rng, *arguments) for _ in range(REPETITION_COUNT)]
        return np.mean(runs, axis=(0, 2)), [np.array(list(map(procedure, runs))) for procedure in procedures]

    def format_rates(rates: Iterable[float]) -> str:
        return " / ".join(f"{100 * rate:.1f}" for rate in rates)

    print("Percent: this test / Holm over all pairs / Hsu, pooled\n")
    print("| Methods | Splits | Labels | A given method | A sole winner | Any method |")
    for method_count, split_count, shots, ablation_count in (
        (2, 5, None, 0),
        (6, 5, None, 0),
        (6, 10, None, 0),
        (6, 10, 10, 0),
        (15, 5, None, 0),
        (15, 5, None, 9),
    ):
        _, rejected = simulate_rejections([0.8] * method_count, split_count, shots, ablation_count)
        max_method_rates = format_rates(rejections.mean(axis=0).max() for rejections in rejected)
        single_winner_rates = format_rates(
            (rejections.sum(axis=1) == method_count - 1).mean() for rejections in rejected
        )
        familywise_rates = format_rates(rejections.any(axis=1).mean() for rejections in rejected)
        name = f"{method_count}" + f", {ablation_count} of them ablations" * bool(ablation_count)
        labels = f"{shots} a class" if shots else "60%"
        print(f"| {name} | {split_count} | {labels} |", end=" ")
        print(f"{max_method_rates} | {single_winner_rates} | {familywise_rates} |")
    print("\n| Methods | Splits | Gap in points | The runner-up | The last |")
    for method_count, split_count, signal in (
        (6, 5, 0.9),
        (15, 5, 1.2),
        (15, 5, 0.9),
        (15, 5, 0.6),
        (15, 10, 0.9),
    ):
        # Method 1 has the same gap in both runs. The rest are far worse, then tied with the best.
        means, second = simulate_rejections([1.8, signal, *[0.1] * (method_count - 2)], split_count)
        _, last = simulate_rejections([1.8, signal, *[1.8] * (method_count - 2)], split_count)
        rates = (
            format_rates(rejections[:, 1].mean() for rejections in rejected) for rejected in (second, last)
        )
        print(f"| {method_count} | {split_count} | {100 * (means[0] - means[1]):.0f} | {' | '.join(rates)} |")


if __name__ == "__main__":
    main()
