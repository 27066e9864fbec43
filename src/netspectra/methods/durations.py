"""Estimate a function's run time for one seed on one core, from rounded-up measurements."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from netspectra.methods.memory import Size, Terms, find_entry


class Duration(NamedTuple):
    """A run time model, in seconds."""

    terms: Terms
    repeats: tuple[str, ...] = ()
    """The parameters whose values multiply the time, such as `epochs`."""
    class_pair: float = 0
    """Seconds per million class pairs. Few-shot heads scale with those, not with the graph."""
    parallel: bool = True


LINEAR_SERIAL = Duration(Terms(1, 10, 3, node_attribute=1), parallel=False)
PARTITIONER = Duration(Terms(5, 50, 30, node_class=3))
NETWORK = Duration(Terms(0.005, node_width=0.02, edge_width=0.005), ("epochs",))
DURATIONS = {
    "data.formats": LINEAR_SERIAL,
    "io": LINEAR_SERIAL,
    "tasks.links.split:split_links": Duration(Terms(10, 100, 10)),
    "tasks.nodes.split:split_nodes": LINEAR_SERIAL,
    "tasks.links.scoring": LINEAR_SERIAL,
    "tasks.nodes.scoring": LINEAR_SERIAL,
    "tasks.partition": LINEAR_SERIAL,
    "tasks.communities": LINEAR_SERIAL,
    "tasks.communities.split": Duration(Terms(1, 50, 8), parallel=False),
    "features.cached": Duration(Terms(2, 150, 5)),
    "features.cached.structural": Duration(Terms(1, 3, 1)),
    "features.eigenspace": Duration(Terms(5, 10, 3, node_dense_attribute=2)),
    "studies.geometry.classifier": NETWORK,
    "studies.geometry.link_predictor": NETWORK,
    "baselines.boosted_trees": Duration(Terms(0.1, 0.3, node_class=0.5), ("iterations",), class_pair=40),
    "baselines.boosted_trees shots": Duration(
        Terms(0.1, 0.3, node_class=0.02), ("iterations",), class_pair=40
    ),
    "baselines.correct_and_smooth": Duration(Terms(0.02, 1, node_class=0.03, edge_class=0.002), ("steps",)),
    "baselines.correct_and_smooth shots": Duration(
        Terms(0.05, 1, node_class=0.12, edge_class=0.012), ("steps",)
    ),
    "baselines.diffusion": Duration(Terms(0.01, node_class=0.003, edge_class=0.001), ("steps",)),
    "baselines.diffusion shots": Duration(Terms(0.02, node_class=0.012, edge_class=0.006), ("steps",)),
    "baselines.residual_gcn": Duration(Terms(0.2, 15, 0.5), ("epochs",)),
    "baselines.ncn": Duration(Terms(0.15, edge=1.2, node_width=0.07), ("epochs",)),
    "baselines.gnn": NETWORK,
    "baselines.gnn halfhop": Duration(Terms(0.005, node_width=0.02, edge_width=0.015), ("epochs",)),
    "tasks.communities.kmeans": Duration(Terms(10, 20, node_class=0.15)),
    "baselines.leiden": Duration(Terms(1, 30, 5), parallel=False),
    "baselines.leiden match_k": Duration(Terms(2, 200, 12), parallel=False),
    "netfm.communities.inference": Duration(Terms(2, 100, 10, node_class=0.3)),
    "netfm.embedding": Duration(Terms(1, 100, 8)),
    "netfm.links.inference": Duration(Terms(10, 200, 10)),
    "netfm.nodes.inference": Duration(Terms(5, 100, 10, node_class=0.8, edge_class=0.06)),
    "baselines.node2vec": Duration(Terms(0.0001, 0.25, 0.001), ("walks", "length", "window"), parallel=False),
    "baselines.fiedler_kmeans": PARTITIONER,
    "baselines.metis": LINEAR_SERIAL,
    "studies.partition.cut_search": PARTITIONER,
    "baselines.spectral_kway": PARTITIONER,
    "baselines.untrained_embeddings": LINEAR_SERIAL,
    "tasks.probe": Duration(Terms(20, 30, node_class=0.2), class_pair=600),
    "studies.eigenspace.classifiers": NETWORK,
    "baselines.proximity:score_personalised_pagerank": Duration(Terms(20, 80, 1)),
    "baselines.proximity:score_resource_allocation": LINEAR_SERIAL,
    "baselines.common_neighbours": Duration(Terms(2, 2, 1)),
    "baselines.katz": Duration(Terms(20, 10, 5)),
    "baselines.attribute_cosine": Duration(Terms(2, 10, 2, node_dense_attribute=0.05)),
    "baselines.boosted_heuristics": Duration(Terms(15, 60, 20, dense_pair=1)),
    "netfm.sage.inference": Duration(Terms(1, 20, 1)),
    "netfm.sage.finetuning": Duration(Terms(10, 50, 1), class_pair=1500),
    "partition.relaxation": PARTITIONER,
    "netfm.pretraining": Duration(Terms(0.15), ("epochs", "steps_per_epoch")),
    "netfm.sage.pretraining": Duration(Terms(0.3), ("epochs", "steps_per_epoch")),
    "scripts": LINEAR_SERIAL,
}
"""Keyed like memory.PEAKS."""
DEFAULT_DURATION = Duration(Terms(30, 3000, 150))
"""For a function without an entry, such as a user's."""


def estimate_seconds(function: str, size: Size, params: Mapping[str, Any]) -> float:
    """Return the estimated run time of `function` for one seed. Parameters are as in `estimate_peak_mb`."""
    duration = find_entry(DURATIONS, function, params) or DEFAULT_DURATION
    iteration_seconds = (
        duration.terms.fixed
        + duration.terms.compute_variable_part(size)
        + duration.class_pair * size.classes**2 / 1e6
    )
    return iteration_seconds * math.prod(_get_repeat_count(params.get(name)) for name in duration.repeats)


def is_parallel(function: str) -> bool:
    """Return whether `function`, given as `module:name`, uses more than one thread."""
    return (find_entry(DURATIONS, function, {}) or DEFAULT_DURATION).parallel


def _get_repeat_count(value: object) -> float:
    """Return `value`, or 100 if it is not a positive integer: it is tuned, or its job will reject it."""
    return value if isinstance(value, int) and value > 0 else 100
