"""A GNN that embeds nodes on a manifold, and two distance-based output heads."""

from typing import Any, cast

import numpy as np
import scipy.sparse as sp
import torch
from torch import nn

from netspectra.models.dropout import apply_dropout
from netspectra.models.gnn import GNN
from netspectra.models.layers import Layer
from netspectra.models.receptive_fields import ReceptiveField
from netspectra.spectral.operators import scale_rows_and_columns
from netspectra.studies.geometry.manifolds import Space


def scale_input_attributes(attributes: sp.csr_array, space_class: type[Space]) -> sp.csr_array:
    """Compute the first layer's input, preserving the rows' relative norms.

    All rows are scaled by one factor, to a root mean square norm of 1. In hyperbolic space they are tangent
    vectors, since `log0(exp0(x)) = x`. A sphere uses `(x, 1) / |(x, 1)|`, since `x / |x|` would discard the
    norm.

    Parameters
    ----------
    attributes
        Shape (node_count, width).
    space_class
        A value of `SPACES`.

    Returns
    -------
    inputs
        Shape (node_count, width + space_class.extra_coordinates), float32.
    """
    inputs = attributes.astype(np.float64)
    inputs /= np.sqrt(inputs.power(2).sum() / inputs.shape[0]) or 1
    if space_class.extra_coordinates:
        inputs = sp.hstack([inputs, sp.csr_array(np.ones((inputs.shape[0], 1)))], format="csr")
        inputs = scale_rows_and_columns(inputs, inputs.power(2).sum(axis=1) ** -0.5, np.ones(inputs.shape[1]))
    return inputs.astype(np.float32)


class CurvedGNN(GNN):
    """A GNN whose outputs are points of a manifold.

    A GCN layer is `A x W` in Euclidean space, `normalise(A x W)` on a sphere, and `exp0(A log0(x) W)` in
    hyperbolic space.

    Parameters
    ----------
    space
        The manifold.
    layer_class, widths, dropout_rate, input_dropout_rate
        See `GNN`. The last width is the manifold's dimension.
    """

    def __init__(
        self,
        space: Space,
        layer_class: type[Layer],
        widths: list[int],
        dropout_rate: float,
        input_dropout_rate: float = 0,
    ) -> None:
        super().__init__(
            layer_class,
            [*widths[:-1], widths[-1] + space.extra_coordinates],
            dropout_rate,
            input_dropout_rate,
        )
        self.space = space

    def compute_layer_outputs(self, field: ReceptiveField) -> list[torch.Tensor]:
        """Return each layer's output vectors. The first rows are the nodes that `field` was built for."""
        first_layer, *other_layers = cast(list[Layer], self.layers)
        blocks: list[Any] = field.blocks or [None] * len(self.layers)
        projected = field.inputs.multiply(first_layer.weights, self.input_dropout_rate, self.training)
        outputs = [first_layer.aggregate(projected, blocks[0])]
        for layer, block in zip(other_layers, blocks[1:], strict=True):
            outputs[-1] = self.space.apply_activation(outputs[-1])
            outputs.append(layer(apply_dropout(outputs[-1], self.dropout_rate, self.training), block))
        return outputs

    def forward(self, field: ReceptiveField) -> torch.Tensor:
        return self.space.map_to_points(self.compute_layer_outputs(field)[-1])


class PrototypeClassifier(nn.Module):
    """A classifier with logits `b - s d^2`, where d is the distance to the class's prototype.

    It is linear in Euclidean space. The inverse temperature s is learned, so that a bounded space does not
    limit the confidence.

    Parameters
    ----------
    encoder
        The network that embeds the nodes.
    class_count
        The number of prototypes.
    """

    def __init__(self, encoder: CurvedGNN, class_count: int) -> None:
        super().__init__()
        self.encoder, coordinate_count = encoder, len(encoder.layers[-1].bias)  # type: ignore[arg-type]
        self.prototypes = nn.Parameter(torch.randn(class_count, coordinate_count) / coordinate_count**0.5)
        self.bias = nn.Parameter(torch.zeros(class_count))
        self.log_inverse_temperature = nn.Parameter(torch.zeros(()))

    def forward(self, field: ReceptiveField) -> torch.Tensor:
        space = self.encoder.space
        distances = space.compute_distance_matrix(self.encoder(field), space.map_to_points(self.prototypes))
        return self.bias - self.log_inverse_temperature.exp() * distances.square()


class FermiDiracDecoder(nn.Module):
    """A link decoder with logits `b - s d`, for distance d and learned b and s (Krioukov et al., 2010).

    Parameters
    ----------
    encoder
        The network that embeds the nodes.
    """

    def __init__(self, encoder: CurvedGNN) -> None:
        super().__init__()
        self.encoder = encoder
        self.bias = nn.Parameter(torch.tensor(2.0))
        self.log_inverse_temperature = nn.Parameter(torch.tensor(1.0))

    def forward(self, field: ReceptiveField, pairs: np.ndarray) -> torch.Tensor:
        points = self.encoder(field)
        distances = self.encoder.space.compute_pair_distances(
            points, torch.as_tensor(pairs, device=points.device)
        )
        return self.bias - self.log_inverse_temperature.exp() * distances
