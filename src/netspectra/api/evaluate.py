"""Evaluate a method against simple baselines on the user's graph."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from netspectra.api.classify import read_labelled_graph
from netspectra.api.configured_method import (
    DEFAULT_METHOD,
    CheckpointPath,
    ConfiguredMethod,
    configure_method,
)
from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.io.assembly import assemble_graph
from netspectra.io.graphs import read_graph
from netspectra.report.contamination import find_in_corpus, read_corpus
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.nodes.scoring import compute_calibration_error
from netspectra.tasks.table import COMMUNITIES, LINKS, NODES
from netspectra.tasks.views import View

PROTOCOLS = [  # (task, setting, labels per class)
    (LINKS, "10% of edges hidden", None),
    (NODES, "60% of labels", None),
    (NODES, "10 labels a class", 10),
    (COMMUNITIES, "k = classes", None),
]
BASELINES = {
    LINKS: ("resource_allocation", "personalised_pagerank", "svd"),
    NODES: ("label_propagation", "svd"),
    COMMUNITIES: ("leiden", "svd"),
}
METRICS = (
    "auc",
    "auc/hard",
    "hits@50",
    "accuracy",
    "macro_f1",
    "roc_auc",
    "micro_f1",
    "nmi",
    "calibration_error",
)
MAX_PAGERANK_COST = 1e9
"""The maximum node_count * edge_count. Above it, PageRank from every queried node takes minutes."""

log = logging.getLogger(__name__)


def evaluate(
    graph: Any,
    labels: Any = None,
    *,
    splits: int = 3,
    multilabel: bool = False,
    features: Any = None,
    method: str = DEFAULT_METHOD,
    checkpoint: CheckpointPath = None,
    seed: int = 0,
    **reader_options: Any,
) -> pd.DataFrame:
    """Score a method and simple baselines over random splits of a graph.

    Link prediction is always scored; with `labels`, so are classification and community detection.

    Parameters
    ----------
    graph
        A path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data.
    labels
        A path or DataFrame with the columns `node` and `label`, a mapping or Series keyed by node, or a
        sequence indexed by node id.
    splits
        The number of random splits, which use consecutive seeds from `seed`.
    multilabel
        Whether a node may have several labels. Community detection is then skipped.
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
        The columns `task`, `setting`, `method`, `metric`, `mean`, `std`, `runs` and
        `seen_in_pretraining`, which is true for a method whose pretraining corpus contains `graph`.

    Raises
    ------
    UserError
        If an input is invalid, or no task can be run with `method` on `graph`.

    Examples
    --------
    >>> import networkx as nx
    >>> import netspectra
    >>> table = netspectra.evaluate(nx.ring_of_cliques(10, 6), method="resource_allocation", splits=1)
    >>> table.loc[table["metric"] == "auc", "method"].tolist()
    ['resource_allocation', 'personalised_pagerank', 'svd']
    """
    if splits < 1:
        raise UserError(f"splits must be >= 1; got {splits}.")
    configured = configure_method(method, LINKS if labels is None else None, seed=seed, checkpoint=checkpoint)
    parsed = read_graph(graph, **reader_options)
    if labels is None:
        full_graph, tasks = assemble_graph(parsed, attributes=features).graph, {LINKS}
    else:
        parsed, targets, _ = read_labelled_graph(parsed, labels, multilabel, features)
        full_graph = replace(parsed.graph, labels=targets)
        tasks = {LINKS, NODES} if multilabel else {LINKS, NODES, COMMUNITIES}
    rows, skip_reasons = [], []
    for task, setting, shots in PROTOCOLS:
        if task not in tasks or not configured.supports_task(task):
            continue
        for split_seed in range(seed, seed + splits):
            try:
                view, answers = make_view(full_graph, task, split_seed, shots)
            except UserError as error:
                skip_reasons.append(f"skipped {task}: {error}")
                break
            log.info("%s, split %d of %d", setting, split_seed - seed + 1, splits)
            rows += [
                (task, setting, *row)
                for row in _score_with_baselines(configured, task, view, answers, split_seed)
            ]
    if not rows:
        raise UserError(
            skip_reasons[0]
            if skip_reasons
            else f"method '{configured.name}' supports none of the tasks. Choose another."
        )
    for reason in dict.fromkeys(skip_reasons):
        log.warning(reason)
    keys = ["task", "setting", "method", "metric"]
    values = pd.DataFrame(rows, columns=[*keys, "value"]).groupby(keys, sort=False)["value"]
    table = values.agg(mean="mean", std="std", runs="size").reset_index()
    is_seen = _check_contamination(configured, full_graph)
    return table.assign(seen_in_pretraining=(table["method"] == configured.name) & is_seen)


def _check_contamination(configured: ConfiguredMethod, graph: Graph) -> bool:
    """Test whether the corpus of the method's checkpoint contains `graph`, and log a warning if so."""
    checkpoint = configured.context.checkpoint or configured.method.checkpoint
    if name := checkpoint and find_in_corpus(graph, read_corpus(checkpoint)):
        log.warning(
            "%s was pretrained on this graph (as '%s'), so its scores are no evidence of transfer",
            configured.name,
            name,
        )
    return bool(name)


def _score_with_baselines(
    configured: ConfiguredMethod, task: str, view: View, answers: dict[str, np.ndarray], seed: int
) -> Iterator[tuple[str, str, float]]:
    """Yield (method name, metric, value) for the method and each baseline on one split."""
    baselines = [
        configure_method(name).replace_params(match_k=True)
        for name in _select_baselines(task, view.graph)
        if name != configured.name
    ]
    for candidate in configured.replace_params(match_k=True), *baselines:
        # Only `links` passes validation examples, so omit them elsewhere to match the other API functions.
        method_view = view if task == LINKS else replace(view, valid=())
        seeded = replace(candidate, context=replace(candidate.context, seed=seed))
        predictions = seeded.predict(task, method_view)
        metrics = score_predictions(task, predictions, answers)
        if task == LINKS and candidate.method.model == "netfm":
            positive_scores, negative_scores = (predictions[answers[kind]] for kind in ("edges", "uniform"))
            targets = np.repeat([1, 0], [len(positive_scores), len(negative_scores)])
            scores = np.concatenate([positive_scores, negative_scores])
            metrics["calibration_error"] = compute_calibration_error(scores, targets)
        yield from ((candidate.name, metric, metrics[metric]) for metric in METRICS if metric in metrics)


def _select_baselines(task: str, graph: Graph) -> list[str]:
    if task == LINKS and graph.node_count * graph.edge_count > MAX_PAGERANK_COST:
        log.info("skipped personalised_pagerank: node_count * edge_count exceeds %g", MAX_PAGERANK_COST)
        return [name for name in BASELINES[task] if name != "personalised_pagerank"]
    return list(BASELINES[task])
