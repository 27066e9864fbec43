"""Forward pass of the link model, in operations common to NumPy arrays and torch tensors."""

from collections.abc import Mapping
from typing import Any

from netspectra.netfm.links.features.extractor import COLUMN_CHANNELS, SYMMETRIC_FEATURE_COUNT

BLOCK_COUNT = 2
MAX_Z_SCORE = 5
"""Standardised inputs are clipped to this magnitude, which bounds out-of-distribution features."""


def encode_pairs(weights: Mapping[str, Any], features: Any, channels: Any) -> Any:
    """Compute the last hidden layer from pair features.

    Parameters
    ----------
    weights
        Link model weights.
    features
        Pair features, shape (..., FEATURE_COUNT).
    channels
        0/1 mask over `CHANNELS` of the channels in use.

    Returns
    -------
    hidden
        Shape (..., hidden_size).
    """
    inputs = ((features - weights["centre"]) / weights["scale"]).clip(-MAX_Z_SCORE, MAX_Z_SCORE) * channels[
        ..., COLUMN_CHANNELS
    ]
    even = (
        _apply_linear(weights, "even", inputs[..., :SYMMETRIC_FEATURE_COUNT])
        + channels @ weights["present.weight"].T
    )
    odd = inputs[..., SYMMETRIC_FEATURE_COUNT:] @ weights["odd.weight"].T
    hidden = ((even + odd).clip(min=0) + (even - odd).clip(min=0)) / 2  # mean over both endpoint orders
    for block in range(BLOCK_COUNT):
        # Multiplicative gating lets graph-level features modulate each pair feature.
        normalised = normalise_rows_rms(hidden)
        gated = _apply_linear(weights, f"gate.{block}", normalised).clip(min=0) * _apply_linear(
            weights, f"value.{block}", normalised
        )
        hidden = hidden + _apply_linear(weights, f"mix.{block}", gated)
    return hidden


def normalise_rows_rms(hidden: Any) -> Any:
    """Scale each row to a mean square of about 1.

    Parameters
    ----------
    hidden
        Hidden activations, shape (..., hidden_size).

    Returns
    -------
    normalised
        Same shape as `hidden`.
    """
    return hidden / ((hidden * hidden).mean(-1)[..., None] + 1e-3) ** 0.5


def compute_logits(weights: Mapping[str, Any], hidden: Any) -> Any:
    """Compute the log-odds of a held-out edge against each kind of negative.

    Parameters
    ----------
    weights
        Link model weights.
    hidden
        Hidden activations, shape (..., hidden_size).

    Returns
    -------
    logits
        Shape (..., negative kinds), in the order of `NEGATIVE_KINDS`.
    """
    return _apply_linear(weights, "head", hidden)


def _apply_linear(weights: Mapping[str, Any], layer: str, inputs: Any) -> Any:
    return inputs @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"]
