import numpy as np

from netspectra.models.tuner import search_hyperparameters


def test_search_starts_from_defaults_and_tolerates_nan():
    evaluated = []

    def compute_quality(settings):
        evaluated.append(settings)
        return np.nan if settings["rate"] > 0.5 else -abs(np.log(settings["rate"] / 0.01))

    space = {"rate": {"low": 1e-4, "high": 1, "log": True}, "kind": ["a", None]}
    (best, _), *_ = search_hyperparameters(space, {"rate": 1.0, "kind": None}, 30, 0, compute_quality)
    assert (
        len(evaluated) == 30 and evaluated[0] == {"rate": 1.0, "kind": None} and 0.005 < best["rate"] < 0.02
    )
