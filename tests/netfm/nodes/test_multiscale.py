import numpy as np

from netspectra.data.generators import generate_planted_partition
from netspectra.netfm.nodes.features.multiscale import compute_leading_eigenvectors, compute_scale_embeddings
from netspectra.netfm.nodes.features.representations import compute_effective_rank
from netspectra.spectral.operators import normalise_symmetric

GRAPH = generate_planted_partition(600, 5, degree=12, mixing=0.3)


def test_leading_eigenvectors_match_dense_solver():
    walk = normalise_symmetric(GRAPH.adjacency, GRAPH.degrees.mean()).toarray()
    expected = np.linalg.eigh(walk)[1][:, -5:]
    actual = compute_leading_eigenvectors(GRAPH.adjacency, np.random.default_rng(0))[:, :5]
    assert np.linalg.svd(expected.T @ (actual / np.linalg.norm(actual, axis=0)))[1].min() > 0.999


def test_effective_rank_decreases_with_smoothing():
    embeddings = compute_scale_embeddings(
        GRAPH.adjacency, compute_leading_eigenvectors(GRAPH.adjacency, np.random.default_rng(0))
    )
    ranks = [compute_effective_rank(embeddings[iterations]) for iterations in (0, 2, 6, 16)]
    assert ranks == sorted(ranks, reverse=True) and ranks[0] > 20 and 3 < ranks[-1] < 4.5
