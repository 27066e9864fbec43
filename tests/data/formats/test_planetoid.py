import os
import pickle

import numpy as np
import pytest

from netspectra.data.formats.planetoid import load, load_restricted_pickle
from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, UNLABELLED, UNUSED, VALID


class MkdirOnUnpickle:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


def test_disallowed_global_is_rejected_without_being_called(tmp_path):
    (tmp_path / "ind.x.y").write_bytes(pickle.dumps(MkdirOnUnpickle(tmp_path / "marker")))
    with pytest.raises(UserError, match="mkdir is not allowed"):
        load_restricted_pickle(tmp_path / "ind.x.y")
    assert not (tmp_path / "marker").exists()


@pytest.mark.parametrize(
    ("name", "train_count", "unlabelled_count", "homophily"),
    [("cora", 140, 0, 0.81), ("citeseer", 120, 15, 0.74)],
)
def test_public_split_and_row_order(mirror, name, train_count, unlabelled_count, homophily):
    graph = load(mirror / name, name)
    (split,) = graph.splits
    assert [(split == part).sum() for part in (TRAIN, VALID, TEST)] == [train_count, 500, 1000]
    assert set(np.bincount(graph.labels[split == TRAIN])) == {20}
    is_unlabelled = graph.labels == UNLABELLED
    assert is_unlabelled.sum() == unlabelled_count and (split[is_unlabelled] == UNUSED).all()
    assert np.array_equal(graph.attributes.sum(axis=1) == 0, is_unlabelled)
    # Test rows are stored shuffled, so an incorrect inverse permutation would lower the homophily.
    endpoint_labels = graph.labels[graph.edges()]
    assert (endpoint_labels[:, 0] == endpoint_labels[:, 1]).mean() == pytest.approx(homophily, abs=0.01)
