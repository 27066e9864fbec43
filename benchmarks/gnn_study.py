"""Ten seeds of a two-layer GCN, against a torch-geometric loop with equal settings and validation."""

from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from benchmarks.graphs import load_graph
from benchmarks.harness import Stage
from netspectra.tasks.nodes.split import split_nodes

SEEDS, EPOCHS, VALIDATION_INTERVAL = range(10), 100, 5


def prepare_netspectra(graph, device):
    """Return the workload for the `gnn_gcn` method."""
    from netspectra.baselines import gnn
    from netspectra.registry import METHODS
    from netspectra.tasks.context import Context

    params = {**METHODS["gnn_gcn"].params, "epochs": EPOCHS, "patience": EPOCHS}
    views = [split_nodes(graph, seed)[0] for seed in SEEDS]
    return lambda: [gnn.classify(views[seed], Context(seed, params, device=device)) for seed in SEEDS]


def prepare_geometric(graph, device):
    """Return the workload for a plain torch-geometric training loop."""
    import torch
    from torch.nn.functional import cross_entropy, dropout
    from torch_geometric.nn import GCNConv

    views = [split_nodes(graph, seed)[0] for seed in SEEDS]
    x = torch.as_tensor(graph.attributes.toarray(), device=device)
    edge_index = torch.as_tensor(np.stack(graph.adjacency.tocoo().coords), device=device).long()

    def train_and_predict(seed):
        torch.manual_seed(seed)
        view, best = views[seed], (-1, None)
        train_nodes, train_labels, validation_nodes, validation_labels = (
            torch.as_tensor(part, device=device).long()
            for examples in (view.train, *view.valid)
            for part in (examples.items, examples.targets)
        )
        input_layer = GCNConv(x.shape[1], 64, cached=True)
        output_layer = GCNConv(64, view.classes, cached=True)
        optimiser = torch.optim.Adam(
            torch.nn.ModuleList([input_layer, output_layer]).to(device).parameters(), 0.01, weight_decay=5e-4
        )
        for epoch in range(1, EPOCHS + 1):
            optimiser.zero_grad()
            cross_entropy(
                output_layer(dropout(input_layer(x, edge_index).relu()), edge_index)[train_nodes],
                train_labels,
            ).backward()
            optimiser.step()
            if epoch % VALIDATION_INTERVAL == 0:
                with torch.no_grad():
                    logits = output_layer(input_layer(x, edge_index).relu(), edge_index)
                if (
                    correct_count := (logits[validation_nodes].argmax(dim=1) == validation_labels)
                    .sum()
                    .item()
                ) > best[0]:
                    best = correct_count, logits
        return best[1].cpu().numpy()[view.queries]

    return lambda: [train_and_predict(seed) for seed in SEEDS]


def compute_metrics(graph, predictions):
    """Return the mean test accuracy over the seeds."""
    answers = (split_nodes(graph, seed)[1]["labels"] for seed in SEEDS)
    return {
        "accuracy": np.mean(
            [scores.argmax(axis=1) == labels for scores, labels in zip(predictions, answers, strict=True)]
        )
    }


def load_attributed_graph(name, mirror):
    """Load a graph. If it has no attributes, add 500 class-correlated binary ones with density about 2%."""
    if (graph := load_graph(name, mirror)).attributes is not None:
        return graph
    is_class_attribute = np.arange(500) % graph.class_count == graph.labels[:, None]
    is_set = np.random.default_rng(0).random(is_class_attribute.shape) < np.where(
        is_class_attribute, 0.03, 0.018
    )
    return replace(graph, attributes=sp.csr_array(is_set, dtype=np.float32))


STAGE = Stage(
    {"netspectra": prepare_netspectra, "geometric": prepare_geometric},
    compute_metrics,
    ("texas", "cora", "chameleon", "planted_partition:2000:5"),
    warm_up_graphs=("planted_partition:40:2",),
    load_input=load_attributed_graph,
)
