"""Forward and backward passes through our layers, against torch-geometric's in the same networks.

Both sides have the same weights, receptive fields, cached normalisation and dropout kernel. An input is
`GRAPH@NETWORK`. `gcn`, `sage` and `gat` are the studies' two-layer networks, and `residual_gcn` is the
supervised baseline.
"""

import warnings
from functools import partial

import numpy as np

from benchmarks.gnn_study import load_attributed_graph
from benchmarks.harness import Stage
from netspectra.tasks.nodes.split import split_nodes

NETWORKS = ("gcn", "sage", "gat", "residual_gcn")
STEP_COUNT, DROPOUT_RATE = 5, 0.5
STUDY_WIDTH, RESIDUAL_WIDTH, RESIDUAL_INPUT_WIDTH = 64, 128, 326


def load_input(name, mirror):
    """Return the graph and the network's name."""
    graph_name, _, network = name.partition("@")
    return load_attributed_graph(graph_name, mirror), network or NETWORKS[0]


def convert_layer(layer, network):
    """Return torch-geometric's layer with the weights of `layer`. It expects a normalised adjacency."""
    from torch_geometric.nn import GATConv, GCNConv, SAGEConv

    weights, widths = layer.weights.T, (len(layer.weights), len(layer.bias))
    state = {"lin.weight": weights, "bias": layer.bias}
    if network == "sage":
        convolution, (self_weights, neighbour_weights) = SAGEConv(*widths, aggr="sum"), weights.chunk(2)
        state = {"lin_r.weight": self_weights, "lin_l.weight": neighbour_weights, "lin_l.bias": layer.bias}
    elif network == "gat":
        convolution = GATConv(*widths, add_self_loops=False)
        state |= {"att_src": layer.attention[None, :, 0], "att_dst": layer.attention[None, :, 1]}
    else:
        convolution = GCNConv(*widths, normalize=False)
    convolution.load_state_dict(state)
    return convolution.to(layer.bias.device)


def build_study_network(graph, network, nodes, device, attribute_layout):
    """Return a study's network, and a function for the logits of `nodes`."""
    import torch

    from netspectra.models.dropout import apply_dropout
    from netspectra.models.gnn import GNN
    from netspectra.models.layers import LAYERS
    from netspectra.models.message_passing import SparseOperator
    from netspectra.models.receptive_fields import MessageGraph, build_receptive_field, compact_columns

    widths = [graph.attributes.shape[1], STUDY_WIDTH, graph.class_count]
    model = GNN(LAYERS[network], widths, DROPOUT_RATE).to(device)
    message_graph = MessageGraph(LAYERS[network].normalise_adjacency(graph.adjacency))
    field = build_receptive_field(graph.attributes, message_graph, 2, nodes, device)
    if attribute_layout is None:
        return model, lambda: model(field)

    for _ in field.blocks:
        _, nodes = compact_columns(message_graph.incoming[nodes], nodes)
    source_attributes, target_attributes = (
        SparseOperator(graph.attributes[nodes[:row_count]], device).csr_tensor
        for row_count in field.blocks[0].shape[::-1]
    )
    if attribute_layout == "dense":
        source_attributes, target_attributes = source_attributes.to_dense(), target_attributes.to_dense()
    convolutions = torch.nn.ModuleList(convert_layer(layer, network) for layer in model.layers)
    edge_indices = {block: torch.stack([block.rows.columns, block.entry_rows]) for block in field.blocks}

    def apply_layer(index, sources, targets):
        convolution, block = convolutions[index], field.blocks[index]
        if network == "gat":  # GATConv has no fused CSR product
            return convolution(sources, edge_indices[block])[: block.shape[0]]
        return convolution((sources, targets) if network == "sage" else sources, block.csr_tensor)

    def compute_logits():
        hidden = apply_layer(0, source_attributes, target_attributes).relu()
        hidden = apply_dropout(hidden, DROPOUT_RATE, convolutions.training)
        return apply_layer(1, hidden, hidden[: field.blocks[1].shape[0]])

    return convolutions, compute_logits


def build_residual_network(graph, nodes, device, use_geometric):
    """Return the supervised baseline's network, and a function for the logits of `nodes`."""
    import torch

    from netspectra.models.gcn import GCN, GCNPropagator

    features = torch.randn(graph.node_count, RESIDUAL_INPUT_WIDTH).to(device)
    model = GCN(RESIDUAL_INPUT_WIDTH, RESIDUAL_WIDTH, graph.class_count, DROPOUT_RATE).to(device)
    if use_geometric:
        model.layers = torch.nn.ModuleList(convert_layer(layer, "gcn") for layer in model.layers)
        for layer in model.layers:
            layer.register_forward_pre_hook(lambda _, inputs: (inputs[0], inputs[1].csr_tensor))
    return model, partial(GCNPropagator(graph.adjacency, device).compute_outputs, model, features, nodes)


def prepare_steps(stage_input, device, attribute_layout=None):
    """Return the workload. With `attribute_layout`, "csr" or "dense", the layers are torch-geometric's."""
    import torch

    from netspectra.models.trainer import compute_supervised_loss

    warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
    graph, network = stage_input
    train = split_nodes(graph, 0)[0].train
    torch.manual_seed(0)
    if network == "residual_gcn":
        model, compute_logits = build_residual_network(graph, train.items, device, bool(attribute_layout))
    else:
        model, compute_logits = build_study_network(graph, network, train.items, device, attribute_layout)

    def run_workload():
        torch.manual_seed(0)
        for _ in range(STEP_COUNT):
            model.zero_grad()
            (loss := compute_supervised_loss(compute_logits(), train.targets)).backward()
        return loss.item(), [weight.grad.norm().item() for weight in model.parameters()]

    return run_workload


def compute_metrics(stage_input, result):
    """Return the loss and the gradient's norm, which must be equal across implementations."""
    return {"loss": result[0], "gradient_norm": np.linalg.norm(result[1])}


STAGE = Stage(
    {"netspectra": prepare_steps}
    | {
        f"{layout}_attributes": partial(prepare_steps, attribute_layout=layout) for layout in ("csr", "dense")
    },
    compute_metrics,
    [
        f"{graph}@{network}"
        for network in NETWORKS
        for graph in ("cora", "chameleon", "pubmed", "planted_partition:2000:5")
    ],
    warm_up_graphs=("planted_partition:40:2",),
    load_input=load_input,
)
