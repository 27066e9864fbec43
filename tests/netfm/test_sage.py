import numpy as np
import pytest
import torch

from netspectra.data.generators import generate_planted_partition
from netspectra.errors import UserError
from netspectra.features.cached import structural, svd
from netspectra.graph import Graph
from netspectra.models.checkpoint import load_checkpoint, read_card
from netspectra.models.layers import Linear
from netspectra.models.message_passing import SparseOperator
from netspectra.netfm.sage import pretraining
from netspectra.netfm.sage.batches import BatchSampler
from netspectra.netfm.sage.model import SageBlock, SageNetFM, build_encoder_inputs, migrate_weights
from netspectra.spectral.operators import build_transition_matrix

GRAPHS = {
    f"g{n}": generate_planted_partition(nodes=n, classes=3, degree=8, mixing=0.1, seed=n) for n in (100, 400)
}
CONFIG = {"seed": 0, "epochs": 3, "steps_per_epoch": 20, "learning_rate": 0.01, "weight_decay": 1e-4}
CONFIG |= {"width": 32, "whole_graph_limit": 200}  # the larger graph uses neighbour sampling


@pytest.fixture(scope="module")
def features():
    return {
        name: structural.compute_arrays(graph) | svd.compute_arrays(graph) for name, graph in GRAPHS.items()
    }


@pytest.fixture(scope="module")
def uninterrupted_result(features, tmp_path_factory):
    return pretraining.pretrain(GRAPHS, CONFIG, tmp_path_factory.mktemp("sage") / "resume", "cpu", features)


def test_head_losses_decrease_and_gate_and_loss_weights_change(uninterrupted_result):
    first, *_, last = uninterrupted_result[1]["history"]
    assert all(last[f"{head}_loss"] < first[f"{head}_loss"] for head in ("links", "structure"))
    assert all(
        abs(last[name] - 0.5) > 1e-3 for name in ("gate", *(f"{head}_weight" for head in pretraining.HEADS))
    )


def test_interrupted_run_resumes_to_identical_weights(features, uninterrupted_result, tmp_path, monkeypatch):
    resume, steps, compute_head_losses = tmp_path / "resume", [], pretraining.compute_head_losses

    def interrupt_at_step_50(*arguments):
        steps.append(1)
        if len(steps) == 50:
            raise KeyboardInterrupt
        return compute_head_losses(*arguments)

    monkeypatch.setattr(pretraining, "compute_head_losses", interrupt_at_step_50)
    with pytest.raises(KeyboardInterrupt):
        pretraining.pretrain(GRAPHS, CONFIG, resume, "cpu", features)
    assert len(read_card(resume)["history"]) == 2
    weights, _ = pretraining.pretrain(GRAPHS, CONFIG, resume, "cpu", features)
    assert len(steps) == 50 + 20
    assert all(torch.equal(weights[name], tensor) for name, tensor in uninterrupted_result[0].items())
    with pytest.raises(UserError, match="version 1 of the features"):
        load_checkpoint(resume, "netfm_sage", 2)


@pytest.mark.parametrize("corrupt", [lambda data: data[:200], lambda data: data[:-4] + b"\x01\x02\x03\x04"])
def test_corrupt_resume_file_restarts_training(features, tmp_path, corrupt, caplog):
    resume, short_config = tmp_path / "resume", CONFIG | {"epochs": 1, "steps_per_epoch": 2}
    expected, _ = pretraining.pretrain(GRAPHS, short_config, resume, "cpu", features)
    resume.write_bytes(corrupt(resume.read_bytes()))
    weights, _ = pretraining.pretrain(GRAPHS, short_config, resume, "cpu", features)
    assert "starts again" in caplog.text and all(
        torch.equal(weights[name], expected[name]) for name in expected
    )


@pytest.mark.parametrize("limit", [0, 400])
def test_batch_excludes_held_out_edges_and_preserves_weights(limit):
    edges, rng = GRAPHS["g400"].edges(), np.random.default_rng(0)
    graph = Graph.from_edges(edges, 400, rng.uniform(1, 9, len(edges)))
    nodes, _, pairs, transition = BatchSampler(graph, limit).sample_batch(rng)
    adjacency = (graph if nodes is None else graph.subgraph(nodes)).adjacency
    first, second = np.split(pairs, 2)[0].T
    assert adjacency[first, second].all()
    assert not transition[first, second].any() and not transition[second, first].any()
    assert transition.nnz / 2 == pytest.approx(9 * len(first), abs=10)
    visible_adjacency = (adjacency * (transition > 0)).tocsr()
    np.testing.assert_allclose(
        transition.toarray(), build_transition_matrix(visible_adjacency).toarray(), rtol=1e-5
    )


