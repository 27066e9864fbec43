"""netfm_sage's encoder in stock torch and torch-geometric layers."""

import warnings

import torch
from torch_geometric.nn import GraphSAGE

from netspectra.models.layers import Linear
from netspectra.netfm.sage.model import DROPOUT, LAYER_COUNT

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")


class ReferenceEncoder(torch.nn.Module):
    """A GraphSAGE network that copies the weights of `encoder`, and takes edges in the format `layout`."""

    def __init__(self, encoder, layout):
        super().__init__()
        width, self.encoder, self.layout = encoder.context.out_features, encoder, layout
        self.network = GraphSAGE(width, width, LAYER_COUNT, dropout=DROPOUT, norm="batch_norm")
        for convolution, layer in zip(self.network.convs, encoder.layers, strict=True):
            self_weights, neighbour_weights = layer.convolution.weights.T.chunk(2)
            state = {"lin_r.weight": self_weights, "lin_l.weight": neighbour_weights}
            convolution.load_state_dict(state | {"lin_l.bias": layer.convolution.bias})
        self.finish = encoder.layers[-1].finish
        del encoder.layers
        for module in encoder.modules():
            if isinstance(module, Linear):
                module.__class__ = torch.nn.Linear

    @property
    def gate(self):
        return self.encoder.gate

    def forward(self, inputs, mean_operator):
        if self.layout == "csr":
            ones = torch.ones_like(mean_operator.values)
            edges = torch.sparse_csr_tensor(
                *(part.long() for part in mean_operator.rows),
                ones,
                mean_operator.shape,
                check_invariants=False,
            )
        else:
            edges = torch.stack([mean_operator.rows.columns.long(), mean_operator.entry_rows])
        return self.finish(self.network(self.encoder.mix_channels(*inputs), edges))
