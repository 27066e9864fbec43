"""NetFM's published encoder: two gated input channels and a graph context, then three GraphSAGE layers."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from netspectra.features.structural import standardise_columns
from netspectra.graph import Graph
from netspectra.models.dropout import apply_dropout
from netspectra.models.layers import Linear, SageLayer
from netspectra.models.message_passing import SparseOperator

MODEL_NAME = "netfm_sage"
FEATURE_VERSION = 1
STRUCTURAL_WIDTH, SVD_WIDTH, CONTEXT_WIDTH = 6, 256, 3
LAYER_COUNT = 3
DROPOUT = 0.1
CPU_CHUNK_ROWS, GPU_CHUNK_ROWS = 2**11, 2**17
"""Nodes per inference chunk: per thread on a CPU, to fit its cache, and in total on a GPU."""


class EncoderInputs(NamedTuple):
    """Structural features (nodes, 6), SVD features (nodes, 256) and graph context (3,)."""

    structural: torch.Tensor
    svd: torch.Tensor
    context: torch.Tensor


def build_encoder_inputs(graph: Graph, arrays: Mapping[str, np.ndarray], device: str) -> EncoderInputs:
    """Normalise the cached features and compute the graph context.

    The SVD channel is `U S` scaled to a mean square of 1, so that all graphs weigh equally in its loss.

    Parameters
    ----------
    graph
        Input graph.
    arrays
        Cached `structural`, `singular_vectors` and `singular_values` arrays.
    device
        Torch device name.

    Returns
    -------
    inputs
        Float32 tensors on `device`.
    """
    svd = arrays["singular_vectors"] * arrays["singular_values"]
    svd /= np.sqrt(np.square(svd).mean()) or 1
    context = np.log(np.maximum([graph.node_count, graph.edge_count, graph.degrees.mean()], 1e-3))
    parts = standardise_columns(arrays["structural"]), svd, context
    return EncoderInputs(*(torch.as_tensor(part, dtype=torch.float32, device=device) for part in parts))


def build_mlp(input_width: int, width: int, output_width: int) -> nn.Sequential:
    """Build a perceptron with one hidden ReLU layer.

    Parameters
    ----------
    input_width
        Number of input features.
    width
        Width of the hidden layers.
    output_width
        Number of output features.

    Returns
    -------
    mlp
        Linear, ReLU and linear layers.
    """
    return nn.Sequential(Linear(input_width, width), nn.ReLU(inplace=True), Linear(width, output_width))


class SageBlock(nn.Module):
    """A `SageLayer` followed by batch normalisation, ReLU and dropout.

    Parameters
    ----------
    width
        Width of the hidden layers.
    is_last
        Whether to omit the ReLU and the dropout.
    """

    def __init__(self, width: int, is_last: bool) -> None:
        super().__init__()
        self.convolution = SageLayer.with_linear_initialisation(width, width)
        # No final ReLU: inner products of non-negative vectors cannot give negative link logits.
        self.finish = nn.Sequential(nn.BatchNorm1d(width), *([] if is_last else [nn.ReLU(inplace=True)]))
        self.dropout_rate = 0 if is_last else DROPOUT

    def forward(self, self_features: torch.Tensor, neighbour_mean: torch.Tensor) -> torch.Tensor:
        """Combine each node's features with the mean of its neighbours' features.

        Parameters
        ----------
        self_features
            Shape (nodes, width).
        neighbour_mean
            Shape (nodes, width).

        Returns
        -------
        hidden
            Shape (nodes, width).
        """
        summed = self.convolution.combine(self_features, neighbour_mean)
        return apply_dropout(self.finish(summed), self.dropout_rate, self.training)


class SageEncoder(nn.Module):
    """Gated sum of the input channels followed by `LAYER_COUNT` GraphSAGE layers.

    Parameters
    ----------
    width
        Width of the hidden layers.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.structural = build_mlp(STRUCTURAL_WIDTH, width, width)
        self.svd = build_mlp(SVD_WIDTH, width, width)
        self.context, self.mix = nn.Linear(CONTEXT_WIDTH, width), nn.Parameter(torch.zeros(()))
        self.layers = nn.ModuleList(
            SageBlock(width, is_last=layer == LAYER_COUNT - 1) for layer in range(LAYER_COUNT)
        )

    @property
    def gate(self) -> torch.Tensor:
        """Weight of the structural channel, in (0, 1). The SVD channel has weight `1 - gate`."""
        return self.mix.sigmoid()

    def forward(
        self, inputs: EncoderInputs, aggregate: SparseOperator, layer_count: int = LAYER_COUNT
    ) -> torch.Tensor:
        """Encode every node.

        Parameters
        ----------
        inputs
            Encoder inputs of the graph.
        aggregate
            Row-normalised adjacency operator.
        layer_count
            Number of GraphSAGE layers to apply.

        Returns
        -------
        hidden
            Shape (nodes, width).
        """
        if not (self.training or torch.is_grad_enabled()):
            return self._encode_in_chunks(inputs, aggregate, layer_count)
        hidden = self.mix_channels(*inputs)
        for layer in list(self.layers)[:layer_count]:
            hidden = layer(hidden, aggregate(hidden))
        return hidden

    def mix_channels(
        self, structural: torch.Tensor, svd: torch.Tensor, context: torch.Tensor
    ) -> torch.Tensor:
        """Project the input channels and sum them under the gate.

        Parameters
        ----------
        structural
            Shape (nodes, STRUCTURAL_WIDTH).
        svd
            Shape (nodes, SVD_WIDTH).
        context
            Shape (CONTEXT_WIDTH,).

        Returns
        -------
        hidden
            Shape (nodes, width).
        """
        gated = (self.gate * self.structural(structural)).add_((1 - self.gate) * self.svd(svd))
        return gated.add_(self.context(context))

    def _encode_in_chunks(
        self, inputs: EncoderInputs, aggregate: SparseOperator, layer_count: int
    ) -> torch.Tensor:
        """Encode by chunks of rows, so that only two (nodes, width) buffers are allocated."""
        structural, svd, context = inputs
        chunk_rows = CPU_CHUNK_ROWS * torch.get_num_threads() if svd.is_cpu else GPU_CHUNK_ROWS
        chunks = [slice(start, start + chunk_rows) for start in range(0, len(svd), chunk_rows)]
        hidden, buffer = (svd.new_empty(len(svd), self.context.out_features) for _ in range(2))
        for chunk in chunks:
            hidden[chunk] = self.mix_channels(structural[chunk], svd[chunk], context)
        for layer in list(self.layers)[:layer_count]:
            for chunk in chunks:
                buffer[chunk] = layer(hidden[chunk], aggregate.multiply_row_slice(hidden, chunk))
            hidden, buffer = buffer, hidden
        return hidden


