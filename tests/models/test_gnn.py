"""The networks on receptive fields, compared with torch-geometric's on full graphs."""

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from torch_geometric import nn as geometric
from torch_geometric.data import Data

from netspectra import HalfHop
from netspectra.data.generators import generate_power_law
from netspectra.graph import Graph
from netspectra.models.dropout import apply_dropout
from netspectra.models.gnn import GNN
from netspectra.models.layers import LAYERS
from netspectra.models.receptive_fields import MessageGraph, build_receptive_field

ADJACENCY = Graph.from_edges(
    generate_power_law(60, links=2).edges(), 61
).adjacency  # the last node is isolated
ATTRIBUTES = sp.random_array((61, 12), density=0.4, rng=0, dtype=np.float32, format="csr")
QUERY_NODES = np.array([60, 41, 7, 55])


def create_reference_layer(name, layer):
    """Return torch-geometric's layer as a function that uses the weights of `layer`."""
    weights = layer.weights.T
    if name == "gcn":
        conv, state = geometric.GCNConv(*layer.weights.shape), {"lin.weight": weights, "bias": layer.bias}
    elif name == "sage":
        self_weights, neighbour_weights = weights.chunk(2)
        conv = geometric.SAGEConv(*self_weights.T.shape)
        state = {"lin_r.weight": self_weights, "lin_l.weight": neighbour_weights, "lin_l.bias": layer.bias}
    else:
        heads, _, width = layer.attention.shape
        conv = geometric.GATConv(weights.shape[1], width, heads)
        state = {"lin.weight": weights, "bias": layer.bias}
        state |= {"att_src": layer.attention[None, :, 0], "att_dst": layer.attention[None, :, 1]}
    return lambda *inputs: torch.func.functional_call(conv, state, inputs, strict=True)


@pytest.mark.parametrize("halfhop", [None, HalfHop(0.3, 0.6)])
@pytest.mark.parametrize(("name", "heads"), [("gcn", 1), ("sage", 1), ("gat", 1), ("gat", 4)])
def test_outputs_and_gradients_match_torch_geometric(name, heads, halfhop):
    entries, message_graph = ADJACENCY.tocoo(), MessageGraph(ADJACENCY)
    data = Data(
        torch.as_tensor(ATTRIBUTES.toarray()), torch.as_tensor(np.stack([entries.col, entries.row])).long()
    )
    if halfhop:
        torch.manual_seed(0)
        message_graph = MessageGraph.from_halfhop(ADJACENCY, halfhop)
        torch.manual_seed(0)
        data = halfhop(data)
    message_graph = message_graph._replace(incoming=LAYERS[name].normalise_adjacency(message_graph.incoming))
    model = GNN(LAYERS[name], [12, 8, 8, 3], 0, heads=heads)
    actual, hidden = model(build_receptive_field(ATTRIBUTES, message_graph, 3, QUERY_NODES, "cpu")), data.x
    for depth, layer in enumerate(model.layers):
        hidden = create_reference_layer(name, layer)(hidden.relu() if depth else hidden, data.edge_index)
    assert actual.shape == (len(QUERY_NODES), 3)  # the output has no rows for slow nodes
    torch.testing.assert_close(actual, hidden[QUERY_NODES], atol=1e-5, rtol=1e-4)
    gradients = (
        torch.autograd.grad(output.sin().sum(), list(model.parameters()))
        for output in (actual, hidden[QUERY_NODES])
    )
    torch.testing.assert_close(*gradients, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("name", LAYERS)
def test_gpu_matches_cpu_within_1e_4(gpu, name):
    message_graph, layer = MessageGraph.from_halfhop(ADJACENCY, HalfHop(0.3, 0.6)), LAYERS[name]
    message_graph = message_graph._replace(incoming=layer.normalise_adjacency(message_graph.incoming))
    model = GNN(layer, [12, 8, 3], 0)
    results = []
    for device in "cpu", gpu:
        output = model.to(device)(
            build_receptive_field(ATTRIBUTES, message_graph, 2 * layer.hops, QUERY_NODES, device)
        )
        results.append(
            [
                tensor.cpu()
                for tensor in (output, *torch.autograd.grad(output.sin().sum(), [*model.parameters()]))
            ]
        )
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("name", ["gcn", "sage"])
def test_linear_initialisation_consumes_same_random_numbers_as_torch_linear(name):
    torch.manual_seed(0)
    layer, next_number = LAYERS[name].with_linear_initialisation(5, 3), torch.rand(())
    torch.manual_seed(0)
    linears = [torch.nn.Linear(5, 3, bias=index == 0) for index in range(layer.weight_matrix_count)]
    assert torch.equal(layer.weights.T, torch.cat([linear.weight for linear in linears]))
    assert torch.equal(layer.bias, linears[0].bias) and torch.rand(()) == next_number


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.8])
def test_dropout_matches_rate_and_preserves_mean(rate):
    torch.manual_seed(0)
    ones = torch.ones(1001, 101)
    dropped = apply_dropout(ones, rate, training=True)
    assert (dropped == 0).float().mean() == pytest.approx(rate, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.02)
    assert apply_dropout(ones, rate, training=False) is ones
