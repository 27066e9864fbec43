"""Entry point of NetFM's few-shot and supervised node classification."""

import logging

import numpy as np

from netspectra.errors import UserError
from netspectra.netfm.nodes.features.representations import compute_representations
from netspectra.netfm.nodes.in_context.classifier import InContextClassifier
from netspectra.netfm.weights import get_excluded_channel, load_submodel_weights
from netspectra.tasks.context import Context
from netspectra.tasks.views import View

log = logging.getLogger(__name__)


def classify(view: View, context: Context) -> np.ndarray:
    """Classify the query nodes in context from the training labels. Validation labels are not used.

    Parameters
    ----------
    view
        Graph, training labels and query nodes.
    context
        Seed, checkpoint and the optional parameters `without` and `untrained`.

    Returns
    -------
    probabilities
        Shape (queries, classes). A class without training nodes has probability 0, and a training node keeps
        its label.

    Raises
    ------
    UserError
        If the view has no training labels.
    """
    if not len(view.train):
        raise UserError("Classification needs at least one labelled node; got len(view.train)=0.")
    state, excluded_channel = load_submodel_weights(context, "nodes"), get_excluded_channel(context)
    train_nodes, targets = view.train.items, view.train.targets
    targets = targets.astype(bool) if view.multilabel else targets[:, None] == np.arange(view.classes)
    probabilities = np.tile(targets.all(axis=0).astype(np.float32), (len(view.queries), 1))
    if (non_constant := targets.any(axis=0) & ~targets.all(axis=0)).any():
        rng = np.random.default_rng(context.seed)
        log.info("computing representations of %d nodes", view.graph.node_count)
        classifier = InContextClassifier(
            state, compute_representations(view.graph, rng), excluded_channel, rng
        )
        log.info("fitting %d classes to %d labelled nodes", non_constant.sum(), len(train_nodes))
        predict = classifier.predict_multi_label if view.multilabel else classifier.predict_single_label
        probabilities[:, non_constant] = predict(train_nodes, targets[:, non_constant], view.queries)
    train_rows = np.full(view.graph.node_count, -1)
    train_rows[train_nodes] = np.arange(len(train_nodes))
    is_labelled = train_rows[view.queries] >= 0
    probabilities[is_labelled] = targets[train_rows[view.queries[is_labelled]]]
    return probabilities
