"""Entry point of NetFM's link prediction: the frozen network and a correction fitted to the input graph."""

import logging
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import expit

from netspectra.graph import Graph
from netspectra.netfm.channels import CHANNELS
from netspectra.netfm.links.correction import apply_correction, build_design_matrix, fit_correction
from netspectra.netfm.links.episodes import add_isolated_nodes, sample_link_episode
from netspectra.netfm.links.features.extractor import PairFeatureExtractor
from netspectra.netfm.weights import get_excluded_channel, load_submodel_weights
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

BATCH_SIZE = 1 << 17
TARGET_EDGE_COUNT = 3000
"""Number of held-out edges to fit the correction on."""
MAX_ADAPTATION_EPISODES = 4
HELD_OUT_FRACTION = 0.1
ISOLATED_FRACTION = 0.05
"""Fraction of isolated nodes in an adaptation episode.

The graph's own fraction is not used: the commands add an isolated node per unknown name, and a score must not
depend on the other queries.
"""

log = logging.getLogger(__name__)


def links(view: View, context: Context) -> np.ndarray:
    """Predict the probability that each query pair is a missing edge.

    The prior is balanced between missing edges and uniform negatives. The view's examples are ignored, so
    that the leaderboard and the command, which has no examples, give the same scores.

    Parameters
    ----------
    view
        Graph and query pairs.
    context
        Seed, checkpoint and the optional parameters `without` and `untrained`.

    Returns
    -------
    scores
        Shape (queries,). An existing edge scores 1 and a self-pair scores 0.
    """
    weights, graph = load_submodel_weights(context, "links"), view.graph
    queries = view.queries.reshape(-1, 2)
    scores = np.full(len(queries), 0.5)
    if graph.edge_count and len(queries):
        build_design = partial(
            build_design_matrix, weights, enabled_channels=np.array(CHANNELS) != get_excluded_channel(context)
        )
        coefficients = fit_correction(
            [
                (build_design(features[:, column], channels), np.full(len(features), target))
                for features, channels in _sample_adaptation_episodes(graph, context.seed)
                for column, target in enumerate((1, 0))
            ]
        )
        log.info("precomputing pair features on %d edges", graph.edge_count)
        extractor = PairFeatureExtractor(graph, context.seed)
        for batch in np.array_split(np.argsort(queries[:, 0]), len(queries) // BATCH_SIZE + 1):
            log.info("scoring %d of %d pairs", len(batch), len(queries))
            scores[batch] = expit(
                apply_correction(build_design(extractor(queries[batch]), extractor.channels), coefficients)
            )
        scores[graph.adjacency[queries[:, 0], queries[:, 1]] > 0] = 1
    scores[queries[:, 0] == queries[:, 1]] = 0
    return scores


def _sample_adaptation_episodes(graph: Graph, seed: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield episodes until they hold at least two thirds of `TARGET_EDGE_COUNT` edges."""
    rng, remaining_count = np.random.default_rng([seed, 1]), TARGET_EDGE_COUNT
    for _ in range(MAX_ADAPTATION_EPISODES):
        if remaining_count <= TARGET_EDGE_COUNT / 3:
            return
        log.info("sampling held-out edges for the correction")
        if episode := sample_link_episode(
            add_isolated_nodes(graph, ISOLATED_FRACTION, rng),
            HELD_OUT_FRACTION,
            remaining_count,
            ["uniform"],
            rng,
        ):
            remaining_count -= len(episode.features)
            yield episode
