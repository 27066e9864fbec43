"""Entry point of NetFM's community detection, which uses no pretrained weights."""

import logging

import numpy as np

from netspectra.netfm.communities.block_model import find_communities
from netspectra.netfm.weights import get_excluded_channel
from netspectra.tasks.communities.kmeans import choose_community_count
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

log = logging.getLogger(__name__)


def communities(view: View, context: Context) -> np.ndarray:
    """Assign each node to a community.

    Parameters
    ----------
    view
        Graph and, if known, the number of communities.
    context
        Seed and the optional parameter `without`.

    Returns
    -------
    communities
        Community indices, shape (nodes,).
    """
    community_count = choose_community_count(view, context.seed)
    log.info("finding %d communities among %d nodes", community_count, view.graph.node_count)
    return find_communities(
        view.graph, community_count, get_excluded_channel(context), np.random.default_rng(context.seed)
    )
