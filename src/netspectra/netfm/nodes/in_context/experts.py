"""First-stage experts, each of which maps the given labels to a score per node and class."""

import numpy as np

from netspectra.netfm.nodes.features.representations import NodeRepresentations
from netspectra.netfm.nodes.in_context.closed_form_experts import (
    fit_nearest_centroid,
    fit_nearest_direction,
    fit_ordinal,
    fit_ridge,
)
from netspectra.netfm.nodes.in_context.expert_scores import ExpertScores, SupportSet
from netspectra.netfm.nodes.in_context.propagation_experts import fit_diffusion_experts, fit_local_experts

REPRESENTATIONS_BY_FIT = {
    fit_ridge: (
        *(f"spectral.{name}" for name in ("0", "2", "6", "16", "40", "100", "leading", "radial", "factors")),
        *(f"structural.{name}" for name in ("white", "size_radial", "own_radial", "around_radial")),
        *(f"attributes.{name}" for name in ("own", "radial", "neighbours", "near", "far")),
    ),
    fit_nearest_direction: (
        *(f"spectral.{name}" for name in ("0", "2", "6", "16", "leading")),
        "attributes.own",
        "attributes.far",
    ),
    fit_ordinal: ("structural.size_rank", "structural.ranks"),
    fit_nearest_centroid: ("structural.size", "structural.own", "structural.white"),
}
PRIOR_SIGNS = {"prior.common": 1, "prior.rare": -1}
"""Sign of the log class frequency in each prior expert. Both occur because weights are non-negative."""
FIRST_STAGE_EXPERTS = (
    *(
        f"{representation}.{fit.__name__}"
        for fit, names in REPRESENTATIONS_BY_FIT.items()
        for representation in names
    ),
    *(f"local.{name}{suffix}" for name in ("neighbours", "shared") for suffix in ("", "_log")),
    *(
        f"diffusion.{name}{suffix}"
        for name in ("near", "far", "farthest", "clamped")
        for suffix in ("", "_log")
    ),
    "local.lists",
    "local.compatibility",
    *PRIOR_SIGNS,
)
"""Expert names, each prefixed by its channel. Checkpoints depend on this order."""


def fit_experts(
    representations: NodeRepresentations, support: SupportSet, excluded_channel: str | None
) -> dict[str, ExpertScores]:
    """Fit every first-stage expert whose input is available and not excluded.

    Parameters
    ----------
    representations
        Label-independent node representations of the graph.
    support
        Labelled nodes and their validation split.
    excluded_channel
        Name of the input channel to omit, or None.

    Returns
    -------
    expert_scores
        Scores by name, for a subset of `FIRST_STAGE_EXPERTS`.
    """
    expert_scores = {
        f"{representation}.{fit.__name__}": fit(representations.vectors[representation], support)
        for fit, names in REPRESENTATIONS_BY_FIT.items()
        for representation in names
        if representation in representations.vectors and not representation.startswith(f"{excluded_channel}.")
    }
    for channel, fit_channel in ("local", fit_local_experts), ("diffusion", fit_diffusion_experts):
        if channel != excluded_channel:
            expert_scores |= fit_channel(representations.adjacency, support)
    counts = support.targets.sum(axis=0, keepdims=True)
    ones = np.ones((len(representations.node_features), 1), np.float32)
    for name, sign in PRIOR_SIGNS.items():
        log_frequencies = sign * np.log(counts / counts.mean())
        expert_scores[name] = ExpertScores(
            ones, log_frequencies, log_frequencies.repeat(len(support.validation_rows), axis=0)
        )
    return expert_scores
