"""Dropout from one random byte per element. torch's implementation is ten times slower on a CPU."""

import torch


def apply_dropout(inputs: torch.Tensor, rate: float, training: bool) -> torch.Tensor:
    """Zero random elements of a tensor, and scale the others to preserve its expectation.

    Parameters
    ----------
    inputs
        A tensor of any shape.
    rate
        The drop probability, rounded to a multiple of 1 / 256. The scale uses the rounded value.
    training
        If false, `inputs` is returned unchanged.

    Returns
    -------
    outputs
        A tensor of the same shape and dtype.
    """
    threshold = min(round(256 * rate), 255)
    if not (training and threshold):
        return inputs
    random_words = torch.empty(-(-inputs.numel() // 8), dtype=torch.int64, device=inputs.device).random_(
        -(2**63), None
    )
    keep_mask = random_words.view(torch.uint8)[: inputs.numel()].ge_(threshold).view(inputs.shape)
    return inputs * keep_mask.to(inputs.dtype).mul_(256 / (256 - threshold))
