"""Node classification by diffusing the training labels along the edges.

Classes are processed in panels of columns, and only the requested rows are stored.
"""

from collections.abc import Callable, Iterator

import numpy as np

from netspectra.spectral.operators import build_transition_matrix, invert_nonzero, normalise_symmetric
from netspectra.spectral.product import TiledMatrix
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import predict_with_best_candidate
from netspectra.tasks.views import Examples, View

DEPTHS = (8, 1, 2, 4, 16, 32, 64)
DAMPINGS = (0.85, 0.1, 0.5, 0.95, 0.99)
PANEL_WIDTH = 64
DOUBLE_PRECISION_ENTRIES = 2**22
"""Above this many nodes x classes, diffusion uses float32, which halves its time and memory."""

type Diffusion = Callable[[np.ndarray, np.ndarray, np.ndarray], list[tuple[np.ndarray, np.ndarray]]]
"""Maps (seed matrix, training nodes, query nodes) to each setting's query rows and column sums."""


def propagate_labels(view: View, context: Context) -> np.ndarray:
    """Classify nodes by label propagation (Zhu and Ghahramani, 2002).

    Each iteration averages over neighbours and clamps the training nodes. The depth is selected from
    `DEPTHS`.

    Parameters
    ----------
    view
        A node classification view.
    context
        `params["steps"]` caps the depth.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    transition = TiledMatrix(build_transition_matrix(view.graph.adjacency))
    depths = np.minimum(DEPTHS, context.params["steps"])

    def diffuse(
        seeds: np.ndarray, train_nodes: np.ndarray, query_nodes: np.ndarray
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        mass, clamped_rows, results = seeds, seeds[train_nodes], {}
        for depth in range(1, depths.max() + 1):
            mass = transition @ mass
            mass[train_nodes] = clamped_rows
            for setting in np.flatnonzero(depths == depth).tolist():
                results[setting] = mass[query_nodes], mass.sum(axis=0, dtype=np.float64)
        return [results[setting] for setting in range(len(depths))]

    return _select_diffusion(view, diffuse)


def classify_by_pagerank(view: View, context: Context) -> np.ndarray:
    """Classify nodes by `sum_k (damping D^-1/2 A D^-1/2)^k Y`, for labels Y (Zhou et al., 2004).

    Parameters
    ----------
    view
        A node classification view, on which the damping is selected from `DAMPINGS`.
    context
        `params["steps"]` is the largest k.

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    operator = TiledMatrix(normalise_symmetric(view.graph.adjacency))

    def diffuse(
        term: np.ndarray, train_nodes: np.ndarray, query_nodes: np.ndarray
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        sums = [(term[query_nodes], term.sum(axis=0, dtype=np.float64)) for _ in DAMPINGS]
        for step in range(1, context.params["steps"] + 1):
            term = operator @ term
            query_rows, column_sums = term[query_nodes], term.sum(axis=0, dtype=np.float64)
            for (mass, totals), damping in zip(sums, DAMPINGS, strict=True):
                mass += damping**step * query_rows
                totals += damping**step * column_sums
        return sums

    return _select_diffusion(view, diffuse)


def _select_diffusion(view: View, diffuse: Diffusion) -> np.ndarray:
    node_count = view.graph.node_count
    dtype = np.float64 if node_count * view.classes <= DOUBLE_PRECISION_ENTRIES else np.float32

    def generate_candidates(train: Examples, query_nodes: np.ndarray) -> Iterator[np.ndarray]:
        indicators = train.targets if view.multilabel else train.targets[:, None] == np.arange(view.classes)
        # The last column is the indicator of all training nodes.
        columns = np.column_stack([indicators, np.ones(len(train), bool)])
        panels = []
        for start in range(0, columns.shape[1], PANEL_WIDTH):
            seeds = np.zeros((node_count, min(PANEL_WIDTH, columns.shape[1] - start)), dtype)
            seeds[train.items] = columns[:, start : start + PANEL_WIDTH]
            panels.append(diffuse(seeds, train.items, query_nodes))
        for setting in zip(*panels, strict=True):
            mass, totals = map(np.hstack, zip(*setting, strict=True))
            yield from _normalise_mass(view, indicators.mean(axis=0), mass, totals)

    return predict_with_best_candidate(view, generate_candidates)


def _normalise_mass(
    view: View, prior: np.ndarray, mass: np.ndarray, totals: np.ndarray
) -> Iterator[np.ndarray]:
    """Yield class probabilities without, and then with, rescaling each class's total mass to its prior."""
    for scale in 1, (prior * totals[-1] * invert_nonzero(totals[:-1])).astype(mass.dtype):
        class_mass = mass[:, :-1] * scale
        total = mass[:, -1] if view.multilabel else class_mass.sum(axis=1)
        is_reached = total >= np.finfo(total.dtype).tiny
        class_mass *= invert_nonzero(total * is_reached)[:, None]
        class_mass[~is_reached] = prior
        yield class_mass.clip(max=1, out=class_mass)
