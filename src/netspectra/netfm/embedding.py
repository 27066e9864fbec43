"""Entry point of NetFM's node embedding, which uses no pretrained weights."""

import logging

import numpy as np

from netspectra.graph import Graph
from netspectra.netfm.nodes.features.embedding import compute_embedding
from netspectra.netfm.weights import get_excluded_channel
from netspectra.tasks.context import Context

log = logging.getLogger(__name__)


def embed(graph: Graph, context: Context) -> np.ndarray:
    """Compute the multiscale spectral embedding of a graph.

    Parameters
    ----------
    graph
        Input graph.
    context
        Seed and the optional parameter `without`.

    Returns
    -------
    embedding
        Shape (nodes, 128). Each row has unit norm or is zero.
    """
    log.info("embedding %d nodes", graph.node_count)
    return compute_embedding(graph, get_excluded_channel(context), np.random.default_rng(context.seed))
