"""Few-shot subsampling of a view's training examples."""

from dataclasses import replace

import numpy as np

from netspectra.tasks.views import View


def sample_few_shot_view(view: View, shots: int, seed: int) -> View:
    """Sample a fixed number of training examples per class.

    Nodes are sampled from the training set, and a multi-label node keeps all its labels. Pairs, for the
    explorer's link fine-tuning, are sampled from the validation edges and their uniform negatives.

    Parameters
    ----------
    view
        A node classification or link prediction view.
    shots
        The number of examples per class. A smaller class contributes all of its examples.
    seed
        The sampling seed.

    Returns
    -------
    few_shot_view
        The same graph and queries, with no validation set.
    """
    pool = view.valid[0] if view.queries.ndim == 2 else view.train
    pool = pool[np.random.default_rng([seed, shots]).permutation(len(pool))]
    class_masks = (
        pool.targets[:, class_index] if view.multilabel else pool.targets == class_index
        for class_index in range(view.classes)
    )
    rows = np.unique(np.concatenate([np.flatnonzero(mask)[:shots] for mask in class_masks]))
    return replace(view, train=pool[rows], valid=())
