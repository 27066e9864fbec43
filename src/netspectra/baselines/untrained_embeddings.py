"""Baseline embeddings that require no training.

Each function takes a graph and a `Context`, and returns an array of shape (node_count, width).
"""

import numpy as np

from netspectra.features.structural import standardise_log_features
from netspectra.graph import Graph
from netspectra.tasks.context import Context


def embed_random(graph: Graph, context: Context) -> np.ndarray:
    """Sample `params["dimensions"]` standard normal values per node."""
    shape = graph.node_count, context.params["dimensions"]
    return np.random.default_rng(context.seed).standard_normal(shape, np.float32)


def embed_structural(graph: Graph, context: Context) -> np.ndarray:
    """Return the standardised logarithms of the structural features."""
    return standardise_log_features(context.arrays["structural"])


def embed_svd(graph: Graph, context: Context) -> np.ndarray:
    """Return `U S^1/2`, whose inner products approximate the adjacency where its eigenvalues are positive."""
    columns = context.arrays["singular_vectors"] * np.sqrt(context.arrays["singular_values"])
    return columns[:, : context.params["dimensions"]]


def embed_laplacian(graph: Graph, context: Context) -> np.ndarray:
    """Return the first `params["dimensions"]` non-trivial Laplacian eigenvectors (Laplacian eigenmaps)."""
    return context.arrays["vectors"][:, : context.params["dimensions"]].astype(np.float32)
