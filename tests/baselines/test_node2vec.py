import numpy as np
import pytest
from scipy.special import expit

from netspectra.baselines.skip_gram import TARGET_COUNT, compile_skip_gram


@pytest.mark.parametrize("width", [3, 70])
def test_skip_gram_matches_reference_sgd(width):
    """With four nodes, each window's negatives contain its centre or a duplicate."""
    walks, learning_rate, window = np.random.default_rng(0).integers(4, size=(1, 30), dtype=np.int32), 0.01, 3
    initial = np.random.default_rng(1).normal(0, width**-0.25, (2, 4, width)).astype(np.float32)
    noise_cdf = np.cumsum([1.0, 2, 3, 4])
    vectors, context_vectors = initial.copy()
    rng = np.random.default_rng(2)
    for _ in walks[0]:
        rng.random()  # the subsampling draw
    for centre, node in enumerate(walks[0]):
        radius = 1 + int(rng.random() * window)
        negatives = noise_cdf.searchsorted(rng.random(TARGET_COUNT - 1) * noise_cdf[-1])
        targets = np.append(node, negatives[negatives != node])
        for position in range(max(centre - radius, 0), min(centre + radius + 1, 30)):
            if position != centre:
                source = vectors[walks[0, position]]
                errors = learning_rate * ((targets == node) - expit(context_vectors[targets] @ source))
                update = errors @ context_vectors[targets]
                np.add.at(context_vectors, targets, np.outer(errors, source))
                source += update

    actual = initial.copy()
    learning_rates = np.full(1, learning_rate, np.float32)
    guide_table = np.zeros(1, np.int32)
    compile_skip_gram(width)(
        walks, learning_rates, window, np.ones(4), noise_cdf, guide_table, *actual, np.random.default_rng(2)
    )
    assert np.abs(actual - initial).max() > 0.05
    np.testing.assert_allclose(actual, [vectors, context_vectors], atol=1e-3)
