"""Fit gradient boosting to the heuristics of an inner split, and apply it to those of the whole graph."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from netspectra.baselines.boosted_heuristics.examples import sample_examples
from netspectra.baselines.boosted_heuristics.heuristics import LocalHeuristics, create_heuristics
from netspectra.baselines.parameters import get_integer, get_number
from netspectra.errors import UserError
from netspectra.graph import Graph, compute_pair_keys
from netspectra.tasks.context import Context
from netspectra.tasks.links.negatives import mask_valid_negatives
from netspectra.tasks.views import View

MIN_EDGES = 40
SMALL_GRAPH_NODES, SMALL_GRAPH_SPLITS = 2000, 3
"""A small graph has few positives and cheap heuristics, so it is split several times."""
PENALTY_PER_POSITIVE = 0.04
"""The L2 penalty bounds each Newton step, which would overshoot because positives are so rare."""
QUANTILES = np.linspace(0, 1, 66)[1:-1]
PAIR_BATCH_SIZE = 500_000

type Classifier = Callable[[np.ndarray], np.ndarray]
"""Maps rows of features to probabilities."""


def score_pairs(view: View, context: Context) -> np.ndarray:
    """Score the query pairs.

    Parameters
    ----------
    view
        A link prediction view. Only the edges of its graph are used, without their weights.
    context
        `params` holds `iterations`, `learning_rate` and `leaves`.

    Returns
    -------
    scores
        Shape (query_count,), from 0 to 1. An existing edge scores 1, and a self-pair 0.

    Raises
    ------
    UserError
        If the graph is complete, or has fewer than `MIN_EDGES` edges.
    """
    return _predict_pairs(*_fit_model(view.graph, context), view.queries)


def propose_links(
    graph: Graph, sources: np.ndarray, count_per_node: int, context: Context
) -> tuple[np.ndarray, np.ndarray]:
    """Score the union of the heuristics' top candidates, as `score_pairs` would.

    Parameters
    ----------
    graph, context
        See `score_pairs`.
    sources
        Distinct node indices.
    count_per_node
        The minimum number of candidates per source, if it has that many non-neighbours.

    Returns
    -------
    pairs
        Non-edges of shape (pair_count, 2), grouped by source in the order of `sources`.
    scores
        Shape (pair_count,).
    """
    classify, heuristics = _fit_model(graph, context)
    pairs = heuristics.find_candidates(sources, count_per_node)
    return pairs, _predict_pairs(classify, heuristics, pairs)


def _fit_model(graph: Graph, context: Context) -> tuple[Classifier, LocalHeuristics]:
    node_count, edge_count = graph.node_count, graph.edge_count
    if not MIN_EDGES <= edge_count < node_count * (node_count - 1) // 2:
        raise UserError(
            f"boosted_heuristics requires edge_count >= {MIN_EDGES} and at least one non-edge; "
            f"got node_count={node_count}, edge_count={edge_count}. Select another method."
        )
    graph = replace(graph, adjacency=graph.adjacency.sign())
    return _fit_classifier(graph, context), create_heuristics(graph, context.seed)


def _fit_classifier(graph: Graph, context: Context) -> Classifier:
    model = HistGradientBoostingClassifier(
        learning_rate=get_number(context, "learning_rate", 1e-4, 1),
        max_iter=get_integer(context, "iterations", 1),
        max_leaf_nodes=get_integer(context, "leaves", 2),
        min_samples_leaf=40,
        max_features=0.3,
        early_stopping=False,
        random_state=context.seed,
    )
    rng = np.random.default_rng(context.seed)
    split_count = SMALL_GRAPH_SPLITS if graph.node_count <= SMALL_GRAPH_NODES else 1
    splits = [sample_examples(graph, rng, split_count) for _ in range(split_count)]
    features, targets, weights = map(np.concatenate, zip(*splits, strict=True))
    # scikit-learn's bins are weighted quantiles, which would put most positives into the last one.
    thresholds = np.sort(
        np.vstack([np.quantile(rows, QUANTILES, axis=0) for rows in (features[targets], features)]).T
    )

    def assign_bins(rows: np.ndarray) -> np.ndarray:
        return np.column_stack([np.searchsorted(*column) for column in zip(thresholds, rows.T, strict=True)])

    model.set_params(l2_regularization=PENALTY_PER_POSITIVE * targets.sum())
    model.fit(assign_bins(features), targets, sample_weight=weights)
    return lambda rows: model.predict_proba(assign_bins(rows))[:, 1]


def _predict_pairs(classify: Classifier, heuristics: LocalHeuristics, pairs: np.ndarray) -> np.ndarray:
    graph = heuristics.graph
    keys, inverse = np.unique(compute_pair_keys(pairs, graph.node_count), return_inverse=True)
    unique_pairs, scores = np.column_stack(np.divmod(keys, graph.node_count)), np.empty(len(keys))
    for start in range(0, len(keys), PAIR_BATCH_SIZE):
        rows = slice(start, start + PAIR_BATCH_SIZE)
        scores[rows] = classify(heuristics.compute_features(unique_pairs[rows]))
    scores[~mask_valid_negatives(unique_pairs, graph, compute_pair_keys(graph.edges(), graph.node_count))] = 1
    scores[unique_pairs[:, 0] == unique_pairs[:, 1]] = 0
    return scores[inverse]
