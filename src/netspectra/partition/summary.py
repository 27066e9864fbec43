"""Quality metrics of a partition, and the spectral lower bound on its objective."""

from typing import NamedTuple

import numpy as np

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.partition.objectives import (
    OPERATOR_BY_OBJECTIVE,
    compute_cut_objective,
    compute_node_masses,
    compute_part_cuts,
)
from netspectra.spectral.devices import compute_column_norms
from netspectra.spectral.laplacian import Eigenpairs, build_laplacian
from netspectra.spectral.operators import multiply_sparse
from netspectra.spectral.problem import compute_residual_tolerances


class PartitionSummary(NamedTuple):
    """The objectives, part sizes and optimality gap of a partition."""

    ratio_cut: float
    normalized_cut: float
    edge_cut: float
    sizes: list[int]
    """Node count of each part, in descending order."""
    imbalance: float
    """Largest part size / mean part size - 1."""
    bound: float | None
    """Lower bound on the objective of any k-way partition. None without converged eigenpairs."""
    gap: float | None
    """objective / bound - 1. None if `bound` is None, or if it is 0 and the objective is positive."""


def summarise_partition(
    graph: Graph, parts: np.ndarray, k: int, objective: str, eigenpairs: Eigenpairs | None
) -> PartitionSummary:
    """Compute the quality metrics of a partition.

    Parameters
    ----------
    graph
        The partitioned graph.
    parts
        Part index of each node, shape (node_count,).
    k
        Number of parts.
    objective
        "ratio" or "normalized": the objective that `bound` and `gap` refer to.
    eigenpairs
        Smallest eigenpairs of the objective's Laplacian, or None to omit the bound.

    Returns
    -------
    summary
        The metrics.

    Raises
    ------
    UserError
        If `parts` does not assign every node to one of exactly k non-empty parts.
    """
    if len(parts) != graph.node_count or not np.array_equal(np.unique(parts), np.arange(k)):
        raise UserError(
            f"Expected {graph.node_count:,} nodes in {k} non-empty parts numbered from 0; the method "
            f"returned {len(parts):,} labels with {len(np.unique(parts)):,} distinct values. "
            "Select another method."
        )
    adjacency = graph.adjacency
    objectives = {
        name: compute_cut_objective(adjacency, compute_node_masses(adjacency, name), parts)
        for name in OPERATOR_BY_OBJECTIVE
    }
    sizes = sorted(np.bincount(parts).tolist(), reverse=True)
    bound = None if eigenpairs is None else compute_lower_bound(graph, k, objective, eigenpairs)
    gap = objectives[objective] / bound - 1 if bound else 0.0 if bound == objectives[objective] else None
    edge_cut, imbalance = float(compute_part_cuts(adjacency, parts).sum() / 2), sizes[0] * k / len(parts) - 1
    return PartitionSummary(
        objectives["ratio"], objectives["normalized"], edge_cut, sizes, imbalance, bound, gap
    )


def compute_lower_bound(graph: Graph, k: int, objective: str, eigenpairs: Eigenpairs) -> float | None:
    """Compute the sum of the k smallest eigenvalues (Ky Fan), minus its error bound.

    By Kahan's theorem, k exact eigenvalues lie within ||R|| of the computed ones in the Euclidean norm, so
    their sum lies within sqrt(k) ||R||. The residuals R are recomputed, so eigenpairs of another graph or
    operator are rejected.

    Parameters
    ----------
    graph
        The partitioned graph.
    k
        Number of parts.
    objective
        "ratio" or "normalized".
    eigenpairs
        At least k smallest eigenpairs of the objective's Laplacian, including the trivial ones.

    Returns
    -------
    bound
        Non-negative, or None if the eigenpairs are invalid or unconverged.
    """
    values, vectors = eigenpairs.values[:k], np.ascontiguousarray(eigenpairs.vectors[:, :k], np.float64)
    if vectors.shape != (graph.node_count, k) or not np.allclose(vectors.T @ vectors, np.eye(k), atol=1e-6):
        return None
    matrix, _ = build_laplacian(graph.adjacency, OPERATOR_BY_OBJECTIVE[objective])
    residual_vectors = multiply_sparse(matrix, vectors)
    residual_vectors -= vectors * values
    residuals, scale = compute_column_norms(residual_vectors), matrix.diagonal().max()
    if values[0] != 0 or not (residuals <= compute_residual_tolerances(values, scale)).all():
        return None
    # An unconverged extra eigenpair could still converge to one of the k smallest eigenvalues.
    if not (eigenpairs.residuals <= compute_residual_tolerances(eigenpairs.values, scale)).all():
        return None
    error_bound = np.sqrt(k) * np.linalg.norm(residuals) + k * scale * np.finfo(float).eps * 16
    return max(float(values.sum() - error_bound), 0.0)
