import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from netspectra.models.logistic import fit_logistic_path

RNG = np.random.default_rng(0)
LABELS = RNG.integers(3, size=200)
FEATURES = (RNG.normal(size=(200, 5)) + np.eye(3, 5)[LABELS]).astype(np.float32)
PENALTIES = (20.0, 2.0)


@pytest.mark.parametrize("classes", [(0, 1, 2), (0, 1, 1), (3, 0, 4), (4, 4, 1)])
def test_multinomial_gradient_is_zero_along_path(classes):
    labels, class_count = np.array(classes)[LABELS], max(classes) + 1
    classifiers = list(fit_logistic_path(FEATURES, labels, class_count, PENALTIES))
    for penalty, classifier in zip(PENALTIES, classifiers, strict=True):
        errors = classifier.predict_probabilities(FEATURES) - np.eye(class_count)[labels]
        np.testing.assert_allclose(FEATURES.T @ errors + penalty * classifier.weights, 0, atol=0.2)
        np.testing.assert_allclose(errors.sum(axis=0), 0, atol=0.2)


@pytest.mark.parametrize("label_count", [1, 3])
def test_binary_labels_match_separate_scikit_learn_fits(label_count):
    indicators = LABELS[:, None] == np.arange(label_count)
    (classifier,) = fit_logistic_path(FEATURES, indicators, label_count, [20.0])
    for actual, column in zip(classifier.predict_probabilities(FEATURES).T, indicators.T, strict=True):
        expected = LogisticRegression(alpha=20).fit(FEATURES, column).predict_proba(FEATURES)[:, 1]
        assert actual == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("targets", "expected"),
    [(np.ones(200, int), [0, 1, 0]), (np.ones((200, 1)), [1]), (np.zeros((200, 1)), [0])],
)
def test_constant_targets_are_predicted(targets, expected):
    (classifier,) = fit_logistic_path(FEATURES, targets, 3, [1.0])
    np.testing.assert_allclose(classifier.predict_probabilities(FEATURES), [expected] * 200, atol=1e-3)
