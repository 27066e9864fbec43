"""The code paths for large graphs, run on a small graph with lowered thresholds."""

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from netspectra.baselines import diffusion, proximity
from netspectra.data.generators import generate_overlapping_communities, generate_planted_partition
from netspectra.features import sampling
from netspectra.graph import compute_pair_keys
from netspectra.methods import run
from netspectra.models import gcn, logistic
from netspectra.netfm.nodes.in_context import propagation_experts, pseudo_label_experts
from netspectra.netfm.sage import finetuning
from netspectra.netfm.sage.model import SageEncoder
from netspectra.registry import METHODS
from netspectra.tasks.communities import kmeans
from netspectra.tasks.context import Context
from netspectra.tasks.criteria import compute_auc
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.links import split
from netspectra.tasks.table import COMMUNITIES, FEW_SHOT, LINKS, NODES, SUPERVISED, ZERO_SHOT
from netspectra.tasks.visibility import create_visible_graph

GRAPH = generate_planted_partition(nodes=400, classes=5, degree=24, mixing=0.2, seed=0)
MULTILABEL_GRAPH = generate_overlapping_communities(nodes=300, classes=5, seed=0)


def evaluate_method(name, task, setting, graph=GRAPH, **params):
    view, answers = make_view(graph, task, 0, 10 if setting == FEW_SHOT else None)
    predictions = run.run_step(
        METHODS[name], METHODS[name].steps[task, setting], view, Context(params=params)
    )
    return predictions, score_predictions(task, predictions, answers)


def record_sampled_blocks(monkeypatch, module):
    blocks = []
    monkeypatch.setattr(
        module,
        "sample_row_entries",
        lambda *arguments: blocks.append(sampling.sample_row_entries(*arguments)) or blocks[-1],
    )
    return blocks


def test_row_sampling_is_bounded_and_unbiased():
    rng, rows = np.random.default_rng(0), np.array([3, 0, 3, 1])
    dense = rng.random((4, 12)) * (np.arange(12) < np.array([[0], [2], [5], [12]]))
    samples = [sampling.sample_row_entries(sp.csr_array(dense), rows, 3, rng) for _ in range(2000)]
    assert np.diff(samples[0].indptr).tolist() == [3, 0, 3, 2]
    assert np.mean([sample.toarray() for sample in samples], axis=0) == pytest.approx(dense[rows], abs=0.15)


def test_sampling_all_neighbours_matches_full_batch(monkeypatch):
    monkeypatch.setattr(gcn, "FAN_OUT", (400, 400, 400))
    model, features, nodes = gcn.GCN(4, 8, 3, 0.5).eval(), torch.randn(400, 4), np.array([9, 2, 300])
    propagator = gcn.GCNPropagator(generate_planted_partition(400, 4, degree=3).adjacency, "cpu")
    sampled = propagator.compute_outputs(model, features, nodes, np.random.default_rng(0))
    torch.testing.assert_close(sampled, propagator.compute_outputs(model, features, nodes))


@pytest.mark.parametrize("task, metric, min_score", [(NODES, "accuracy", 0.9), (LINKS, "auc", 0.7)])
def test_gcn_samples_only_above_threshold_and_learns(monkeypatch, task, metric, min_score):
    blocks = record_sampled_blocks(monkeypatch, gcn)
    evaluate_method("gcn", task, SUPERVISED, width=16, epochs=1)
    assert not blocks
    monkeypatch.setattr(sampling, "MAX_FULL_BATCH_EDGES", 1000)
    assert evaluate_method("gcn", task, SUPERVISED, width=16, epochs=25)[1][metric] > min_score
    assert max(np.diff(block.indptr).max() for block in blocks) == max(gcn.FAN_OUT)


def test_fine_tuning_samples_only_above_threshold(monkeypatch):
    torch.manual_seed(0)
    encoder, blocks = SageEncoder(64).eval(), record_sampled_blocks(monkeypatch, finetuning)
    monkeypatch.setattr(finetuning, "load_encoder", lambda context: encoder)
    full_batch_accuracy = evaluate_method("netfm_sage", NODES, FEW_SHOT, finetune_steps=2)[1]["accuracy"]
    assert not blocks
    monkeypatch.setattr(sampling, "MAX_FULL_BATCH_NODES", 100)
    monkeypatch.setattr(finetuning, "SCALING_SAMPLE_SIZE", 100)
    assert evaluate_method("netfm_sage", NODES, FEW_SHOT, finetune_steps=2)[1]["accuracy"] == pytest.approx(
        full_batch_accuracy, abs=0.02
    )
    assert max(np.diff(block.indptr).max() for block in blocks) == finetuning.FAN_OUT


