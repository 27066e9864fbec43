import numpy as np
import pytest
from results import make_contents, make_group_entries
from scipy import stats

from netspectra.report.ranks import Ranking


def rank_means(means, **fields):
    (result,) = make_contents(make_group_entries(means, **fields)).group_results
    return result.ranking


def make_ranking(ranks):
    ranks = np.array(ranks, float)[:, np.argsort(np.mean(ranks, axis=0))]
    return Ranking(
        list("abcdefghij"[: ranks.shape[1]]), [f"g{index}" for index in range(len(ranks))], ranks, []
    )


def test_mean_ranks_average_ties_and_respect_metric_direction():
    means = {"a": [0.9, 0.5], "b": [0.8, 0.7], "c": [0.8, 0.6]}
    assert rank_means(means).mean_ranks == {"b": 1.75, "a": 2, "c": 2.25}
    assert rank_means(means, metric="ratio_cut").mean_ranks == {"c": 1.75, "a": 2, "b": 2.25}


def test_ranking_uses_largest_complete_block():
    without_method = rank_means({"a": [0.5, 0.5, 0.5], "b": [0.4, 0.4, 0.4], "incomplete": [0.9, None, None]})
    assert (without_method.mean_ranks, without_method.excluded) == ({"a": 1, "b": 2}, ["incomplete"])
    without_dataset = rank_means({"a": [0.5, 0.5, 0.5], "b": [0.4, 0.4, None], "c": [0.9, 0.9, None]})
    assert (without_dataset.mean_ranks, without_dataset.excluded) == ({"c": 1, "a": 2, "b": 3}, ["g2"])


@pytest.mark.parametrize("method_count, dataset_count, q", [(4, 14, 2.569), (10, 7, 3.164)])
def test_critical_difference_matches_published_table(method_count, dataset_count, q):
    actual = make_ranking([range(1, method_count + 1)] * dataset_count).critical_difference
    assert actual == pytest.approx(
        q * np.sqrt(method_count * (method_count + 1) / (6 * dataset_count)), rel=1e-3
    )


def test_friedman_p_value_matches_scipy_for_many_datasets():
    scores = np.random.default_rng(0).normal(size=(60, 4)) + np.array([0, 0, 0.2, 0.4])
    expected = stats.friedmanchisquare(*scores.T).pvalue
    assert make_ranking(stats.rankdata(scores, axis=1)).friedman_p_value == pytest.approx(expected, abs=0.02)


def test_exceeding_critical_difference_is_not_significant_without_friedman_rejection():
    four_datasets, six_datasets = make_ranking([[1, 2]] * 4), make_ranking([[1, 2]] * 6)
    assert four_datasets.critical_difference < 1 and four_datasets.friedman_p_value == pytest.approx(
        2 / 2**4, abs=0.01
    )
    assert (four_datasets.find_cliques(), six_datasets.find_cliques()) == ([["a", "b"]], [])


def test_cliques_are_maximal_within_critical_difference():
    ranking = make_ranking([[1, 2, 3, 4, 5]] * 6)
    assert 2 < ranking.critical_difference < 3
    assert ranking.find_cliques() == [list("abc"), list("bcd"), list("cde")]
