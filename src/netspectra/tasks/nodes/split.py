"""The node classification split: training, validation and test nodes."""

import numpy as np

from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, UNLABELLED, UNUSED, VALID, Graph
from netspectra.tasks.views import Answers, Examples, View
from netspectra.tasks.visibility import create_split_rng, create_visible_graph


def assign_node_roles(graph: Graph, seed: int) -> np.ndarray:
    """Assign the labelled nodes by the official split, or else at random in the ratio 60 : 20 : 20.

    Parameters
    ----------
    graph
        The full graph.
    seed
        The random split's seed, or the official split's index modulo their number.

    Returns
    -------
    roles
        TRAIN, VALID, TEST or UNUSED for each node.

    Raises
    ------
    UserError
        If the graph has no labels, or only one class.
    """
    if graph.labels is None:
        raise UserError(
            "Node classification needs labels; got a graph with labels=None. Provide node labels."
        )
    is_multilabel = graph.labels.ndim == 2
    if not is_multilabel and graph.class_count < 2:
        raise UserError(f"Node classification requires class_count >= 2; got {graph.class_count}.")
    is_labelled = graph.labels.any(axis=1) if is_multilabel else graph.labels != UNLABELLED
    if graph.splits is not None:
        # In an official multi-label split, a node without labels is a negative example for all of them.
        return np.where(is_labelled | is_multilabel, graph.splits[seed % len(graph.splits)], UNUSED)
    # Not stratified: the training set's class counts would leak the test set's.
    order = create_split_rng(graph.labels, seed, "roles").permutation(np.flatnonzero(is_labelled))
    roles = np.full(graph.node_count, UNUSED)
    subsets = np.split(order, [int(0.6 * len(order)), int(0.8 * len(order))])
    for role, nodes in zip((TRAIN, VALID, TEST), subsets, strict=True):
        roles[nodes] = role
    return roles


def split_nodes(graph: Graph, seed: int) -> tuple[View, Answers]:
    """Create a node classification view and its ground truth.

    Parameters
    ----------
    graph, seed
        See `assign_node_roles`.

    Returns
    -------
    view
        Its queries are the test nodes, shuffled.
    answers
        The queries' `labels`.

    Raises
    ------
    UserError
        If the training, validation or test set would be empty.
    """
    roles, labels = assign_node_roles(graph, seed), np.asarray(graph.labels)
    train, valid, test = (np.flatnonzero(roles == role) for role in (TRAIN, VALID, TEST))
    if not (len(train) and len(valid) and len(test)):
        raise UserError(
            "The node split has too few labelled nodes: each subset requires at least 1; "
            f"got train={len(train)}, valid={len(valid)}, test={len(test)}. Label more nodes."
        )
    queries = create_split_rng(labels, seed, "queries").permutation(test)
    examples = Examples(train, labels[train]), (Examples(valid, labels[valid]),)
    official_split_count = 0 if graph.splits is None else len(graph.splits)
    overlap = 0 if official_split_count == 1 else len(test) / (len(train) + len(valid))
    answers = {
        "labels": labels[queries],
        "split": seed % official_split_count if official_split_count else seed,
        "overlap": overlap,
    }
    return View(create_visible_graph(graph), *examples, queries, graph.class_count), answers
