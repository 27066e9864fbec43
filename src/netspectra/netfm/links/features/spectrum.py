"""Spectral channel: entries of low-rank approximations of the normalised adjacency matrix.

Each feature is a sum over eigenvectors weighted by a smooth function of the eigenvalue, so it is invariant to
eigenvector signs and to rotations within an eigenspace.
"""

import numpy as np

from netspectra.graph import Graph
from netspectra.netfm.links.features.columns import FeatureColumns, split_pairs
from netspectra.spectral.operators import normalise_symmetric
from netspectra.spectral.svd import compute_truncated_svd

RANKS = (3, 6, 12, 24, 48, 96)


class SpectralFeatures:
    """Filtered reconstructions, cosines and row norms at each rank in `RANKS`.

    Parameters
    ----------
    graph
        Input graph.
    rng
        Random number generator.
    """

    column_counts = 5 * len(RANKS), len(RANKS)

    def __init__(self, graph: Graph, rng: np.random.Generator) -> None:
        strengths = graph.adjacency.sum(axis=1)
        regulariser = strengths.mean()
        matrix = normalise_symmetric(graph.adjacency, regulariser)
        self.vectors, values = compute_truncated_svd(matrix, RANKS[-1], int(rng.integers(2**31)))
        magnitudes = np.abs(values)
        cutoffs = np.pad(magnitudes, (0, RANKS[-1]))[np.array(RANKS) - 1]
        # Each filter tapers to 0 at its cutoff and excludes the last eigenvalue, whose ties are arbitrary.
        ramp = np.clip(
            (magnitudes[:, None] - np.maximum(0.9 * cutoffs, cutoffs[-1])) / (0.15 * cutoffs + 1e-3), 0, 1
        )
        filtered_values = ramp * values[:, None]
        self.filters = np.hstack(
            [filtered_values.clip(min=0), filtered_values.clip(max=0), ramp * magnitudes[:, None] ** 2]
        )
        self.norms = np.sqrt(self.vectors**2 @ (ramp * magnitudes[:, None] ** 2)) + 1e-5
        self.scale = np.sqrt(strengths + regulariser)
        self.null_model_factor = np.maximum(strengths, 0.5) / np.sqrt(strengths.sum())
        noise_level = 2 * np.sqrt((matrix.data**2).sum() / graph.node_count)  # random-graph spectral radius
        self.graph_features = [
            *np.log(cutoffs / noise_level + 0.1),
            *((ramp.T @ (values < 0)) / (ramp.sum(axis=0) + 1)),
        ]

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        sums = np.vstack(
            [
                (self.vectors[first] * self.vectors[second]) @ self.filters
                for first, second in split_pairs(endpoints)
            ]
        )
        positive_part, negative_part, overlap = sums.T.reshape(3, len(RANKS), -1)
        lift_factor = (self.scale[endpoints] / self.null_model_factor[endpoints]).prod(axis=0)
        norms = self.norms[endpoints].transpose(2, 0, 1)
        symmetric = [
            *np.arcsinh(3 * (positive_part + negative_part) * lift_factor),
            *np.arcsinh(3 * negative_part * lift_factor),
            *(overlap / norms.prod(axis=1)),
            *self.graph_features,
        ]
        return FeatureColumns(
            symmetric, list(np.log(norms * (self.scale / self.null_model_factor)[endpoints] + 0.01))
        )
