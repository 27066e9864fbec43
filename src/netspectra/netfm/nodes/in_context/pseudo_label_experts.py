"""Second-stage experts, fitted to the first-stage class probabilities."""

import numpy as np

from netspectra.netfm.conditional_logit import softmax
from netspectra.netfm.nodes.features.representations import NodeRepresentations
from netspectra.netfm.nodes.in_context.closed_form_experts import invert_regularised
from netspectra.netfm.nodes.in_context.expert_scores import (
    ExpertScores,
    SupportSet,
    build_mass_experts,
    normalise_rows_l1,
)
from netspectra.spectral.operators import multiply_sparse, normalise_rows_l2

REFITTED_REPRESENTATIONS = (
    "spectral.0",
    "spectral.6",
    "structural.own_radial",
    "attributes.own",
    "attributes.near",
)
CLUSTERED_REPRESENTATIONS = ("spectral.2", "spectral.6", "spectral.16", "attributes.far")
PSEUDO_LABEL_EXPERTS = (
    *(f"{representation}.refitted" for representation in REFITTED_REPRESENTATIONS),
    *(f"{representation}.clustered" for representation in CLUSTERED_REPRESENTATIONS),
    *(
        f"{name}{suffix}"
        for name in ("local.pseudo_labels", "diffusion.pseudo_labels")
        for suffix in ("", "_log")
    ),
    "local.messages",
)
"""Expert names, each prefixed by its channel. Checkpoints depend on this order."""
CLUSTER_STEPS = 4
INVERSE_TEMPERATURE = 12
SMOOTHING_STEPS = 4
PANEL_WIDTH = 64
"""Number of class columns smoothed at a time."""


def fit_pseudo_label_experts(
    representations: NodeRepresentations,
    support: SupportSet,
    pseudo_labels: np.ndarray,
    sample: np.ndarray,
    excluded_channel: str | None,
) -> dict[str, ExpertScores]:
    """Fit ridge, clustering and propagation experts to the pseudo-labels.

    Parameters
    ----------
    representations
        Label-independent node representations of the graph.
    support
        Labelled nodes and their validation split.
    pseudo_labels
        Class probabilities, shape (nodes, classes). Overwritten, because a copy can take a gigabyte.
    sample
        Indices of the nodes on which the ridge and clustering experts are fitted.
    excluded_channel
        Name of the input channel to omit, or None.

    Returns
    -------
    expert_scores
        Scores by name, for a subset of `PSEUDO_LABEL_EXPERTS`.
    """
    validation_nodes = support.nodes[support.validation_rows]
    expert_scores = {}
    class_count = pseudo_labels.shape[1]
    for suffix, fit, names in (
        ("refitted", _fit_ridge_weights, REFITTED_REPRESENTATIONS),
        ("clustered", _fit_cluster_directions, CLUSTERED_REPRESENTATIONS),
    ):
        for representation in names:
            if representation in representations.vectors and not representation.startswith(
                f"{excluded_channel}."
            ):
                vectors = representations.vectors[representation]
                weights = fit(vectors[sample], pseudo_labels[sample])
                expert_scores[f"{representation}.{suffix}"] = ExpertScores(
                    vectors, weights, vectors[validation_nodes] @ weights
                )
    neighbour_means = multiply_sparse(representations.transition, pseudo_labels)
    if excluded_channel != "local":
        expert_scores |= build_mass_experts(
            "local.pseudo_labels", neighbour_means, neighbour_means[validation_nodes], 0.05 / class_count
        )
        strengths = representations.adjacency.sum(axis=1)[:, None]
        joint = pseudo_labels.T @ (strengths * neighbour_means) + 1 / class_count
        compatibility = normalise_rows_l1(joint) / normalise_rows_l1(joint.sum(axis=0))
        # One iteration of belief propagation, which also handles heterophilous classes.
        messages = multiply_sparse(
            representations.adjacency, np.log(pseudo_labels @ compatibility.T, out=pseudo_labels)
        )
        messages /= np.sqrt(strengths + 1)
        expert_scores["local.messages"] = ExpertScores(messages, None, messages[validation_nodes])
    if excluded_channel != "diffusion":
        for start in range(0, class_count, PANEL_WIDTH):
            smoothed = neighbour_means[:, start : start + PANEL_WIDTH]
            for _ in range(SMOOTHING_STEPS):
                smoothed = 0.3 * smoothed + 0.7 * multiply_sparse(representations.transition, smoothed)
            pseudo_labels[:, start : start + PANEL_WIDTH] = smoothed
        expert_scores |= build_mass_experts(
            "diffusion.pseudo_labels", pseudo_labels, pseudo_labels[validation_nodes], 0.05 / class_count
        )
    return expert_scores


def _fit_ridge_weights(vectors: np.ndarray, pseudo_labels: np.ndarray) -> np.ndarray:
    sharpened = normalise_rows_l1(pseudo_labels**2)
    covariance = invert_regularised(vectors.T @ vectors, 0.002 * len(vectors))
    return covariance @ (vectors.T @ (sharpened - sharpened.mean(axis=0)))


def _fit_cluster_directions(vectors: np.ndarray, pseudo_labels: np.ndarray) -> np.ndarray:
    """Return class directions from soft spherical k-means, with the pseudo-labels as a prior."""
    responsibilities, log_prior = normalise_rows_l1(pseudo_labels**2), np.log(pseudo_labels + 1e-4) / 2
    for _ in range(CLUSTER_STEPS):
        responsibilities = softmax(
            INVERSE_TEMPERATURE * (vectors @ normalise_rows_l2(responsibilities.T @ vectors).T) + log_prior
        )
    return normalise_rows_l2(responsibilities.T @ vectors).T
