import numpy as np

from netspectra.tasks.model_selection import select_candidate


def test_noisy_gain_does_not_replace_default():
    noisy, consistent = [0.9, 0.1, 0.9, 0.3, 0.6], [0.52] * 5
    assert select_candidate(np.column_stack([[0.5] * 5, noisy])) == 0
    assert select_candidate(np.column_stack([[0.5] * 5, noisy, consistent])) == 2
