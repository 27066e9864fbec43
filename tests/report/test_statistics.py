import numpy as np
import pytest
from scipy import stats

from benchmarks.tie_test import OVERLAP, simulate_accuracies
from netspectra.report.statistics import (
    SIGNIFICANCE_LEVEL,
    apply_holm_correction,
    compare_with_best,
    compute_confidence_interval,
    compute_paired_p_value,
)

TRIAL_COUNT = 1000


def simulate_equal_methods(rng, method_count, split_count, shots):
    return simulate_accuracies(rng, [0.8] * method_count, split_count, shots)


@pytest.mark.parametrize(
    "method_count, split_count, shots", [(2, 10, None), (6, 10, None), (6, 5, None), (6, 10, 10)]
)
def test_overlap_correction_controls_false_positive_rate(method_count, split_count, shots):
    rng = np.random.default_rng(0)
    trials = [simulate_equal_methods(rng, method_count, split_count, shots) for _ in range(TRIAL_COUNT)]
    corrected, uncorrected = (
        np.array([compare_with_best(scores, overlap) < SIGNIFICANCE_LEVEL for scores in trials])
        for overlap in (OVERLAP, 0)
    )
    sole_winners = corrected.sum(axis=1) == method_count - 1
    assert max(corrected.mean(), sole_winners.mean()) <= SIGNIFICANCE_LEVEL + 2 * np.sqrt(
        SIGNIFICANCE_LEVEL * (1 - SIGNIFICANCE_LEVEL) / TRIAL_COUNT
    )
    assert uncorrected.mean() > 1.5 * SIGNIFICANCE_LEVEL


def test_true_difference_is_significant():
    scores = simulate_equal_methods(np.random.default_rng(1), 3, 10, None) + np.array([[0.3], [0.3], [0]])
    assert (compare_with_best(scores, OVERLAP) >= SIGNIFICANCE_LEVEL).tolist() == [True, True, False]


def test_zero_overlap_matches_paired_t_test():
    first, second = np.random.default_rng(2).normal(size=(2, 8))
    assert compute_paired_p_value(first, second, 0) == pytest.approx(stats.ttest_rel(first, second).pvalue)
    assert compute_confidence_interval(first, 0) == pytest.approx(
        tuple(stats.ttest_1samp(first, 0).confidence_interval())
    )


def test_holm_correction():
    assert apply_holm_correction(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx(
        [0.03, 0.06, 0.06, 0.02]
    )
