from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch
from torch_geometric.nn import GCNConv

from netspectra.baselines import ncn
from netspectra.data.generators import generate_planted_partition
from netspectra.errors import UserError
from netspectra.methods.run import run_step
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.table import LINKS, SUPERVISED

GRAPH = generate_planted_partition(nodes=240, classes=8, degree=12, mixing=0.05, seed=0)
ATTRIBUTES = np.random.default_rng(0).normal(size=(240, 8)) + 3 * np.eye(8)[GRAPH.labels]
ATTRIBUTED_GRAPH = replace(GRAPH, attributes=sp.csr_array(ATTRIBUTES, dtype=np.float32))


def run_ncn(view, **params):
    context = Context(params={"width": 32, "epochs": 60} | params)
    return run_step(METHODS["ncn"], METHODS["ncn"].steps[LINKS, SUPERVISED], view, context)


@pytest.mark.parametrize("graph", [GRAPH, ATTRIBUTED_GRAPH], ids=["topology", "attributes"])
def test_training_separates_hidden_edges(graph):
    view, answers = make_view(graph, LINKS, 0, None)
    untrained, trained = (
        score_predictions(LINKS, run_ncn(view, learning_rate=rate), answers)["auc"] for rate in (0, 0.003)
    )
    assert trained > max(0.85, untrained + 0.02)


@torch.no_grad()
def test_batch_matches_dense_model_on_torch_geometric_encoder():
    model, (adjacency, propagation) = ncn.NCN(ATTRIBUTED_GRAPH, 16, 0.5).eval(), ncn.build_operators(GRAPH)
    convolution = GCNConv(8, 16, bias=False)
    convolution.lin.weight.copy_(model.input_weight.T)
    embedding = convolution(
        torch.tensor(ATTRIBUTES).float(), torch.tensor(np.array(adjacency.nonzero())).long()
    )
    pairs = np.vstack([GRAPH.edges()[::50], [[0, 239], [5, 5]]])
    dense, (first, second) = torch.tensor(adjacency.toarray()), pairs.T
    sums = (dense[first] * dense[second]) @ (embedding + model.neighbour_mlp(embedding))
    expected = model.output_mlp(model.product_mlp(embedding[first] * embedding[second]) + model.sum_mlp(sums))
    assert torch.allclose(model(adjacency, propagation, pairs), expected[:, 0], atol=1e-4)


def test_training_batch_is_masked(monkeypatch):
    view, original_forward, edge_counts = make_view(GRAPH, LINKS, 0, None)[0], ncn.NCN.forward, []

    def record_forward(model, adjacency, propagation, pairs):
        if model.training:
            positives = pairs[: len(pairs) // 2].T
            edge_counts.append(adjacency[*positives].sum() + propagation[*positives].sum())
        return original_forward(model, adjacency, propagation, pairs)

    monkeypatch.setattr(ncn.NCN, "forward", record_forward)
    run_ncn(view, epochs=3)
    assert edge_counts == [0, 0, 0]


@pytest.mark.parametrize("query_count", [0, 1, 7])
def test_score_depends_on_neither_other_queries_nor_direction(query_count):
    view, _ = make_view(ATTRIBUTED_GRAPH, LINKS, 0, None)
    subset_scores = run_ncn(replace(view, queries=view.queries[:query_count, ::-1]), epochs=3)
    np.testing.assert_allclose(subset_scores, run_ncn(view, epochs=3)[:query_count], atol=1e-5)


def test_graph_without_common_neighbours_is_scored():
    matching = type(GRAPH).from_edges(np.arange(400).reshape(-1, 2), 410)
    view, _ = make_view(GRAPH, LINKS, 0, None)
    assert np.isfinite(run_ncn(replace(view, graph=matching), epochs=3)).all()


@pytest.mark.parametrize(
    "name, value", [("width", 0), ("epochs", 1.5), ("input_dropout", 1), ("learning_rate", "x")]
)
def test_invalid_parameter_is_named(name, value):
    with pytest.raises(UserError, match=name):
        run_ncn(make_view(GRAPH, LINKS, 0, None)[0], **{name: value})
