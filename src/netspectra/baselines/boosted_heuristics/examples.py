"""Weighted training examples from a split inside the visible graph."""

from typing import NamedTuple

import numpy as np

from netspectra.baselines.boosted_heuristics.heuristics import create_heuristics
from netspectra.graph import Graph, compute_pair_keys
from netspectra.tasks.links.negatives import mask_valid_negatives

HIDDEN_FRACTION = 0.1
MAX_SOURCES = 11_000
CANDIDATES_PER_NODE = 20
MAX_CANDIDATE_NEGATIVES, MAX_RANDOM_NEGATIVES = 100_000, 50_000


class WeightedExamples(NamedTuple):
    """A row for each pair. Its weight is the number of pairs that it represents."""

    features: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


def sample_examples(graph: Graph, rng: np.random.Generator, split_count: int) -> WeightedExamples:
    """Hide some edges, and describe them and a sample of non-edges by the heuristics of the remaining graph.

    The non-edges are the heuristics' candidates, which determine the top of a list, and random pairs. With
    their weights, they represent all non-edges, so that one model ranks both.

    Parameters
    ----------
    graph
        An unweighted graph with at least 10 edges.
    rng
        The random generator.
    split_count
        The number of splits that share the limits on the number of non-edges.

    Returns
    -------
    examples
        The pairs with an endpoint among at most `MAX_SOURCES` random nodes.
    """
    node_count, edges = graph.node_count, graph.edges()
    is_hidden = rng.permutation(len(edges)) < HIDDEN_FRACTION * len(edges)
    heuristics = create_heuristics(graph.keep_edges(~is_hidden), int(rng.integers(2**32)))
    sources = rng.permutation(np.flatnonzero(graph.degrees))[:MAX_SOURCES]
    positives = edges[is_hidden & np.isin(edges, sources).any(axis=1)]
    edge_keys = compute_pair_keys(edges, node_count)
    candidates = heuristics.find_candidates(sources, CANDIDATES_PER_NODE)
    candidate_keys = np.unique(
        compute_pair_keys(candidates[mask_valid_negatives(candidates, graph, edge_keys)], node_count)
    )
    kept_keys = rng.permutation(candidate_keys)[: MAX_CANDIDATE_NEGATIVES // split_count]
    random_pairs, random_weights = _sample_random_pairs(
        graph, sources, MAX_RANDOM_NEGATIVES // split_count, rng
    )
    is_new = mask_valid_negatives(random_pairs, graph, np.sort(np.concatenate([edge_keys, candidate_keys])))
    pairs = np.vstack([positives, np.column_stack(np.divmod(kept_keys, node_count)), random_pairs[is_new]])
    weights = [
        np.ones(len(positives)),
        np.full(len(kept_keys), len(candidate_keys) / max(len(kept_keys), 1)),
        random_weights[is_new],
    ]
    return WeightedExamples(
        heuristics.compute_features(pairs), np.arange(len(pairs)) < len(positives), np.concatenate(weights)
    )


def _sample_random_pairs(
    graph: Graph, sources: np.ndarray, count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return pairs of distinct nodes and their weights. Hubs are oversampled, as they have more positives."""
    target_probabilities = (1 / graph.node_count + graph.degrees / graph.adjacency.nnz) / 2
    source_probabilities = np.zeros(graph.node_count)
    source_probabilities[sources] = target_probabilities[sources] / target_probabilities[sources].sum()
    count = min(count, graph.node_count**2)
    pairs = np.column_stack(
        [rng.choice(graph.node_count, count, p=p) for p in (source_probabilities, target_probabilities)]
    )
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    pair_probabilities = (source_probabilities[pairs] * target_probabilities[pairs[:, ::-1]]).sum(axis=1)
    return pairs, 1 / (count * pair_probabilities)
