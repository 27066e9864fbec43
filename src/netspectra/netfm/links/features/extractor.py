"""Input features of the link model: one row per node pair, with graph-independent column semantics.

A row concatenates the symmetric features, the mean of the per-endpoint features, and half their difference.
Swapping the endpoints negates the last part only.
"""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import reverse_cuthill_mckee

from netspectra.features.structural import count_triangles
from netspectra.graph import Graph
from netspectra.netfm.channels import CHANNELS
from netspectra.netfm.edge_weights import compress_weights
from netspectra.netfm.links.features.attributes import AttributeFeatures
from netspectra.netfm.links.features.columns import FeatureColumns
from netspectra.netfm.links.features.diffusion import DiffusionFeatures
from netspectra.netfm.links.features.distances import DistanceFeatures
from netspectra.netfm.links.features.neighbourhoods import NeighbourhoodFeatures
from netspectra.netfm.links.features.spectrum import SpectralFeatures
from netspectra.netfm.links.features.structure import ContextFeatures, StructuralFeatures

_FEATURE_GROUPS = (
    ("local", NeighbourhoodFeatures.column_counts),
    ("local", DistanceFeatures.column_counts),
    ("diffusion", DiffusionFeatures.column_counts),
    ("spectral", SpectralFeatures.column_counts),
    ("structural", StructuralFeatures.column_counts),
    ("context", ContextFeatures.column_counts),
    ("attributes", AttributeFeatures.column_counts),
)
COLUMN_GROUPS = np.concatenate(
    [
        np.repeat(range(len(_FEATURE_GROUPS)), [column_counts[part] for _, column_counts in _FEATURE_GROUPS])
        for part in (0, 1, 1)
    ]
)
COLUMN_CHANNELS = np.array([CHANNELS.index(channel) for channel, _ in _FEATURE_GROUPS])[COLUMN_GROUPS]
"""Index into `CHANNELS` of each column."""
FEATURE_COUNT = len(COLUMN_CHANNELS)
SYMMETRIC_FEATURE_COUNT = FEATURE_COUNT - sum(per_endpoint for _, (_, per_endpoint) in _FEATURE_GROUPS)
"""Number of leading columns that are invariant to endpoint order."""


class PairFeatureExtractor:
    """Precomputed graph state that maps pairs of shape (pairs, 2) to features (pairs, FEATURE_COUNT).

    Parameters
    ----------
    graph
        Graph with at least one edge.
    seed
        Random seed.
    """

    def __init__(self, graph: Graph, seed: int) -> None:
        adjacency, rng = compress_weights(graph.adjacency), np.random.default_rng(seed)
        non_isolated = graph.degrees > 0
        subgraph, node_indices = _extract_subgraph(non_isolated, adjacency)
        triangle_counts = count_triangles(subgraph.adjacency)
        self.feature_groups: list[tuple[Callable[[np.ndarray], FeatureColumns], np.ndarray]] = [
            (NeighbourhoodFeatures(subgraph, triangle_counts, rng), node_indices),
            (DistanceFeatures(subgraph, rng), node_indices),
            (DiffusionFeatures(subgraph, rng), node_indices),
            (SpectralFeatures(subgraph, rng), node_indices),
            (StructuralFeatures(subgraph, triangle_counts), node_indices),
            (ContextFeatures(subgraph, triangle_counts), node_indices),
        ]
        self.channels = np.array(CHANNELS) != "attributes"
        """Boolean mask over `CHANNELS` of the available channels. The columns of the others are 0."""
        if graph.attributes is not None and graph.attributes.nnz:
            attributed_subgraph, node_indices = _extract_subgraph(
                non_isolated | (np.diff(graph.attributes.indptr) > 0), adjacency, graph.attributes
            )
            self.feature_groups.append((AttributeFeatures(attributed_subgraph, rng), node_indices))
            self.channels[:] = True

    def __call__(self, pairs: np.ndarray) -> np.ndarray:
        features = np.zeros((FEATURE_COUNT, len(pairs)), np.float32)
        for group_index, (group, node_indices) in enumerate(self.feature_groups):
            endpoints, placeholder = np.ascontiguousarray(node_indices[pairs.T]), node_indices[-1]
            endpoints[1, (endpoints == placeholder).all(axis=0)] += 1
            symmetric, per_endpoint = group(endpoints)
            values = [*symmetric, *((first + second) / 2 for first, second in per_endpoint)]
            values += [(first - second) / 2 for first, second in per_endpoint]
            for column, value in zip(np.flatnonzero(group_index == COLUMN_GROUPS), values, strict=True):
                features[column] = value
        return features.T


def pad_matrix(matrix: sp.csr_array, extra_rows: int, extra_columns: int) -> sp.csr_array:
    """Append empty rows and columns to a sparse matrix.

    Parameters
    ----------
    matrix
        Input matrix.
    extra_rows
        Number of rows to append.
    extra_columns
        Number of columns to append.

    Returns
    -------
    padded
        Matrix that shares its data and indices with `matrix`.
    """
    shape = matrix.shape[0] + extra_rows, matrix.shape[1] + extra_columns
    return sp.csr_array(
        (matrix.data, matrix.indices, np.pad(matrix.indptr, (0, extra_rows), "edge")), shape=shape
    )


def _extract_subgraph(
    node_mask: np.ndarray, adjacency: sp.csr_array, attributes: sp.csr_array | None = None
) -> tuple[Graph, np.ndarray]:
    """Return the masked subgraph plus two isolated placeholder nodes, and each node's index in it.

    Excluded nodes, and one extra final entry, map to the first placeholder, so that the number of excluded
    nodes affects no score.
    """
    nodes = np.flatnonzero(node_mask)
    nodes = nodes[reverse_cuthill_mckee(adjacency[nodes][:, nodes], True)]  # improves cache locality
    node_indices = np.full(len(node_mask) + 1, len(nodes))
    node_indices[nodes] = np.arange(len(nodes))
    attribute_rows = None if attributes is None else pad_matrix(attributes[nodes], 2, 0)
    return Graph(
        pad_matrix(adjacency[nodes][:, nodes].sorted_indices(), 2, 2), np.empty(0), attributes=attribute_rows
    ), node_indices
