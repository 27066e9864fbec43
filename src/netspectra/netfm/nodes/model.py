"""Torch parameters of NetFM's node classifier."""

from collections.abc import Mapping

import torch
from torch import nn

from netspectra.netfm.nodes.in_context.network import LAYER_SHAPES, OUTPUT_LAYERS, GatingNetwork


class NodeModel(nn.ModuleDict):
    """The linear layers of `LAYER_SHAPES`, evaluated by `GatingNetwork`."""

    def __init__(self) -> None:
        super().__init__({name: nn.Linear(*shape) for name, shape in LAYER_SHAPES.items()})
        with torch.no_grad():
            # Small output layers initialise the model near the stacked prediction.
            for name in OUTPUT_LAYERS:
                for parameter in self[name].parameters():
                    parameter.mul_(0.1)

    def forward(self, inputs: Mapping[str, torch.Tensor]) -> torch.Tensor:
        """Compute the logits of a batch of tasks.

        Parameters
        ----------
        inputs
            Task and node inputs from `NetworkInputBuilder`, stacked along a leading task axis.

        Returns
        -------
        logits
            Shape (tasks, nodes, candidates + 1). See `GatingNetwork.compute_logits`.
        """
        network = GatingNetwork(dict(self.named_parameters()), torch)
        return network.compute_logits(*network.compute_expert_weights(inputs), inputs)
