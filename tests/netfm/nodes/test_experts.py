from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.data.generators import generate_planted_partition
from netspectra.netfm.nodes.features.representations import compute_representations
from netspectra.netfm.nodes.in_context import propagation_experts
from netspectra.netfm.nodes.in_context.closed_form_experts import (
    fit_nearest_centroid,
    fit_nearest_direction,
    fit_ridge,
)
from netspectra.netfm.nodes.in_context.expert_scores import SupportSet
from netspectra.netfm.nodes.in_context.experts import FIRST_STAGE_EXPERTS, PRIOR_SIGNS, fit_experts


def make_support_set(labels, class_count):
    return SupportSet.from_labels(
        np.arange(len(labels)), np.eye(class_count, dtype=np.float32)[labels], np.random.default_rng(0)
    )


@pytest.mark.parametrize(
    "fit, tolerance", [(fit_ridge, 0.03), (fit_nearest_direction, 1e-4), (fit_nearest_centroid, 1e-4)]
)
@pytest.mark.parametrize("width", [5, 100])
def test_validation_scores_match_leave_one_out_refit(fit, tolerance, width):
    # Ridge centres the targets on all rows, so it needs a larger tolerance.
    vectors = (np.random.default_rng(0).normal(size=(60, width)) / width**0.5).astype(np.float32)
    support = make_support_set(np.arange(45) % 3, 3)
    for row, validation_scores in zip(
        support.validation_rows, fit(vectors, support).validation_scores, strict=True
    ):
        train_mask = np.arange(45) != row
        refitted = fit(
            vectors,
            SupportSet.from_labels(
                support.nodes[train_mask], support.targets[train_mask], np.random.default_rng(0)
            ),
        )
        np.testing.assert_allclose(validation_scores, refitted(np.array([row]))[0], atol=tolerance)


def test_validation_scores_do_not_leak_random_labels():
    rng = np.random.default_rng(0)
    graph = replace(
        generate_planted_partition(1000, 4), attributes=sp.csr_array(rng.normal(size=(1000, 50)), dtype="f")
    )
    labels = rng.permutation(900) % 3
    support = make_support_set(labels, 3)
    expert_scores = fit_experts(compute_representations(graph, rng), support, None)
    assert set(expert_scores) == set(FIRST_STAGE_EXPERTS)
    for name in set(FIRST_STAGE_EXPERTS) - set(PRIOR_SIGNS):
        assert (
            expert_scores[name].validation_scores.argmax(axis=1) == labels[support.validation_rows]
        ).mean() < 0.4, name


@pytest.mark.parametrize(
    "fit", [propagation_experts.fit_local_experts, propagation_experts.fit_diffusion_experts]
)
def test_propagation_is_invariant_to_panel_width(fit, monkeypatch):
    graph = generate_planted_partition(200, 5)
    support = make_support_set(graph.labels[:100], 5)
    expected = fit(graph.adjacency, support)
    monkeypatch.setattr(propagation_experts, "PANEL_WIDTH", 14)
    for name, scores in fit(graph.adjacency, support).items():
        np.testing.assert_allclose(scores(slice(None)), expected[name](slice(None)), atol=1e-3)
        np.testing.assert_allclose(scores.validation_scores, expected[name].validation_scores, atol=1e-4)
