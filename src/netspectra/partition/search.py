"""The `cut_search` partitioner: generate candidate parts, select disjoint ones, and refine by local moves."""

import heapq
import logging
from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from netspectra.partition.flow import improve_candidate
from netspectra.partition.metis import DEFAULT_BALANCE, partition_with_metis
from netspectra.partition.multilevel import refine_partition
from netspectra.partition.objectives import (
    Level,
    build_finest_level,
    check_partition_parameters,
    compute_max_part_size,
)
from netspectra.partition.part_count import add_singleton_parts, merge_parts
from netspectra.partition.rounding import round_eigenvectors
from netspectra.partition.selection import CandidatePool, list_part_members
from netspectra.partition.sweeps import generate_sweep_candidates, generate_sweep_orders

WORK_BUDGET = 10_000_000
"""Adjacency entries times rounds. Unlike a time limit, this gives the same result on every machine."""
MIN_ROUNDS, MAX_ROUNDS = 16, 60
DEFAULT_TEMPERATURE = 0.3
MIN_RELATIVE_IMPROVEMENT = 0.002
"""Below this relative improvement of a round, the search starts to perturb the best partition."""
MAX_METIS_OBJECTIVE_RATIO = 3.0
"""Large graphs skip the refinement rounds if METIS's objective is this many times the candidates'."""
MIN_METIS_RESTART_NODES = 100
"""On fewer nodes, METIS returns nearly the same partition for every seed."""
MAX_MERGE_PARTS = 1000
"""Maximum part count for `merge_parts`, whose memory is quadratic in it."""

log = logging.getLogger(__name__)


def search_partition(
    adjacency: sp.csr_array,
    k: int,
    objective: str = "ratio",
    balance: float | None = None,
    vectors: np.ndarray | None = None,
    seed: int = 0,
) -> np.ndarray:
    """Search for a k-way partition that minimises the ratio cut or the normalized cut.

    Parameters
    ----------
    adjacency
        Symmetric, shape (node_count, node_count).
    k
        Number of parts.
    objective
        "ratio" or "normalized".
    balance
        Allowed relative excess over the mean part size, or None for no constraint.
    vectors
        Smallest eigenvectors of the objective's Laplacian as columns, trivial ones first. If None, the search
        uses no spectral candidates.
    seed
        Seed of the search.

    Returns
    -------
    parts
        Part index of each node, with exactly k non-empty parts that satisfy `balance`.

    Raises
    ------
    UserError
        If `k`, `objective` or `balance` is invalid.

    Examples
    --------
    >>> path = sp.diags_array([np.ones(5), np.ones(5)], offsets=[1, -1]).tocsr()
    >>> np.bincount(search_partition(path, 2)).tolist()
    [3, 3]
    """
    node_count = adjacency.shape[0]
    check_partition_parameters(node_count, k, objective, balance)
    if k in (1, node_count):
        return np.arange(node_count) % k
    max_part_size = compute_max_part_size(node_count, k, balance)
    component_parts = _pack_components(adjacency, k)
    if component_parts.max() == k - 1 and np.bincount(component_parts).max() <= max_part_size:
        return component_parts
    vectors = np.zeros((node_count, 0)) if vectors is None else vectors
    search = _PartitionSearch(
        build_finest_level(adjacency, objective), k, max_part_size, vectors, np.random.default_rng(seed)
    )
    if search.has_loose_balance:
        return search.search_from_candidates()
    return search.search_from_balanced_parts()


def _pack_components(adjacency: sp.csr_array, k: int) -> np.ndarray:
    """Assign each connected component, in descending order of size, to the currently smallest part."""
    _, component_labels = connected_components(adjacency, directed=False)
    sizes, loads = np.bincount(component_labels), [(0, part) for part in range(k)]
    assignments = np.empty(len(sizes), np.int32)
    for index in np.argsort(-sizes, kind="stable"):
        load, assignments[index] = loads[0]
        heapq.heapreplace(loads, (load + sizes[index], loads[0][1]))
    return assignments[component_labels]


