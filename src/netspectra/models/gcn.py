"""A GCN (Kipf and Welling, 2017) with residual connections and layer normalisation."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import scipy.sparse as sp
import torch
from torch import nn

from netspectra.features.sampling import sample_row_entries
from netspectra.models.dropout import apply_dropout
from netspectra.models.layers import GCNLayer
from netspectra.models.message_passing import SparseOperator, select_rows
from netspectra.models.receptive_fields import compact_columns

FAN_OUT = (15, 10, 5)
"""The number of neighbours sampled per node, from the last layer to the first."""


class GCN(nn.Module):
    """A linear input layer, one residual graph convolution per entry of `FAN_OUT`, and a linear output layer.

    Parameters
    ----------
    input_width, hidden_width, output_width
        The numbers of input, hidden and output channels.
    dropout_rate
        The drop probability before each convolution and before the output layer.
    """

    def __init__(self, input_width: int, hidden_width: int, output_width: int, dropout_rate: float) -> None:
        super().__init__()
        self.first, self.dropout_rate = nn.Linear(input_width, hidden_width), dropout_rate
        self.layers = nn.ModuleList(
            GCNLayer.with_linear_initialisation(hidden_width, hidden_width) for _ in FAN_OUT
        )
        self.norms = nn.ModuleList(nn.LayerNorm(hidden_width) for _ in FAN_OUT)
        self.last = nn.Linear(hidden_width, output_width)

    def forward(
        self, features: torch.Tensor, blocks: Sequence[SparseOperator], output_rows: np.ndarray
    ) -> torch.Tensor:
        """Compute the outputs of selected nodes.

        Parameters
        ----------
        features
            Shape (source nodes of the first block, input_width).
        blocks
            One (targets, sources) operator per layer. A block's targets are a prefix of its sources.
        output_rows
            Indices into the last block's targets.

        Returns
        -------
        outputs
            Shape (len(output_rows), output_width).
        """
        hidden = self.first(features)
        for layer, norm, block in zip(self.layers, self.norms, blocks, strict=True):
            convolved = layer(apply_dropout(hidden, self.dropout_rate, self.training), block)
            hidden = hidden[: block.shape[0]] + norm(convolved).relu_()
        return self.last(apply_dropout(select_rows(hidden, output_rows), self.dropout_rate, self.training))


class GCNPropagator:
    """Evaluate a `GCN` with `D^-1/2 (A + I) D^-1/2`, or with an unbiased sample of that matrix.

    Parameters
    ----------
    adjacency
        The symmetric matrix A.
    device
        The torch device of the model.
    """

    def __init__(self, adjacency: sp.csr_array, device: str) -> None:
        self._normalised_adjacency, self._device = GCNLayer.normalise_adjacency(adjacency), device

    def compute_outputs(
        self, model: GCN, features: torch.Tensor, nodes: np.ndarray, rng: np.random.Generator | None = None
    ) -> torch.Tensor:
        """Run the model's forward pass for selected nodes.

        Parameters
        ----------
        model
            The network.
        features
            Shape (node_count, input_width).
        nodes
            Distinct node indices.
        rng
            The generator for neighbour sampling. If None, all neighbours are used.

        Returns
        -------
        outputs
            Shape (len(nodes), output_width).
        """
        if rng is None:
            return model(features, [self._full_operator] * len(FAN_OUT), nodes)
        blocks, source_nodes = [], nodes
        for sample_size in FAN_OUT:
            block, source_nodes = compact_columns(
                sample_row_entries(self._normalised_adjacency, source_nodes, sample_size, rng), source_nodes
            )
            blocks.append(SparseOperator(block, self._device))
        return model(select_rows(features, source_nodes), blocks[::-1], np.arange(len(nodes)))

    @cached_property
    def _full_operator(self) -> SparseOperator:
        return SparseOperator(self._normalised_adjacency, self._device)
