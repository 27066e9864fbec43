"""Link prediction by the cosine of smoothed TF-IDF attributes."""

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from netspectra.baselines.parameters import get_integer
from netspectra.errors import UserError
from netspectra.features.pair_sums import compute_pair_dot_products
from netspectra.spectral.operators import add_self_loops, invert_nonzero, multiply_sparse, normalise_symmetric
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

COLUMN_BATCH_SIZE = 64
"""Smoothing makes sparse attributes dense, so only this many columns are held at a time."""


def score_attribute_cosine(view: View, context: Context) -> np.ndarray:
    """Score pairs by the cosine of their rows of `S^hops X`.

    X is the TF-IDF of the attributes, with unit rows. S is the symmetrically normalised adjacency matrix
    with self-loops. A zero row has cosine 0.

    Parameters
    ----------
    view
        A link prediction view with attributes.
    context
        `params` holds `hops`.

    Returns
    -------
    scores
        Shape (query_count,).

    Raises
    ------
    UserError
        If the graph has no attributes.
    """
    graph, pairs, hop_count = view.graph, view.queries, get_integer(context, "hops", 0)
    if graph.attributes is None or not graph.attributes.shape[1]:
        raise UserError(
            "attribute_cosine requires node attributes; got 0 attribute columns. "
            "Provide them (--features), or select another method."
        )
    attributes = graph.attributes.astype(np.float64)
    attributes.eliminate_zeros()  # a stored zero would count towards the document frequency
    attributes = TfidfTransformer().fit_transform(attributes).astype(np.float32).tocsc()
    operator = normalise_symmetric(add_self_loops(graph.adjacency))
    products, squared_norms = np.zeros(len(pairs)), np.zeros(graph.node_count)
    for start in range(0, attributes.shape[1], COLUMN_BATCH_SIZE):
        block = attributes[:, start : start + COLUMN_BATCH_SIZE].toarray(order="C")
        for _ in range(hop_count):
            block = multiply_sparse(operator, block)
        products += compute_pair_dot_products(block, pairs)
        squared_norms += np.einsum("ij,ij->i", block, block)
    return products * invert_nonzero(np.sqrt(squared_norms[pairs].prod(axis=1)))
