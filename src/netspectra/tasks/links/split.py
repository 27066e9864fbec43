"""The link prediction split: a visible graph, validation pairs and test pairs."""

from dataclasses import replace

import numpy as np

from netspectra.graph import TEST, VALID, Graph, compute_pair_keys
from netspectra.tasks.links import negatives
from netspectra.tasks.links.padding import pad_queries
from netspectra.tasks.views import NEGATIVE_KINDS, Answers, Examples, View
from netspectra.tasks.visibility import (
    TEST_FRACTION,
    assign_edge_roles,
    create_split_rng,
    create_visible_graph,
)

MAX_TRAIN_EDGES = 10_000
"""The limit on positive training pairs. The other visible edges remain in the graph."""
MAX_TEST_EDGES, MAX_VALID_EDGES = 50_000, 25_000
"""The limits on scored held-out edges, which bound the run time. The other held-out edges remain hidden."""


def split_links(graph: Graph, seed: int) -> tuple[View, Answers]:
    """Create a link prediction view and its ground truth.

    Parameters
    ----------
    graph
        The full graph.
    seed
        The split's seed.

    Returns
    -------
    view
        Its queries are the test edges, their negatives and unscored padding, shuffled.
    answers
        The query indices of the test `edges`, and of the negatives under each name in `NEGATIVE_KINDS`.

    Raises
    ------
    UserError
        If the graph has too few edges or non-edges.
    """
    roles, edges = assign_edge_roles(graph, seed), graph.edges()
    visible_graph, edge_keys = create_visible_graph(graph, seed), compute_pair_keys(edges, graph.node_count)
    rng, test_rng = (create_split_rng(edges, seed, purpose) for purpose in ("examples", "queries"))
    # Training and validation non-edges may be test edges: excluding those would leak them.
    view = _create_training_view(visible_graph, edges[roles == VALID], edge_keys[roles != TEST], rng)
    groups = {"edges": _subsample_pairs(MAX_TEST_EDGES, edges[roles == TEST], test_rng)}
    for kind in NEGATIVE_KINDS:
        groups[kind] = negatives.SAMPLERS[kind](visible_graph, groups["edges"], edge_keys, test_rng)
    # Queries are deduplicated, because a repeated pair could only be a negative.
    query_keys = np.unique(compute_pair_keys(np.concatenate(list(groups.values())), graph.node_count))
    # Unscored pairs. Without them, only a test edge would share an endpoint with a pair of nearby nodes.
    unscored_pairs = negatives.sample_hard_negatives(visible_graph, groups["uniform"], edge_keys, test_rng)
    query_keys = pad_queries(
        visible_graph,
        np.union1d(query_keys, compute_pair_keys(unscored_pairs, graph.node_count)),
        edge_keys,
        test_rng,
    )
    rows = test_rng.permutation(len(query_keys))
    queries = np.empty((len(query_keys), 2), np.int64)
    queries[rows] = np.column_stack(np.divmod(query_keys, graph.node_count))
    answers = {
        name: rows[np.searchsorted(query_keys, compute_pair_keys(pairs, graph.node_count))]
        for name, pairs in groups.items()
    }
    return replace(view, queries=queries), answers | {
        "split": seed,
        "overlap": TEST_FRACTION / (1 - TEST_FRACTION),
    }


def create_link_inference_view(graph: Graph, queries: np.ndarray, seed: int) -> View:
    """Create a view for scoring a user's pairs, with 5% of the edges held out for model selection.

    Parameters
    ----------
    graph
        The user's graph.
    queries
        The pairs to score, of shape (query_count, 2).
    seed
        The split's seed.

    Returns
    -------
    view
        A link prediction view without test edges.
    """
    is_held_out, edges = assign_edge_roles(graph, seed) == VALID, graph.edges()
    edge_keys, rng = compute_pair_keys(edges, graph.node_count), np.random.default_rng(seed)
    view = _create_training_view(
        create_visible_graph(graph).keep_edges(~is_held_out), edges[is_held_out], edge_keys, rng
    )
    return replace(view, queries=queries)


def _subsample_pairs(max_count: int, pairs: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return pairs if len(pairs) <= max_count else rng.choice(pairs, max_count, replace=False)


def _create_training_view(
    visible_graph: Graph, valid_edges: np.ndarray, excluded_keys: np.ndarray, rng: np.random.Generator
) -> View:
    def create_examples(kind: str, positives: np.ndarray) -> Examples:
        negative_pairs = negatives.SAMPLERS[kind](visible_graph, positives, excluded_keys, rng)
        examples = Examples(np.concatenate([positives, negative_pairs]), np.repeat([1, 0], len(positives)))
        return examples[rng.permutation(len(examples))]

    valid_edges = _subsample_pairs(MAX_VALID_EDGES, valid_edges, rng)
    train_edges = rng.choice(
        visible_graph.edges(), min(MAX_TRAIN_EDGES, visible_graph.edge_count), replace=False
    )
    return View(
        visible_graph,
        create_examples("uniform", train_edges),
        tuple(create_examples(kind, valid_edges) for kind in NEGATIVE_KINDS),
        classes=2,
    )
