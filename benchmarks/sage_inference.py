"""Full-graph inference with netfm_sage's encoder, against torch-geometric's GraphSAGE."""

from functools import partial

import numpy as np

from benchmarks.graphs import DENSE_GRAPH, POWER_LAW_GRAPH, ROAD_GRAPH
from benchmarks.harness import Stage

WIDTH = 256


def generate_random_features(graph):
    """Return random encoder inputs. The run time is independent of their values."""
    sample_normal = partial(np.random.default_rng(0).standard_normal, dtype=np.float32)
    return {
        "structural": sample_normal((graph.node_count, 6)),
        "singular_vectors": sample_normal((graph.node_count, 256)),
        "singular_values": np.ones(256, np.float32),
    }


def build_model(layout, device):
    """Build the seeded model, with torch-geometric layers if `layout` is "edge_index" or "csr"."""
    import torch

    from netspectra.netfm.sage.model import SageNetFM

    torch.manual_seed(0)
    model = SageNetFM(WIDTH)
    if layout:
        from benchmarks.sage_peer import ReferenceEncoder

        model.encoder = ReferenceEncoder(model.encoder, layout)
    return model.to(device)


def prepare_inference(graph, device, layout=None):
    """Return the workload that embeds every node of `graph`."""
    import torch

    from netspectra.models.message_passing import SparseOperator
    from netspectra.netfm.sage.model import build_encoder_inputs
    from netspectra.spectral.operators import build_transition_matrix

    encoder = build_model(layout, device).encoder.eval()
    inputs = build_encoder_inputs(graph, generate_random_features(graph), device)
    mean_operator = SparseOperator(build_transition_matrix(graph.adjacency), device)
    return torch.no_grad()(lambda: encoder(inputs, mean_operator).cpu().numpy())


def compute_metrics(graph, embedding):
    """Return embedding statistics that must be equal across implementations."""
    return {"spread": embedding[::10].std(axis=0).mean(), "last_entry": embedding[-1, -1]}


STAGE = Stage(
    {"netspectra": prepare_inference}
    | {layout: partial(prepare_inference, layout=layout) for layout in ("edge_index", "csr")},
    compute_metrics,
    ("pubmed", "com_dblp", POWER_LAW_GRAPH, ROAD_GRAPH, DENSE_GRAPH),
    warm_up_graphs=("power_law:1500:3",),
)