class SageNetFM(nn.Module):
    """Encoder with its pretraining heads and a learned uncertainty for each of the three losses.

    Parameters
    ----------
    width
        Width of the hidden layers.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.encoder = SageEncoder(width)
        self.rebuild = build_mlp(width, width, STRUCTURAL_WIDTH + SVD_WIDTH)
        self.regress = build_mlp(width, width // 4, 2)
        self.log_sigmas = nn.Parameter(torch.zeros(3))

    @property
    def loss_weights(self) -> torch.Tensor:
        """Weight `0.5 exp(-2 s)` of each loss, where `s` is its log standard deviation."""
        return 0.5 * torch.exp(-2 * self.log_sigmas)

    def combine_losses(self, losses: torch.Tensor) -> torch.Tensor:
        """Compute the sum of `0.5 exp(-2 s) L + s` (Kendall, Gal and Cipolla, 2018).

        Parameters
        ----------
        losses
            Loss `L` of each head, shape (3,).

        Returns
        -------
        loss
            Scalar.
        """
        return (self.loss_weights * losses + self.log_sigmas).sum()


def migrate_weights(tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Convert a checkpoint that stores each GraphSAGE layer as the linear layers `own` and `neighbours`.

    Parameters
    ----------
    tensors
        A checkpoint's tensors by name, in either layout.

    Returns
    -------
    tensors
        The tensors under the names in `SageNetFM.state_dict()`.
    """
    migrated = dict(tensors)
    for prefix in (f"encoder.layers.{index}" for index in range(LAYER_COUNT)):
        if f"{prefix}.own.weight" in migrated:
            matrices = [migrated.pop(f"{prefix}.{name}.weight") for name in ("own", "neighbours")]
            migrated[f"{prefix}.convolution.weights"] = torch.cat(matrices).T
            migrated[f"{prefix}.convolution.bias"] = migrated.pop(f"{prefix}.own.bias")
    return migrated