@pytest.mark.parametrize("row_count", [0, 1, 50])
def test_linear_output_is_identical_with_and_without_gradients(row_count):
    layer, inputs = Linear(8, 4).eval(), torch.randn(row_count, 8)
    torch.testing.assert_close(torch.no_grad()(layer)(inputs), layer(inputs))


def test_chunked_inference_matches_full_graph(features, gpu, monkeypatch):
    for limit in "CPU_CHUNK_ROWS", "GPU_CHUNK_ROWS":
        monkeypatch.setattr(f"netspectra.netfm.sage.model.{limit}", 37)
    graph, encoder = GRAPHS["g400"], SageNetFM(16).encoder.eval()
    expected = encoder(
        build_encoder_inputs(graph, features["g400"], "cpu"),
        SparseOperator(build_transition_matrix(graph.adjacency), "cpu"),
    )
    for device in "cpu", gpu:
        with torch.no_grad():
            aggregate = SparseOperator(build_transition_matrix(graph.adjacency), device)
            actual = encoder.to(device)(build_encoder_inputs(graph, features["g400"], device), aggregate)
        torch.testing.assert_close(actual.cpu(), expected, atol=1e-4, rtol=1e-4)


def test_gpu_loss_matches_cpu_within_10_percent(features, uninterrupted_result, gpu, tmp_path):
    """Both devices use identical batches, but dropout masks and rounding differ."""
    _, card = pretraining.pretrain(GRAPHS, CONFIG, tmp_path / "resume", gpu, features)
    assert card["history"][-1]["loss"] == pytest.approx(
        uninterrupted_result[1]["history"][-1]["loss"], rel=0.1
    )
    longer_config = CONFIG | {"epochs": 4, "steps_per_epoch": 2}
    _, resumed = pretraining.pretrain(GRAPHS, longer_config, tmp_path / "resume", gpu, features)
    assert resumed["history"][:-1] == card["history"]


def test_layer_output_and_gradient_match_torch_geometric():
    from torch_geometric.nn import SAGEConv

    graph, layer, reference = GRAPHS["g100"], SageBlock(8, is_last=True), SAGEConv(8, 8)
    layer.finish = torch.nn.Identity()
    weights = torch.cat([reference.lin_r.weight, reference.lin_l.weight]).T
    layer.convolution.load_state_dict({"weights": weights, "bias": reference.lin_l.bias})
    inputs = torch.randn(100, 8, requires_grad=True)
    actual = layer(inputs, SparseOperator(build_transition_matrix(graph.adjacency), "cpu")(inputs))
    expected = reference(inputs, torch.as_tensor(np.array(graph.adjacency.nonzero()), dtype=torch.long))
    torch.testing.assert_close(actual, expected)
    torch.testing.assert_close(
        *(torch.autograd.grad(output.square().sum(), inputs)[0] for output in (actual, expected))
    )


def test_migration_converts_separate_linear_layers_and_is_idempotent():
    model, own, neighbours = SageNetFM(8), torch.nn.Linear(8, 8), torch.nn.Linear(8, 8, bias=False)
    tensors = {name: tensor for name, tensor in model.state_dict().items() if ".convolution." not in name}
    for index in range(len(model.encoder.layers)):
        tensors |= own.state_dict(prefix=f"encoder.layers.{index}.own.")
        tensors |= neighbours.state_dict(prefix=f"encoder.layers.{index}.neighbours.")
    model.load_state_dict(migrate_weights(tensors))
    self_features, neighbour_mean = torch.randn(2, 5, 8)
    for layer in model.encoder.layers:
        torch.testing.assert_close(
            layer.convolution.combine(self_features, neighbour_mean),
            own(self_features) + neighbours(neighbour_mean),
        )
    torch.testing.assert_close(migrate_weights(model.state_dict()), dict(model.state_dict()))
