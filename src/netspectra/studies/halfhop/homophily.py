"""Accuracy by node homophily: the share of a node's labelled neighbours that have its class."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from netspectra.graph import UNLABELLED, Graph
from netspectra.studies.row_files import FilesByMethod

BIN_COUNT = 5


def count_correct_by_homophily(files: FilesByMethod) -> Iterator[dict[str, Any]]:
    """Yield the numbers of test nodes and of correct predictions, for each seed, method and homophily bin."""
    graph = next(iter(files.values()))[0].load_graph("graph")
    if graph.labels is None or graph.labels.ndim == 2:
        return
    bins = compute_homophily_bins(graph)
    for seed_files in zip(*files.values(), strict=True):
        for method, run in zip(files, seed_files, strict=True):
            query_bins, labels = (
                bins[run.load_arrays("view")["queries"]],
                run.load_arrays("answers")["labels"],
            )
            is_correct = run.load_arrays("predictions")["predictions"].argmax(axis=1) == labels
            for index in np.unique(query_bins[query_bins >= 0]).tolist():
                selected = is_correct[query_bins == index]
                counts = {"nodes": len(selected), "right": int(selected.sum())}
                yield {"method": method, "seed": run.seed, "homophily": (index + 0.5) / BIN_COUNT, **counts}


def compute_homophily_bins(graph: Graph) -> np.ndarray:
    """Return each node's bin, from 0 to BIN_COUNT - 1; or -1 if it has no labelled neighbour."""
    labels, (nodes, neighbours) = np.asarray(graph.labels), graph.adjacency.tocoo().coords
    labelled_count = np.bincount(nodes[labels[neighbours] != UNLABELLED], minlength=graph.node_count)
    same_class_count = np.bincount(nodes[labels[neighbours] == labels[nodes]], minlength=graph.node_count)
    return np.where(
        labelled_count > 0,
        np.minimum(BIN_COUNT * same_class_count // np.maximum(labelled_count, 1), BIN_COUNT - 1),
        -1,
    )
