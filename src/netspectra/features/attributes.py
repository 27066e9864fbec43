"""Scaling of node attributes for neural network input."""

import numpy as np
import scipy.sparse as sp

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.graph import Graph
from netspectra.spectral.operators import invert_nonzero, scale_rows_and_columns

SCALINGS = ("none", "rows", "columns")
MAX_UNSCALED_MAGNITUDE = 32
"""Much larger inputs prevent a network from learning, both from them and from the small columns."""


def get_scaled_attributes(graph: Graph, scaling: str = "none") -> sp.csr_array:
    """Return the graph's node attributes, scaled without loss of sparsity.

    If any magnitude exceeds `MAX_UNSCALED_MAGNITUDE`, each column is first divided by its largest magnitude.

    Parameters
    ----------
    graph
        Graph with node attributes.
    scaling
        "none", "rows" (unit L2 norm per row) or "columns" (unit root mean square per column).

    Returns
    -------
    attributes
        Shape (node_count, attribute_count).

    Raises
    ------
    UserError
        If the graph has no attributes, or `scaling` is unknown.
    """
    if (attributes := graph.attributes) is None or not attributes.shape[1]:
        raise UserError(
            "This method requires node attributes; got 0 attribute columns. Provide attributes, or select "
            "another method."
        )
    if scaling not in SCALINGS:
        raise make_unknown_name_error("scaling", scaling, SCALINGS)
    row_ones, column_ones = (np.ones(size, np.float32) for size in attributes.shape)
    if np.abs(attributes.data).max(initial=0) > MAX_UNSCALED_MAGNITUDE:
        attributes = scale_rows_and_columns(
            attributes, row_ones, invert_nonzero(abs(attributes).max(axis=0).toarray().ravel())
        )
    if scaling == "rows":
        return scale_rows_and_columns(
            attributes, invert_nonzero(np.sqrt(attributes.power(2).sum(axis=1))), column_ones
        )
    if scaling == "columns":
        return scale_rows_and_columns(
            attributes, row_ones, invert_nonzero(np.sqrt(attributes.power(2).mean(axis=0)))
        )
    return attributes
