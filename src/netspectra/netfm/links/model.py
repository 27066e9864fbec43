"""Torch parameters of the link model. The forward pass is in `network`, which does not import torch."""

import torch
from torch import nn

from netspectra.netfm.channels import CHANNELS
from netspectra.netfm.links.features.extractor import FEATURE_COUNT, SYMMETRIC_FEATURE_COUNT
from netspectra.netfm.links.network import BLOCK_COUNT, compute_logits, encode_pairs
from netspectra.tasks.views import NEGATIVE_KINDS


class LinkModel(nn.Module):
    """Gated residual network that scores node pairs, invariant to the order of the endpoints.

    Parameters
    ----------
    hidden_size
        Width of the hidden layers.
    """

    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, hidden_size: int = 128) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(FEATURE_COUNT))
        self.register_buffer("scale", torch.ones(FEATURE_COUNT))
        self.even = nn.Linear(SYMMETRIC_FEATURE_COUNT, hidden_size)
        self.odd = nn.Linear(FEATURE_COUNT - SYMMETRIC_FEATURE_COUNT, hidden_size, bias=False)
        self.present = nn.Linear(len(CHANNELS), hidden_size, bias=False)
        self.gate = nn.ModuleList(nn.Linear(hidden_size, hidden_size) for _ in range(BLOCK_COUNT))
        self.value = nn.ModuleList(nn.Linear(hidden_size, hidden_size) for _ in range(BLOCK_COUNT))
        self.mix = nn.ModuleList(nn.Linear(hidden_size, hidden_size) for _ in range(BLOCK_COUNT))
        self.head = nn.Linear(hidden_size, len(NEGATIVE_KINDS))

    def forward(self, features: torch.Tensor, channels: torch.Tensor) -> torch.Tensor:
        """Compute the logits of a batch of pairs.

        Parameters
        ----------
        features
            Pair features, shape (..., FEATURE_COUNT).
        channels
            0/1 mask over `CHANNELS`, broadcastable against the leading axes of `features`.

        Returns
        -------
        logits
            Shape (..., negative kinds).
        """
        weights = self.state_dict(keep_vars=True)
        return compute_logits(weights, encode_pairs(weights, features, channels))
