"""The dense inputs of the node classifiers that are not graph networks."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

from netspectra.errors import UserError
from netspectra.features.attributes import get_scaled_attributes
from netspectra.features.structural import standardise_log_features
from netspectra.graph import Graph
from netspectra.spectral.operators import build_transition_matrix, multiply_sparse, normalise_rows_l2
from netspectra.tasks.context import Context

MAX_UNREDUCED_WIDTH = 256
STRUCTURAL_SCALE = 0.15
"""Gives the six structural z-scores about a third of the norm of a node's eigenvector entries."""


def compute_node_inputs(graph: Graph, context: Context) -> list[np.ndarray]:
    """Compute each node's features X, and their neighbourhood means `(D^-1 A)^k X`.

    X holds the attributes. Without attributes, it holds the structural features, and the Laplacian's
    eigenvectors with rows of unit norm.

    Parameters
    ----------
    graph
        The visible graph. The means are weighted, and are 0 for an isolated node.
    context
        `params["hops"]` is the largest k. Attributes that are wider than both `MAX_UNREDUCED_WIDTH` and
        `params["dimensions"]` are reduced to that many singular vectors. `arrays` holds the structural and
        eigenpair features if the graph has no attributes.

    Returns
    -------
    blocks
        For k from 0 to `hops`, a float32 array of shape (node_count, width).
    """
    check_range(context.params, "hops", 0, is_integer=True)
    check_range(context.params, "dimensions", 1, is_integer=True)
    blocks = [_compute_own_features(graph, context).astype(np.float32, copy=False)]
    transition = build_transition_matrix(graph.adjacency)
    for _ in range(context.params["hops"]):
        blocks.append(multiply_sparse(transition, blocks[-1]))
    return blocks


def check_range(
    params: Mapping[str, Any], name: str, minimum: float, limit: float = np.inf, is_integer: bool = False
) -> None:
    """Raise UserError unless `params[name]` is a number, or an integer, in [minimum, limit)."""
    value = params[name]
    if type(value) not in ((int,) if is_integer else (int, float)) or not minimum <= value < limit:
        kind = "an integer" if is_integer else "a number"
        raise UserError(f"{name} must be {kind} in [{minimum}, {limit}); got {value!r}.")


def _compute_own_features(graph: Graph, context: Context) -> np.ndarray:
    if graph.attributes is None and "structural" in context.arrays:
        structural = STRUCTURAL_SCALE * standardise_log_features(context.arrays["structural"])
        return np.hstack([structural, normalise_rows_l2(context.arrays["vectors"])])
    attributes, dimensions = get_scaled_attributes(graph), context.params["dimensions"]
    if attributes.shape[1] <= max(MAX_UNREDUCED_WIDTH, dimensions):
        return np.asarray(attributes.toarray())
    vectors, values, _ = randomized_svd(attributes, dimensions, random_state=context.seed)
    return np.asarray(vectors * values)