@pytest.mark.parametrize("graph", [GRAPH, MULTILABEL_GRAPH], ids=["classes", "labels"])
@pytest.mark.parametrize("name", ["label_propagation", "personalised_pagerank", "netfm_released"])
def test_narrow_panels_and_lower_precision_stay_within_tolerance(monkeypatch, name, graph):
    expected, _ = evaluate_method(name, NODES, FEW_SHOT, graph)
    monkeypatch.setattr(diffusion, "PANEL_WIDTH", 2)
    monkeypatch.setattr(pseudo_label_experts, "PANEL_WIDTH", 1)
    monkeypatch.setattr(propagation_experts, "PANEL_WIDTH", 32)
    monkeypatch.setattr(propagation_experts, "NARROW_PANEL_MIN_NODES", 0)
    monkeypatch.setattr(propagation_experts, "FLOAT16_MIN_ENTRIES", 0)
    monkeypatch.setattr(diffusion, "DOUBLE_PRECISION_ENTRIES", 0)
    errors = np.abs(evaluate_method(name, NODES, FEW_SHOT, graph)[0] - expected)
    # On some processors, rounding alone moves a few of NetFM's probabilities by 0.009.
    assert np.quantile(errors, 0.95) < 2e-3 and errors.max() < (0.02 if name == "netfm_released" else 2e-3)


@pytest.mark.parametrize("is_multinomial", [True, False])
def test_mini_batch_solver_matches_lbfgs(monkeypatch, is_multinomial):
    rng = np.random.default_rng(0)
    labels = rng.choice(3, 600, p=[0.7, 0.25, 0.05])
    features = ((rng.normal(size=(600, 5)) + np.eye(3, 5)[labels]) * [10, 1, 0.1, 1, 0]).astype(np.float32)
    arguments = features, labels if is_multinomial else labels[:, None] == np.arange(3), 3, [3.0]
    (exact,) = logistic.fit_logistic_path(*arguments)
    monkeypatch.setattr(logistic, "MINI_BATCH_MIN_ENTRIES", 0)
    (batched,) = logistic.fit_logistic_path(*arguments)
    assert (
        0
        < np.abs(batched.predict_probabilities(features) - exact.predict_probabilities(features)).max()
        < 0.03
    )


def test_sampled_k_means_assigns_every_node(monkeypatch):
    monkeypatch.setattr(kmeans, "MIN_SAMPLE_SIZE", 100)
    monkeypatch.setattr(kmeans, "SAMPLES_PER_COMMUNITY", 1)
    assert evaluate_method("svd", COMMUNITIES, ZERO_SHOT, dimensions=5)[1]["nmi"] > 0.9


def test_push_pagerank_ranks_non_adjacent_pairs_at_coarse_tolerance(monkeypatch):
    monkeypatch.setattr(proximity, "TOLERANCE", 0.1)  # only the pair's endpoints exceed it
    view, answers = make_view(GRAPH, LINKS, 0)
    predictions = proximity.compute_push_pagerank(view.graph.adjacency, view.queries, 0.85)
    assert compute_auc(predictions[answers["edges"]], predictions[answers["uniform"]]) > 0.7


def test_link_split_caps_queries_and_hides_all_held_out_edges(monkeypatch):
    _, answers = split.split_links(GRAPH, 0)
    monkeypatch.setattr(split, "MAX_TEST_EDGES", 50)
    monkeypatch.setattr(split, "MAX_VALID_EDGES", 20)
    view, capped_answers = split.split_links(GRAPH, 0)
    assert len(answers["edges"]) > len(capped_answers["edges"]) == len(capped_answers["hard"]) == 50
    assert [len(valid) for valid in view.valid] == [40] * 3
    assert (view.graph.adjacency != create_visible_graph(GRAPH, 0).adjacency).nnz == 0
    test_edges = view.queries[capped_answers["edges"]]
    assert GRAPH.adjacency[*test_edges.T].all() and not view.graph.adjacency[*test_edges.T].any()
    assert not np.isin(
        compute_pair_keys(test_edges, 400),
        compute_pair_keys(view.valid[0].items[view.valid[0].targets == 1], 400),
    ).any()
