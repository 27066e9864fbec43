import numpy as np
import pytest
from scipy.special import expit

from netspectra.netfm.conditional_logit import fit_conditional_logit, softmax
from netspectra.netfm.links.correction import RIDGE_PENALTY, fit_correction


@pytest.mark.parametrize(("non_negative", "expected"), [(True, [2, 0, 0]), (False, [2, 0, -0.3])])
def test_fit_recovers_generating_weights(non_negative, expected):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(3, 4000, 4)).astype(np.float32)
    probabilities = softmax(2 * scores[0] - 0.3 * scores[2])
    labels = (probabilities.cumsum(axis=1)[:, :-1] < rng.random((4000, 1))).sum(axis=1)
    fit = fit_conditional_logit(scores, labels, np.full(3, 0.2, np.float32), 3.0, 0.02, non_negative)
    np.testing.assert_allclose(fit.weights, expected, atol=0.15)


@pytest.mark.parametrize("offset_scale", [1, -10, 30])
def test_link_correction_minimises_penalised_loss_with_offset(offset_scale):
    rng = np.random.default_rng(0)
    design_matrix = rng.normal(size=(2000, 6)).astype(np.float32)
    targets = (rng.random(2000) < expit(design_matrix[:, :2].sum(axis=1))).astype(int)
    design_matrix[:, 0] *= offset_scale
    coefficients = fit_correction([(design_matrix, targets)])
    errors = expit(design_matrix[:, 0] + design_matrix @ coefficients) - targets
    gradient = design_matrix.T @ errors + RIDGE_PENALTY * coefficients
    np.testing.assert_allclose(gradient / np.linalg.norm(design_matrix, axis=0) ** 2, 0, atol=1e-4)
