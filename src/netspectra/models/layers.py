"""The linear, GCN, GraphSAGE and GAT layers of every network.

They match torch-geometric's in outputs and gradients. `python -m benchmarks layers` compares their speed.
"""

from collections.abc import Callable
from typing import Self

import numpy as np
import scipy.sparse as sp
import torch
from torch import nn
from torch.nn.functional import leaky_relu, linear

from netspectra.models.message_passing import SparseOperator
from netspectra.spectral.operators import add_self_loops, build_transition_matrix, normalise_symmetric


class Linear(nn.Linear):
    """Linear layer that uses oneDNN for CPU inference; torch's default, MKL, is up to 3x slower on AMD."""

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """Map (rows, in_features) to (rows, out_features)."""
        return _apply_linear(inputs, self.weight, self.bias, self.training)


def _apply_linear(
    inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None, training: bool
) -> torch.Tensor:
    """Compute `inputs @ weight.T + bias`, with oneDNN for CPU inference."""
    is_inference = not (training or torch.is_grad_enabled())
    if not (is_inference and inputs.is_cpu and len(inputs) and torch.backends.mkldnn.is_available()):
        return linear(inputs, weight, bias)
    # A 1 x 1 convolution in channels-last layout needs no copy of the rows.
    image, kernel = inputs[None, :, None].permute(0, 3, 1, 2), weight[:, :, None, None]
    return torch.mkldnn_convolution(image, kernel, bias, (0, 0), (1, 1), (1, 1), 1)[0, :, :, 0].T


class Layer(nn.Module):
    """An MLP layer, `x W + b`, and the base class of the message-passing layers.

    Parameters
    ----------
    input_width, output_width
        The numbers of input and output channels.
    heads
        The number of attention heads. Only `GATLayer` uses it.

    Attributes
    ----------
    hops
        The number of hops by which the layer extends the receptive field: 0 or 1.
    normalise_adjacency
        Maps an adjacency matrix, with a row per target, to the layer's aggregation matrix.
    """

    hops, weight_matrix_count = 0, 1
    normalise_adjacency: Callable[[sp.csr_array], sp.csr_array] = staticmethod(lambda incoming: incoming)

    def __init__(self, input_width: int, output_width: int, heads: int = 1) -> None:
        super().__init__()
        # The default initialisations of torch-geometric (Glorot) and torch.nn.Linear.
        bound = (6 / (input_width + output_width)) ** 0.5 if self.hops else input_width**-0.5
        self.weights = nn.Parameter(
            torch.empty(input_width, self.weight_matrix_count * output_width).uniform_(-bound, bound)
        )
        self.bias = nn.Parameter(torch.zeros(output_width))

    @classmethod
    def with_linear_initialisation(cls, input_width: int, output_width: int) -> Self:
        """Build a layer whose weight matrices and bias are sampled as by consecutive `torch.nn.Linear`s."""
        with torch.random.fork_rng(devices=[]):
            layer = cls(input_width, output_width)
        linears = [
            nn.Linear(input_width, output_width, bias=index == 0) for index in range(cls.weight_matrix_count)
        ]
        weights = torch.cat([module.weight for module in linears]).T
        layer.load_state_dict({"weights": weights, "bias": linears[0].bias})
        return layer

    def forward(self, hidden: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        """Map (sources, input_width) to (targets, output_width) with the (targets, sources) `block`."""
        return self.aggregate(hidden @ self.weights, block)

    def aggregate(self, projected: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        """Compute the layer's output from `projected`, the source nodes' `x W`."""
        return projected + self.bias


class GCNLayer(Layer):
    """`D^-1/2 (A + I) D^-1/2 x W + b`, with in-degrees (Kipf and Welling, 2017)."""

    hops = 1
    normalise_adjacency = staticmethod(lambda incoming: normalise_symmetric(add_self_loops(incoming)))

    def forward(self, hidden: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        # Aggregating before projecting is cheaper, since there are fewer targets than sources.
        return torch.addmm(self.bias, block(hidden), self.weights)

    def aggregate(self, projected: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        return block(projected) + self.bias


class SageLayer(Layer):
    """`x W + mean(neighbours' x) V + b` (Hamilton et al., 2017). `weights` concatenates W and V."""

    hops, weight_matrix_count = 1, 2
    normalise_adjacency = staticmethod(build_transition_matrix)

    def forward(self, hidden: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        return self.combine(hidden[: block.shape[0]], block(hidden))

    def combine(self, self_features: torch.Tensor, neighbour_mean: torch.Tensor) -> torch.Tensor:
        """Compute the output from the targets' features and neighbour means, both (targets, input_width)."""
        self_weights, neighbour_weights = self.weights.chunk(2, dim=1)
        self_term = _apply_linear(self_features, self_weights.T, self.bias, self.training)
        return self_term.add_(_apply_linear(neighbour_mean, neighbour_weights.T, None, self.training))

    def aggregate(self, projected: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        self_term, neighbour_term = projected.chunk(2, dim=1)
        return self_term[: block.shape[0]] + block(neighbour_term) + self.bias


class GATLayer(Layer):
    """Attention over a node and its neighbours, with concatenated heads (Velickovic et al., 2018).

    An edge's weight multiplies its attention coefficient before normalisation.
    """

    hops = 1
    normalise_adjacency = staticmethod(add_self_loops)

    def __init__(self, input_width: int, output_width: int, heads: int = 1) -> None:
        super().__init__(input_width, output_width)
        bound = (6 / (heads + output_width // heads)) ** 0.5
        self.attention = nn.Parameter(torch.empty(heads, 2, output_width // heads).uniform_(-bound, bound))

    def forward(self, hidden: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        if len(self.attention) > 1:
            return super().forward(hidden, block)
        attended = _apply_attention(hidden, self.attention[0] @ self.weights.T, block)
        return torch.addmm(self.bias, attended, self.weights)

    def aggregate(self, projected: torch.Tensor, block: SparseOperator) -> torch.Tensor:
        heads = zip(projected.chunk(len(self.attention), dim=1), self.attention, strict=True)
        outputs = [_apply_attention(head_inputs, attention, block) for head_inputs, attention in heads]
        return torch.cat(outputs, dim=1) + self.bias


def _apply_attention(sources: torch.Tensor, attention: torch.Tensor, block: SparseOperator) -> torch.Tensor:
    """Aggregate with one head. Row 0 of `attention` scores a source, and row 1 a target."""
    targets, target_count = block.entry_rows, block.shape[0]
    source_scores, target_scores = attention @ sources.T
    scores = leaky_relu(
        source_scores.index_select(0, block.rows.columns) + target_scores.index_select(0, targets), 0.2
    )
    max_scores = scores.new_full((target_count,), -np.inf).scatter_reduce_(
        0, targets, scores.detach(), "amax"
    )
    coefficients = (scores - max_scores.index_select(0, targets)).exp() * block.values
    totals = coefficients.new_zeros(target_count).index_add(0, targets, coefficients)
    return block(sources, coefficients / totals.index_select(0, targets))


LAYERS: dict[str, type[Layer]] = {"mlp": Layer, "gcn": GCNLayer, "sage": SageLayer, "gat": GATLayer}
