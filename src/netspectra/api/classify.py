"""Semi-supervised node classification."""

from typing import Any

import numpy as np
import pandas as pd

from netspectra.api.configured_method import DEFAULT_METHOD, CheckpointPath, configure_method
from netspectra.errors import UserError
from netspectra.graph import UNLABELLED
from netspectra.io.assembly import assemble_graph, attach_labels
from netspectra.io.graphs import ParsedGraph, read_graph
from netspectra.io.node_tables import read_labels
from netspectra.tasks.table import NODES
from netspectra.tasks.views import Examples, View


def classify(
    graph: Any,
    labels: Any,
    *,
    multilabel: bool = False,
    features: Any = None,
    method: str = DEFAULT_METHOD,
    checkpoint: CheckpointPath = None,
    seed: int = 0,
    **reader_options: Any,
) -> pd.DataFrame:
    """Predict a label for every node from the labelled nodes.

    Parameters
    ----------
    graph
        A path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data.
    labels
        A path or DataFrame with the columns `node` and `label`, a mapping or Series keyed by node, or a
        sequence indexed by node id.
    multilabel
        Whether a node may have several labels.
    features
        Node attributes: a path, a DataFrame indexed by node, or a matrix indexed by node id.
    method
        A registered method, or the path of a .py file. Defaults to the bundled pretrained model.
    checkpoint
        Weights from the `pretrain` target, instead of the bundled ones.
    seed
        The random seed, from 0 to 2**32 - 1.
    **reader_options
        How to parse `graph`: `header`, `separator`, `columns`, `comments`, `weights` and `encoding`.

    Returns
    -------
    DataFrame
        The columns `node`, `label` and `confidence`. A labelled node keeps its label, with confidence 1.
        With `multilabel`, a node has a row for its most probable label and for every other label with
        confidence > 0.5.

    Raises
    ------
    UserError
        If an input is invalid, or `method` does not support the task.

    Examples
    --------
    >>> import networkx as nx
    >>> import netspectra
    >>> graph = nx.barbell_graph(3, 0)
    >>> table = netspectra.classify(graph, {0: "left", 5: "right"}, method="label_propagation")
    >>> table["label"].tolist()
    ['left', 'left', 'left', 'right', 'right', 'right']
    """
    configured = configure_method(method, NODES, seed=seed, checkpoint=checkpoint)
    parsed, targets, class_values = read_labelled_graph(
        read_graph(graph, **reader_options), labels, multilabel, features
    )
    is_labelled = targets.any(axis=1) if multilabel else targets != UNLABELLED
    train_nodes, queries = np.flatnonzero(is_labelled), np.flatnonzero(~is_labelled)
    probabilities = (targets if multilabel else targets[:, None] == np.arange(len(class_values))).astype(
        np.float32
    )
    if len(queries):
        train = Examples(train_nodes, targets[train_nodes])
        probabilities[queries] = configured.predict(
            NODES, View(parsed.graph, train, (), queries, len(class_values))
        )
    is_selected = (probabilities > 0.5) & multilabel
    is_selected[np.arange(len(probabilities)), probabilities.argmax(axis=1)] = True
    nodes, predicted = is_selected.nonzero()
    columns = {
        "node": parsed.get_node_column(nodes),
        "label": class_values[predicted],
        "confidence": probabilities[is_selected],
    }
    return pd.DataFrame(columns).infer_objects()


def read_labelled_graph(
    parsed: ParsedGraph, labels: Any, multilabel: bool, features: Any
) -> tuple[ParsedGraph, np.ndarray, np.ndarray]:
    """Join a graph with its labels and attributes.

    Parameters
    ----------
    parsed
        The graph.
    labels, multilabel, features
        As for `classify`.

    Returns
    -------
    parsed
        The graph, extended by the labelled nodes that it lacked.
    targets
        The labels, as in `Graph.labels`.
    class_values
        The caller's object for each class.

    Raises
    ------
    UserError
        If there are fewer than 2 classes.
    """
    node_labels = read_labels(labels, parsed, multilabel)
    if len(node_labels.class_names) < 2:
        raise UserError(f"labels must contain at least 2 classes; got only '{node_labels.class_names[0]}'.")
    parsed = assemble_graph(parsed, [node_labels.references], features)
    return parsed, np.asarray(attach_labels(parsed, node_labels, multilabel).labels), node_labels.class_values
