"""Confidence intervals and paired tests for scores from repeated random splits of one dataset.

The splits overlap, so their scores are correlated and an uncorrected t-test has too many false positives.
Nadeau and Bengio (2003) inflate the variance of the mean over J splits from s^2 / J to s^2 (1 / J + overlap),
where `overlap` is the size of the test set divided by the size of the remaining data.
"""

import numpy as np
from scipy.special import stdtr, stdtrit

SIGNIFICANCE_LEVEL = 0.05
_ZERO_TOLERANCE = 1e-12


def compute_standard_error(values: np.ndarray, overlap: float) -> np.ndarray:
    """Compute the corrected standard error of the mean, sqrt(s^2 (1 / J + overlap)).

    Parameters
    ----------
    values
        Shape (..., J): one value per split.
    overlap
        Test set size divided by the size of the remaining data. 0 for independent runs.

    Returns
    -------
    numpy.ndarray
        The standard errors, without the last axis of `values`.
    """
    return np.sqrt(values.var(axis=-1, ddof=1) * (1 / values.shape[-1] + overlap))


def compute_confidence_interval(
    values: np.ndarray, overlap: float, bounds: tuple[float, float] = (-np.inf, np.inf)
) -> tuple[float, float]:
    """Compute the 95% t interval of the mean.

    Parameters
    ----------
    values
        Shape (splits,), with at least two splits.
    overlap
        See `compute_standard_error`.
    bounds
        The range of the true mean. Clipping the interval to it does not change the coverage.

    Returns
    -------
    tuple
        The lower and upper limit.
    """
    margin = stdtrit(len(values) - 1, 1 - SIGNIFICANCE_LEVEL / 2) * compute_standard_error(values, overlap)
    mean = values.mean()
    low, high = np.clip([mean - margin, mean + margin], min(bounds[0], mean), max(bounds[1], mean))
    return float(low), float(high)


def compute_paired_p_value(first: np.ndarray, second: np.ndarray, overlap: float) -> float:
    """Run the corrected two-sided paired t-test.

    Parameters
    ----------
    first, second
        Shape (splits,): the scores of two methods on the same splits.
    overlap
        See `compute_standard_error`.

    Returns
    -------
    float
        The p-value. NaN if the difference is a non-zero constant, as between deterministic methods on one
        test set, which is a single observation.
    """
    return float(_compute_p_values(first - second, overlap))


def apply_holm_correction(p_values: np.ndarray) -> np.ndarray:
    """Adjust a family of p-values with Holm's step-down procedure.

    Parameters
    ----------
    p_values
        Shape (tests,).

    Returns
    -------
    numpy.ndarray
        The adjusted p-values, in the same order.
    """
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)


def compare_pairs(scores: np.ndarray, overlap: float) -> np.ndarray:
    """Test each pair of methods.

    Only a method with a higher mean can show that another is not the best. The Bonferroni factor of a pair
    is therefore the number of methods with a higher mean than its lower member.

    Parameters
    ----------
    scores
        Shape (methods, splits). Higher is better.
    overlap
        See `compute_standard_error`.

    Returns
    -------
    numpy.ndarray
        Shape (methods, methods): adjusted two-sided p-values, NaN for a non-zero constant difference.
    """
    higher_counts = _find_higher_means(scores).sum(axis=1).clip(min=1)
    unadjusted = _compute_p_values(scores[:, None] - scores[None], overlap)
    return (unadjusted * np.maximum.outer(higher_counts, higher_counts)).clip(max=1)


def compare_with_best(scores: np.ndarray, overlap: float) -> np.ndarray:
    """Run multiple comparisons with the best.

    Parameters
    ----------
    scores
        Shape (methods, splits). Higher is better.
    overlap
        See `compute_standard_error`.

    Returns
    -------
    numpy.ndarray
        Shape (methods,). See `reduce_pairwise_p_values`.
    """
    return reduce_pairwise_p_values(scores, compare_pairs(scores, overlap))


def reduce_pairwise_p_values(scores: np.ndarray, pairwise_p_values: np.ndarray) -> np.ndarray:
    """Take each method's smallest p-value against the methods with a higher mean.

    Parameters
    ----------
    scores
        Shape (methods, splits). Higher is better.
    pairwise_p_values
        The result of `compare_pairs` for `scores`.

    Returns
    -------
    numpy.ndarray
        Shape (methods,): the p-value of the hypothesis that no other method is better. NaN if none is
        significantly better and the difference from the method with the best mean is a non-zero constant.
    """
    p_values = np.where(_find_higher_means(scores), np.nan_to_num(pairwise_p_values, nan=1), 1).min(axis=1)
    untestable = np.isnan(pairwise_p_values[scores.mean(axis=1).argmax()]) & (p_values >= SIGNIFICANCE_LEVEL)
    return np.where(untestable, np.nan, p_values)


def _find_higher_means(scores: np.ndarray) -> np.ndarray:
    """Return a mask whose entry (i, j) is true if method j has a higher mean than method i."""
    means = scores.mean(axis=1)
    return means[None] - means[:, None] > _ZERO_TOLERANCE


def _compute_p_values(differences: np.ndarray, overlap: float) -> np.ndarray:
    if (split_count := differences.shape[-1]) < 2:
        return np.ones(differences.shape[:-1])
    error = compute_standard_error(differences, overlap)
    t_statistics = abs(differences.mean(axis=-1)) / np.where(error > _ZERO_TOLERANCE, error, np.nan)
    p_values = 2 * stdtr(split_count - 1, -t_statistics)
    return np.where(abs(differences).max(axis=-1) <= _ZERO_TOLERANCE, 1, p_values)
