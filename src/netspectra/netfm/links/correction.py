"""Ridge-penalised logistic correction to the frozen link model's logits."""

from collections.abc import Mapping, Sequence

import numpy as np

from netspectra.netfm.conditional_logit import fit_conditional_logit
from netspectra.netfm.links.network import compute_logits, encode_pairs, normalise_rows_rms

RIDGE_PENALTY = 30.0
TOLERANCE = 1e-4
CHUNK_SIZE = 2048
MAX_LOGIT = 30
"""Soft bound on the logits, below which float64 probabilities remain distinct."""


def build_design_matrix(
    weights: Mapping[str, np.ndarray],
    features: np.ndarray,
    channels: np.ndarray,
    enabled_channels: np.ndarray,
) -> np.ndarray:
    """Run the frozen link model and collect the regressors of the correction.

    Parameters
    ----------
    weights
        Link model weights.
    features
        Pair features, shape (pairs, FEATURE_COUNT).
    channels
        Boolean mask over `CHANNELS` of the channels that the graph has.
    enabled_channels
        Boolean mask over `CHANNELS` of the channels to use.

    Returns
    -------
    design_matrix
        Per pair: the logit for each negative kind, a constant 1, and the normalised last hidden layer.
    """
    channel_mask, blocks = (channels & enabled_channels).astype(np.float32), []
    for chunk in np.array_split(features, len(features) // CHUNK_SIZE + 1):
        hidden = encode_pairs(weights, chunk, channel_mask)
        blocks.append(
            np.hstack(
                [compute_logits(weights, hidden), np.ones_like(chunk[:, :1]), normalise_rows_rms(hidden)]
            )
        )
    return np.vstack(blocks)


def fit_correction(batches: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray | None:
    """Fit a logistic regression with the frozen logit as its offset.

    Parameters
    ----------
    batches
        Tuples of a design matrix and its targets: 1 for an edge, 0 for a uniform negative.

    Returns
    -------
    coefficients
        One per column of the design matrix, or None if `batches` is empty.
    """
    if not batches:
        return None
    design_matrix, targets = map(np.concatenate, zip(*batches, strict=True))
    scores = np.zeros((*design_matrix.T.shape, 2), np.float32)
    scores[..., 1] = design_matrix.T
    prior = np.eye(len(scores), dtype=np.float32)[0]  # the offset is a prior weight of 1 on the frozen logit
    return fit_conditional_logit(scores, targets, prior, RIDGE_PENALTY, TOLERANCE).weights - prior


def apply_correction(design_matrix: np.ndarray, coefficients: np.ndarray | None) -> np.ndarray:
    """Add the correction to the frozen logits for uniform negatives.

    Parameters
    ----------
    design_matrix
        Output of `build_design_matrix`.
    coefficients
        Output of `fit_correction`. None applies no correction.

    Returns
    -------
    logits
        Shape (pairs,), soft-clipped to `MAX_LOGIT` in magnitude.
    """
    logits = design_matrix[:, 0].astype(np.float64) + (
        0 if coefficients is None else design_matrix @ coefficients
    )
    return MAX_LOGIT * np.tanh(logits / MAX_LOGIT)