class _PartitionSearch:
    """The state of one search: the candidate pool and the best feasible partition."""

    def __init__(
        self, level: Level, k: int, max_part_size: int, vectors: np.ndarray, rng: np.random.Generator
    ) -> None:
        self.level, self.k, self.max_part_size, self.vectors, self.rng = level, k, max_part_size, vectors, rng
        self.node_count = len(level.sizes)
        self.round_count = int(np.clip(WORK_BUDGET / (level.adjacency.nnz + 1), MIN_ROUNDS, MAX_ROUNDS))
        self.has_loose_balance = max_part_size > 1.5 * self.node_count / k
        """Selection and merging ignore part sizes, so they are used only under a loose size constraint."""
        self._can_merge = self.has_loose_balance and k < MAX_MERGE_PARTS // 2
        self.best_parts, self.best_objective = np.zeros(0, np.int32), np.inf
        self.pool = CandidatePool(level)

    def search_from_candidates(self) -> np.ndarray:
        """Alternate candidate selection with refinement, and return the best partition."""
        log.info("Generating candidate parts")
        self.pool.add_candidates(
            generate_sweep_candidates(self.level, generate_sweep_orders(self.level, self.vectors), self.k - 1)
        )
        self._select_candidates()
        balanced_parts = self._run_metis(self.k)
        if (
            self.round_count > MIN_ROUNDS
            or self.level.compute_objective(balanced_parts) < MAX_METIS_OBJECTIVE_RATIO * self.best_objective
        ):
            for round_index, parts in enumerate(self._generate_refinements(balanced_parts), 1):
                self.pool.add_candidates(list_part_members(parts))
                if round_index % 20 == 0 or round_index == self.round_count:
                    self._select_candidates()
        return self.best_parts

    def search_from_balanced_parts(self) -> np.ndarray:
        """Refine a METIS partition without candidate selection, and return the best partition."""
        for _ in self._generate_refinements(self._run_metis(self.k)):
            pass
        return self.best_parts

    def _select_candidates(self) -> None:
        """Improve the best candidates by maximum flow, select from the whole pool, and refine the result."""
        top_parts = self.pool.select_parts(min(2 * self.k + 4, self.node_count))
        for members in list_part_members(top_parts)[1:]:
            self.pool.add_candidates(improve_candidate(self.level, members, top_parts == 0))
        selected_parts = self.pool.select_parts(self.k)
        self._update_best(selected_parts)
        self._update_best(self._refine_parts(selected_parts, temperature=0))

    def _generate_refinements(self, balanced_parts: np.ndarray) -> Iterator[np.ndarray]:
        """Yield one partition per round: restarts in the first third, then variations of the best."""
        log.info("Refining the partition for %d rounds", self.round_count)
        self._update_best(balanced_parts)
        has_stalled = False
        for round_index in range(self.round_count):
            if round_index == 0:
                parts = balanced_parts
            elif round_index == 1 and self.vectors.shape[1] >= self.k:
                parts = add_singleton_parts(self.level, round_eigenvectors(self.vectors[:, : self.k]), self.k)
            elif round_index <= self.round_count // 3:
                parts = self._generate_initial_parts(round_index)
            elif has_stalled and round_index % 3 and self._can_merge:
                perturbed = self._split_random_parts() if round_index % 3 == 1 else self._overlay_candidates()
                parts = merge_parts(self.level, self._refine_parts(perturbed), self.k)
            else:
                parts = self.best_parts
            parts = self._refine_parts(parts, DEFAULT_TEMPERATURE * self.rng.lognormal(0, 0.6))
            previous_objective = self.best_objective
            self._update_best(parts)
            has_stalled = (
                round_index > self.round_count // 3
                and self.best_objective > (1 - MIN_RELATIVE_IMPROVEMENT) * previous_objective
            )
            yield parts

    def _generate_initial_parts(self, round_index: int) -> np.ndarray:
        if self.node_count < MIN_METIS_RESTART_NODES and round_index % 2:
            return self.rng.permutation(self.node_count) % self.k
        if not self._can_merge:
            return self._refine_parts(self._run_metis(self.k))
        parts = self._run_metis(
            min(self.k * 2 ** (1 + round_index // 2 % 4), MAX_MERGE_PARTS, self.node_count)
        )
        while (part_count := int(parts.max()) + 1) > self.k:
            parts = self._refine_parts(parts)
            self.pool.add_candidates(list_part_members(parts))
            parts = merge_parts(self.level, parts, max(part_count // 2, self.k))
        return parts

    def _split_random_parts(self) -> np.ndarray:
        """Return the best partition with randomly selected parts bisected."""
        parts = self.best_parts.copy()
        for part in np.unique(self.best_parts[self.rng.integers(self.node_count, size=1 + self.k // 8)]):
            members = np.flatnonzero(self.best_parts == part)
            if len(members) > 1:
                subgraph = Level(
                    self.level.adjacency[members][:, members],
                    *(node_values[members] for node_values in self.level[1:]),
                )
                halves = partition_with_metis(
                    subgraph, 2, int(self.rng.integers(2**31)), self.rng.uniform(0.03, 0.8)
                )
                parts[members[halves == 1]] = parts.max() + 1
        return parts

    def _overlay_candidates(self) -> np.ndarray:
        """Return the best partition with randomly selected low-cost candidates as additional parts."""
        parts, top_indices = self.best_parts.copy(), np.argsort(self.pool.costs, kind="stable")[: 20 * self.k]
        for offset, index in enumerate(self.rng.permutation(top_indices)[: 2 + self.k // 4]):
            parts[self.pool.sets[index]] = self.k + offset
        return add_singleton_parts(self.level, parts, self.k)

    def _run_metis(self, part_count: int) -> np.ndarray:
        balance = min(self.max_part_size * self.k / self.node_count - 1, DEFAULT_BALANCE)
        return partition_with_metis(self.level, part_count, int(self.rng.integers(2**31)), balance)

    def _refine_parts(self, parts: np.ndarray, temperature: float = DEFAULT_TEMPERATURE) -> np.ndarray:
        return refine_partition(self.level, parts, self.max_part_size, temperature, self.rng)

    def _update_best(self, parts: np.ndarray) -> None:
        objective = self.level.compute_objective(parts)
        if objective <= self.best_objective and np.bincount(parts).max() <= self.max_part_size:
            self.best_parts, self.best_objective = parts, objective
