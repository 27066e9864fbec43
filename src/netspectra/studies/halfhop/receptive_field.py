"""The receptive field: how much of a node's value, after rounds of averaging, comes from each distance."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import shortest_path

from netspectra.features.halfhop import HalfHop
from netspectra.models.layers import GCNLayer
from netspectra.models.receptive_fields import MessageGraph
from netspectra.studies.row_files import FilesByMethod

ALPHAS = 0.0, 0.5, 1.0
ROUNDS = 2, 4, 8
MAX_NODES = 64


def measure_receptive_field(files: FilesByMethod) -> Iterator[dict[str, Any]]:
    """Yield the share from each distance, for each number of rounds, with and without Half-Hop."""
    ((row_files,),) = files.values()
    adjacency = row_files.load_graph("graph").adjacency
    nodes = np.random.default_rng(0).permutation(adjacency.shape[0])[:MAX_NODES]
    graphs = {"plain": MessageGraph(adjacency)}
    graphs |= {
        f"Half-Hop, alpha {alpha:g}": MessageGraph.from_halfhop(adjacency, HalfHop(alpha)) for alpha in ALPHAS
    }
    for name, messages in graphs.items():
        for rounds in ROUNDS:
            for distance, share in enumerate(
                compute_shares_by_distance(adjacency, messages, nodes, rounds).tolist()
            ):
                yield {"graph": name, "rounds": rounds, "distance": distance, "share": share}


def compute_shares_by_distance(
    adjacency: sp.csr_array, messages: MessageGraph, nodes: np.ndarray, rounds: int
) -> np.ndarray:
    """Return the mean over `nodes`, for distances from 0 to `rounds` in the graph as given."""
    step, shares = GCNLayer.normalise_adjacency(messages.incoming), np.zeros(rounds + 1)
    for node in nodes:
        weights = (np.arange(step.shape[0]) == node).astype(float)
        for _ in range(rounds):
            weights = weights @ step
        weights = weights if messages.mixing is None else weights @ messages.mixing
        distances = shortest_path(adjacency, unweighted=True, indices=node)[weights > 0].astype(int)
        shares += np.bincount(distances, weights[weights > 0], minlength=rounds + 1) / weights.sum()
    return shares / len(nodes)
