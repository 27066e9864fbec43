import numpy as np
import pytest
from sklearn import metrics

from netspectra.tasks.links.scoring import compute_ranking_scores
from netspectra.tasks.nodes.ogb_scoring import compute_ogb_scores
from netspectra.tasks.nodes.scoring import (
    compute_calibration_error,
    compute_multi_label_scores,
    compute_single_label_scores,
)

rng = np.random.default_rng(0)


def test_auc_and_average_precision_match_scikit_learn_with_ties():
    positives, negatives = rng.integers(2, 9, 300), rng.integers(0, 7, 400)
    labels, scores = np.repeat([1, 0], [300, 400]), np.concatenate([positives, negatives])
    actual = compute_ranking_scores(positives, negatives)
    assert actual["auc"] == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert actual["ap"] == pytest.approx(metrics.average_precision_score(labels, scores))


def test_constant_scores_get_mean_rank():
    actual = compute_ranking_scores(np.zeros(200), np.zeros(200))
    assert actual == pytest.approx({"auc": 0.5, "ap": 0.5, "hits@50": 0, "hits@100": 0, "mrr": 1 / 101})


def test_hits_and_mrr_use_one_based_ranks():
    actual = compute_ranking_scores(np.array([100.5, 50.5, 49.5]), np.arange(100.0))
    assert actual["hits@50"] == pytest.approx(2 / 3) and "hits@100" not in actual
    assert actual["mrr"] == pytest.approx((1 + 1 / 50 + 1 / 51) / 3)


def test_single_label_metrics_match_scikit_learn_and_ogb():
    probabilities, labels = rng.dirichlet(np.ones(8), 500), rng.integers(7, size=500)
    actual, predicted = compute_single_label_scores(probabilities, labels), probabilities.argmax(axis=1)
    assert actual["accuracy"] == pytest.approx(
        compute_ogb_scores("ogbn-arxiv", probabilities, labels)["accuracy"]
    )
    assert actual["top5"] == metrics.top_k_accuracy_score(labels, probabilities, k=5, labels=range(8))
    for average in "macro", "weighted":
        assert actual[f"{average}_f1"] == pytest.approx(metrics.f1_score(labels, predicted, average=average))


def test_two_class_auc_follows_accuracy_and_matches_scikit_learn():
    labels = np.arange(500) % 5 // 4
    positive = (labels + np.random.default_rng(0).integers(4, size=500)) / 4
    probabilities = np.column_stack([1 - positive, positive])
    actual = compute_single_label_scores(probabilities, labels)
    assert next(iter(actual)) == "accuracy"
    assert actual["roc_auc"] == pytest.approx(metrics.roc_auc_score(labels, positive))
    shifted = probabilities + np.arange(500)[:, None]
    assert compute_single_label_scores(shifted, labels)["roc_auc"] == actual["roc_auc"]


def test_two_class_auc_of_oracle_and_random_scores():
    labels, random_scores = np.arange(2000) % 2, np.random.default_rng(0).random((2000, 2))
    assert compute_single_label_scores(np.eye(2)[labels], labels)["roc_auc"] == 1
    assert compute_single_label_scores(random_scores, labels)["roc_auc"] == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("class_count, labels", [(2, [1, 1]), (3, [0, 1])])
def test_auc_is_omitted_unless_there_are_two_classes_and_both_are_tested(class_count, labels):
    assert "roc_auc" not in compute_single_label_scores(np.eye(2, class_count), np.array(labels))


def test_top5_averages_over_ties():
    labels = np.arange(8)
    assert compute_single_label_scores(np.full((8, 8), 1 / 8), labels)["top5"] == pytest.approx(5 / 8)
    assert compute_single_label_scores(np.eye(8)[labels - 1], labels)["top5"] == pytest.approx(4 / 7)


def test_multi_label_auc_matches_ogb_with_absent_label():
    scores, labels = rng.random((200, 112)), rng.random((200, 112)) < 0.2
    labels[:, 3] = False
    expected = compute_ogb_scores("ogbn-proteins", scores, labels)["roc_auc"]
    assert compute_multi_label_scores(scores, labels)["roc_auc"] == pytest.approx(expected)


def test_micro_f1_uses_true_label_count():
    scores, labels = np.array([[0.3, 0.2, 0.1], [0.9, 0.1, 0.8]]), np.array([[1, 0, 1], [1, 0, 0]], bool)
    assert compute_multi_label_scores(scores, labels)["micro_f1"] == pytest.approx(2 / 3)


def test_calibration_error_averages_over_bins():
    confidence, is_correct = np.repeat([0.9, 0.5], 4), np.array([1, 1, 0, 0, 1, 1, 1, 0])
    assert compute_calibration_error(confidence, is_correct) == pytest.approx((0.4 + 0.25) / 2)
