"""Post-processing of the built-in methods' predictions for isolated nodes and small components.

A model maps an isolated node's features to some class or centroid, although no path connects it to one. Such
a node gets the class prior and no community, unless its attributes are informative.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from netspectra.tasks.context import Context, is_built_in
from netspectra.tasks.views import View

type Predictor = Callable[[View, Context], Any]

UNASSIGNED = -1
"""The community of an isolated node, if the number of communities is fixed."""
PRIOR_WEIGHT = 2
"""The prior's pseudo-count, as in Laplace's rule of succession."""
MAX_SIZE_RATIO = 4
"""Structural roles transfer to a component from labelled ones of up to this many times its size."""
PERMUTATION_COUNT, SIGNIFICANCE_LEVEL, MAX_SAMPLE_SIZE = 100, 0.05, 500


def handle_disconnected_nodes(function: Predictor, ignores: Collection[str]) -> Predictor:
    """Wrap a built-in method function so that it handles disconnected nodes.

    Parameters
    ----------
    function
        A step's function.
    ignores
        The graph data that the method ignores. If it includes `attributes`, so does the wrapper.

    Returns
    -------
    predictor
        The wrapper, or `function` itself if it is a user's function or command.
    """
    if not is_built_in(function.__module__):
        return function

    def predict(view: View, context: Context) -> Any:
        attributes = None if "attributes" in ignores else view.graph.attributes
        if function.__name__ == "communities":
            return _separate_small_components(
                partial(_cluster_subgraph, function, view, context), view, attributes
            )
        if view.queries.ndim == 1 and len(view.queries):
            return _shrink_to_prior(np.asarray(function(view, context)), view, attributes)
        return function(view, context)

    return predict


def _shrink_to_prior(probabilities: np.ndarray, view: View, attributes: sp.csr_array | None) -> np.ndarray:
    """Shrink unlabelled components to the prior; the more labelled ones of similar size, the less."""
    components, sizes = _find_components(view.graph.adjacency)
    train_nodes, targets = view.train.items, view.train.targets
    rows = np.flatnonzero(~np.isin(components[view.queries], components[train_nodes]))
    if not len(rows) or not len(train_nodes):
        return probabilities
    indicators = targets.astype(bool) if view.multilabel else targets[:, None] == np.arange(view.classes)
    prior = indicators.mean(axis=0)
    if attributes is not None and _are_informative(attributes, train_nodes, targets):
        has_zero_attributes = _find_zero_rows(attributes)
        rows = rows[has_zero_attributes[view.queries[rows]]]
        prior = _estimate_frequencies(indicators[has_zero_attributes[train_nodes]], prior)
    query_sizes, probabilities = sizes[view.queries[rows]], probabilities.copy()
    labelled_sizes = np.bincount(components)[np.unique(components[train_nodes])]
    example_counts = np.searchsorted(np.sort(labelled_sizes), MAX_SIZE_RATIO * query_sizes, side="right")
    weights = (example_counts / (example_counts + PRIOR_WEIGHT))[:, None]
    probabilities[rows] = weights * probabilities[rows] + (1 - weights) * prior
    # Isolated nodes are indistinguishable, so they get the class frequencies of the labelled isolated nodes.
    probabilities[rows[query_sizes == 1]] = _estimate_frequencies(indicators[sizes[train_nodes] == 1], prior)
    return probabilities


def _estimate_frequencies(indicators: np.ndarray, prior: np.ndarray) -> np.ndarray:
    return (indicators.sum(axis=0) + PRIOR_WEIGHT * prior) / (len(indicators) + PRIOR_WEIGHT)


def _separate_small_components(
    cluster_nodes: Callable[[np.ndarray], np.ndarray], view: View, attributes: sp.csr_array | None
) -> np.ndarray:
    """Cluster the graph without its small components.

    With k, isolated nodes are UNASSIGNED, so that the other nodes form k communities. Without k, each
    isolated node is a community, and so is each component below the square root of the largest one's size,
    which approximates modularity's resolution limit.
    """
    components, sizes = _find_components(view.graph.adjacency)
    is_small = (sizes == 1) if view.classes else (sizes == 1) | (sizes < np.sqrt(sizes.max()))

    def cluster_excluding(excluded: np.ndarray) -> np.ndarray:
        communities = cluster_nodes(~excluded)
        return (
            communities
            if view.classes
            else np.where(excluded, communities.max() + 1 + components, communities)
        )

    if (
        attributes is not None
        and (is_separate := is_small & _find_zero_rows(attributes)).sum() < is_small.sum()
    ):
        communities, other_nodes = cluster_excluding(is_separate), np.flatnonzero(~is_small)
        if not len(other_nodes) or _are_informative(attributes, other_nodes, communities[other_nodes]):
            return communities
    return cluster_excluding(is_small)


def _cluster_subgraph(function: Predictor, view: View, context: Context, included: np.ndarray) -> np.ndarray:
    """Return the community of each `included` node, and UNASSIGNED for the others."""
    if included.all():
        return np.asarray(function(view, context))
    nodes, communities = np.flatnonzero(included), np.full(len(included), UNASSIGNED)
    if len(nodes):
        arrays = {name: rows[nodes] if name == "embedding" else rows for name, rows in context.arrays.items()}
        subview = View(view.graph.subgraph(nodes), classes=min(view.classes, len(nodes)))
        communities[nodes] = function(subview, replace(context, arrays=arrays))
    return communities


def _find_components(adjacency: sp.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Return each node's component index, and the size of that component."""
    components = connected_components(adjacency, directed=False)[1]
    return components, np.bincount(components)[components]


def _find_zero_rows(attributes: sp.csr_array) -> np.ndarray:
    return np.asarray(attributes.count_nonzero(axis=1) == 0)


def _are_informative(attributes: sp.csr_array, nodes: np.ndarray, targets: np.ndarray) -> bool:
    """Run a permutation test on the between-class scatter of the attributes.

    Ties count against significance, so one label per class is never significant.
    """
    rng = np.random.default_rng(0)
    sample = rng.permutation(len(nodes))[:MAX_SAMPLE_SIZE]
    sampled, targets = attributes[nodes[sample]], targets[sample]
    values = sampled[:, np.unique(sampled.indices)].toarray().astype(np.float64)
    values = values[:, np.ptp(values, axis=0) > 0]
    if not values.size:
        return False
    values = (values - values.mean(axis=0)) / np.ptp(values, axis=0)
    indicators = targets.astype(bool) if targets.ndim == 2 else targets[:, None] == np.unique(targets)
    membership, gram = indicators / np.sqrt(indicators.sum(axis=0).clip(1)), values @ values.T

    def compute_scatter(membership: np.ndarray) -> float:
        return float(np.vdot(membership, gram @ membership))

    permuted = np.array([compute_scatter(rng.permutation(membership)) for _ in range(PERMUTATION_COUNT)])
    return bool((permuted >= compute_scatter(membership) * (1 - 1e-9)).mean() < SIGNIFICANCE_LEVEL)
