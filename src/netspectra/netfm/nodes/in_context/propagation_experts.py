"""Experts that propagate labels along the edges, validated by k-fold cross-validation."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from netspectra.netfm.nodes.features.representations import normalise_adjacency_rows
from netspectra.netfm.nodes.in_context.closed_form_experts import fit_ridge
from netspectra.netfm.nodes.in_context.expert_scores import (
    ExpertScores,
    Float16Matrix,
    LazyMatrix,
    ScoreMatrix,
    SupportSet,
    build_mass_experts,
)
from netspectra.spectral.operators import (
    build_transition_matrix,
    invert_nonzero,
    multiply_sparse,
    normalise_symmetric,
)
from netspectra.spectral.product import TiledMatrix

type Propagator = Callable[[np.ndarray, np.ndarray], list[np.ndarray]]
"""Maps the targets and the visibility mask of the labelled nodes to score matrices over all nodes."""

PROPAGATION_STEPS = 10
LONG_PROPAGATION_STEPS = 32
DAMPING_FACTORS = 0.5, 0.9
CONJUGATE_GRADIENT_STEPS = 5
RIDGE_PENALTY = 0.5
RELATIVE_SMOOTHING = 0.02
PANEL_WIDTH = 128
"""Number of columns propagated at a time; halved from `NARROW_PANEL_MIN_NODES` nodes."""
NARROW_PANEL_MIN_NODES = 2**17
FLOAT16_MIN_ENTRIES = 2**27
"""Results with at least this many entries (nodes times classes) are stored as float16."""


def fit_local_experts(adjacency: sp.csr_array, support: SupportSet) -> dict[str, ExpertScores]:
    """Fit experts on the labels of neighbours and of nodes with common neighbours.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).
    support
        Labelled nodes and their validation split.

    Returns
    -------
    expert_scores
        Scores of the `local` channel by expert name.
    """
    normalised = normalise_adjacency_rows(adjacency)
    rows = normalised[support.nodes]
    train_rows, transposed = TiledMatrix(rows), TiledMatrix(rows.T.tocsr())

    def propagate(targets: np.ndarray, visible: np.ndarray) -> list[np.ndarray]:
        def apply_kernel(duals: np.ndarray) -> np.ndarray:
            return visible * (train_rows @ (transposed @ duals)) + RIDGE_PENALTY * duals

        centred_targets = targets - visible * (targets.sum(axis=0) / visible.sum(axis=0).clip(1))
        duals = _solve_conjugate_gradient(apply_kernel, centred_targets)
        return [multiply_sparse(normalised, transposed @ block) for block in (targets, duals)]

    (shared, shared_validation), (fitted, fitted_validation) = _propagate_by_fold(
        propagate, support, adjacency.shape[0]
    )
    counts = multiply_sparse(adjacency[:, support.nodes], support.targets)
    totals = counts.sum(axis=1, keepdims=True)
    class_frequencies = counts.sum(axis=0) / max(totals.sum(), 1)
    centred_counts = LazyMatrix(
        lambda nodes: (counts[nodes] - totals[nodes] * class_frequencies) / (totals[nodes] + 1)
    )
    return {
        **build_mass_experts(
            "local.neighbours", counts, counts[support.nodes[support.validation_rows]], 1 / counts.shape[1]
        ),
        **build_mass_experts("local.shared", shared, shared_validation, RELATIVE_SMOOTHING * shared.mean()),
        "local.lists": ExpertScores(fitted, None, fitted_validation),
        "local.compatibility": fit_ridge(centred_counts, support),
    }


def fit_diffusion_experts(adjacency: sp.csr_array, support: SupportSet) -> dict[str, ExpertScores]:
    """Fit personalised PageRank at three ranges, and label propagation with clamped labels.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).
    support
        Labelled nodes and their validation split.

    Returns
    -------
    expert_scores
        Scores of the `diffusion` channel by expert name.
    """
    walk = TiledMatrix(normalise_symmetric(adjacency))
    transition = TiledMatrix(build_transition_matrix(adjacency))
    node_count, stationary = adjacency.shape[0], np.sqrt(adjacency.sum(axis=1))

    def propagate(targets: np.ndarray, visible: np.ndarray) -> list[np.ndarray]:
        term, short_range, medium_range = np.zeros((3, node_count, targets.shape[1]), np.float32)
        term[support.nodes] = targets
        clamped, unclamped = term, 1 - visible
        for step in range(PROPAGATION_STEPS):
            term, clamped = walk @ term, transition @ clamped
            clamped[support.nodes] = clamped[support.nodes] * unclamped + targets
            short_range += DAMPING_FACTORS[0] ** step * term
            medium_range += DAMPING_FACTORS[1] ** step * term
        long_range = medium_range.copy()
        for _ in range(PROPAGATION_STEPS, LONG_PROPAGATION_STEPS):
            term = walk @ term
            long_range += term
        # Normalise each class's total mass, so that classes labelled at hubs do not dominate.
        return [
            short_range,
            medium_range * invert_nonzero(medium_range.sum(axis=0)),
            long_range * invert_nonzero(stationary @ long_range),
            clamped,
        ]

    expert_scores: dict[str, ExpertScores] = {}
    names = "near", "far", "farthest", "clamped"
    for name, (mass, validation_scores) in zip(
        names, _propagate_by_fold(propagate, support, node_count), strict=True
    ):
        expert_scores |= build_mass_experts(
            f"diffusion.{name}", mass, validation_scores, RELATIVE_SMOOTHING * mass.mean()
        )
    return expert_scores


def _propagate_by_fold(
    propagate: Propagator, support: SupportSet, node_count: int
) -> list[tuple[ScoreMatrix, np.ndarray]]:
    """Return each output of `propagate` on all labels, with its out-of-fold validation rows."""
    class_count, run_count = support.targets.shape[1], support.folds.max(initial=-1) + 2
    visible = np.ones((len(support.nodes), run_count, 1), np.float32)
    visible[support.validation_rows, support.folds + 1] = 0
    results: list[tuple[ScoreMatrix, np.ndarray]] = []
    panel_width = (PANEL_WIDTH if node_count < NARROW_PANEL_MIN_NODES else PANEL_WIDTH // 2) // run_count
    for start in range(0, class_count, panel_width):
        panel = slice(start, start + panel_width)
        targets = visible * support.targets[:, None, panel]
        # Rescale each class to its full total; otherwise the deficit would leak the held-out class.
        targets *= targets[:, :1].sum(axis=0) * invert_nonzero(targets.sum(axis=0))
        blocks = propagate(
            targets.reshape(len(targets), -1), visible[..., 0].repeat(targets.shape[2], axis=1)
        )
        results = results or [
            (
                _allocate_score_matrix(node_count, class_count),
                np.empty((len(support.validation_rows), class_count), np.float32),
            )
            for _ in blocks
        ]
        for block, (full_scores, validation_scores) in zip(blocks, results, strict=True):
            block = block.reshape(node_count, run_count, -1)
            full_scores[:, panel] = block[:, 0]
            validation_scores[:, panel] = block[support.nodes[support.validation_rows], support.folds + 1]
        del blocks, block
    return results


def _allocate_score_matrix(node_count: int, class_count: int) -> ScoreMatrix:
    return (
        np.empty((node_count, class_count), np.float32)
        if node_count * class_count < FLOAT16_MIN_ENTRIES
        else Float16Matrix((node_count, class_count))
    )


def _solve_conjugate_gradient(
    apply_matrix: Callable[[np.ndarray], np.ndarray], right_hand_side: np.ndarray
) -> np.ndarray:
    """Approximately solve `apply_matrix(x) = right_hand_side` for each column."""
    solution, residual, direction = np.zeros_like(right_hand_side), right_hand_side, right_hand_side
    squared_residual = np.einsum("ij,ij->j", residual, residual)
    for _ in range(CONJUGATE_GRADIENT_STEPS):
        image = apply_matrix(direction)
        step_size = squared_residual / (np.einsum("ij,ij->j", direction, image) + 1e-12)
        solution += step_size * direction
        residual = residual - step_size * image
        previous, squared_residual = squared_residual, np.einsum("ij,ij->j", residual, residual)
        direction = residual + squared_residual / (previous + 1e-12) * direction
    return solution
