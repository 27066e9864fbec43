"""NetFM's embedding: principal components of the concatenated scales and smoothed attributes."""

import numpy as np

from netspectra.graph import Graph
from netspectra.netfm.edge_weights import compress_weights
from netspectra.netfm.nodes.features.multiscale import (
    EMBEDDING_WIDTH,
    SCALE_WIDTHS,
    compute_leading_eigenvectors,
    compute_scale_embeddings,
)
from netspectra.netfm.nodes.features.projections import compute_principal_axes
from netspectra.netfm.nodes.features.representations import compute_attribute_vectors
from netspectra.spectral.blocks import canonicalise_signs
from netspectra.spectral.operators import normalise_rows_l2


def compute_embedding(graph: Graph, excluded_channel: str | None, rng: np.random.Generator) -> np.ndarray:
    """Project the concatenated scales and attributes on their leading principal axes.

    Parameters
    ----------
    graph
        Input graph.
    excluded_channel
        Name of the input channel to omit, or None.
    rng
        Random number generator.

    Returns
    -------
    embedding
        Shape (nodes, EMBEDDING_WIDTH), with unit rows. A node without edges or attributes has a zero row.
    """
    scale_embeddings, attributes = compute_embedding_blocks(graph, excluded_channel, rng)
    concatenated = np.hstack([*scale_embeddings, attributes * len(scale_embeddings) ** 0.5])
    rows = normalise_rows_l2(
        canonicalise_signs(concatenated @ compute_principal_axes(concatenated)[0][:, :EMBEDDING_WIDTH])
    )
    return np.pad(rows, [(0, 0), (0, EMBEDDING_WIDTH - rows.shape[1])])


def compute_embedding_blocks(
    graph: Graph, excluded_channel: str | None, rng: np.random.Generator
) -> tuple[list[np.ndarray], np.ndarray]:
    """Compute the blocks that the embedding and the community detection concatenate.

    Parameters
    ----------
    graph
        Input graph.
    excluded_channel
        Name of the input channel to omit, or None.
    rng
        Random number generator.

    Returns
    -------
    scale_embeddings
        One array per scale, finest first.
    attributes
        Smoothed attributes, with zero columns if they are absent or excluded.
    """
    adjacency = compress_weights(graph.adjacency)
    if excluded_channel == "spectral":
        initial_vectors = rng.standard_normal((graph.node_count, EMBEDDING_WIDTH), np.float32)
    else:
        initial_vectors = compute_leading_eigenvectors(adjacency, rng)
    scale_embeddings = list(
        compute_scale_embeddings(
            adjacency,
            initial_vectors,
            {0: EMBEDDING_WIDTH} if excluded_channel == "diffusion" else SCALE_WIDTHS,
        ).values()
    )
    attributes = (
        {}
        if excluded_channel == "attributes"
        else compute_attribute_vectors(adjacency, graph.attributes, rng)
    )
    return scale_embeddings, attributes.get("attributes.far", np.empty((graph.node_count, 0), np.float32))
