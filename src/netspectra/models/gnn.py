"""The studies' networks: MLP, GCN, GraphSAGE and GAT, which differ only in their layer class."""

from itertools import pairwise
from typing import Any, cast

import torch
from torch import nn

from netspectra.models.dropout import apply_dropout
from netspectra.models.layers import Layer
from netspectra.models.receptive_fields import ReceptiveField


class GNN(nn.Module):
    """A stack of layers with ReLU and dropout between them.

    Parameters
    ----------
    layer_class
        A value of `LAYERS`.
    widths
        The numbers of channels, from the input to the output.
    dropout_rate, input_dropout_rate
        The drop probabilities of the hidden activations and of the attributes.
    heads
        The number of attention heads in each hidden layer. The output layer has one.
    """

    def __init__(
        self,
        layer_class: type[Layer],
        widths: list[int],
        dropout_rate: float,
        input_dropout_rate: float = 0,
        heads: int = 1,
    ) -> None:
        super().__init__()
        self.dropout_rate, self.input_dropout_rate = dropout_rate, input_dropout_rate
        *hidden_shapes, output_shape = pairwise(widths)
        self.layers = nn.ModuleList(
            [*(layer_class(*shape, heads) for shape in hidden_shapes), layer_class(*output_shape)]
        )

    def forward(self, field: ReceptiveField) -> torch.Tensor:
        """Return the logits of the nodes that `field` was built for, in their order."""
        first_layer, *other_layers = cast(list[Layer], self.layers)
        blocks: list[Any] = field.blocks or [None] * len(self.layers)
        hidden = first_layer.aggregate(
            field.inputs.multiply(first_layer.weights, self.input_dropout_rate, self.training), blocks[0]
        )
        for layer, block in zip(other_layers, blocks[1:], strict=True):
            hidden = layer(apply_dropout(hidden.relu(), self.dropout_rate, self.training), block)
        return hidden
