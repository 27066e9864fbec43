"""Selection of k - 1 disjoint candidate parts by set packing. The remaining nodes form the last part."""

from collections.abc import Iterable
from typing import NamedTuple

import numba
import numpy as np
import scipy.sparse as sp
from scipy.optimize import linprog

from netspectra.partition.objectives import Level
from netspectra.partition.part_count import add_singleton_parts
from netspectra.partition.sweeps import compute_set_costs

MAX_EXCLUSION_TRIALS = 40
LP_COST_RATIO = 1.3
"""The linear program includes candidates up to this multiple of the greedy packing's highest cost."""
MAX_LP_ENTRIES = 3_000_000


class _Packing(NamedTuple):
    score: tuple[int, float]
    """(-set_count, objective), minimised lexicographically."""
    parts: np.ndarray
    selected_indices: np.ndarray


class CandidatePool:
    """A deduplicated collection of candidate parts and their costs.

    Parameters
    ----------
    level
        The graph that the candidates' node indices refer to.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self.sets: list[np.ndarray] = []
        self.costs: list[float] = []
        self._node_hashes = np.random.default_rng(0).integers(2**62, size=len(level.masses))
        self._seen_hashes: set[int] = set()

    def add_candidates(self, candidates: Iterable[np.ndarray]) -> None:
        """Add the new, non-empty candidates that have at most half of the total mass.

        Parameters
        ----------
        candidates
            Arrays of node indices.
        """
        adjacency, masses = self.level.adjacency, self.level.masses
        is_member, total_mass = np.zeros(len(masses), bool), masses.sum()
        for nodes in candidates:
            set_hash = int(self._node_hashes[nodes].sum())
            if set_hash not in self._seen_hashes and 0 < 2 * masses[nodes].sum() <= total_mass:
                self._seen_hashes.add(set_hash)
                self.sets.append(nodes.astype(np.int32))
                cut = _compute_set_cut(
                    adjacency.indptr, adjacency.indices, adjacency.data, self.sets[-1], is_member
                )
                self.costs.append(float(compute_set_costs(np.array(cut), masses[nodes].sum(), total_mass)))

    def select_parts(self, k: int) -> np.ndarray:
        """Pack disjoint candidates in cost order and in LP relaxation order, and keep the better packing.

        Parameters
        ----------
        k
            Number of parts.

        Returns
        -------
        parts
            Part index of each node. Part 0 is the remainder; singletons replace missing candidates.
        """
        if not self.sets:
            return add_singleton_parts(self.level, np.zeros(len(self._node_hashes), np.int32), k)
        costs = np.array(self.costs)
        order = np.argsort(costs, kind="stable")
        best = self._pack_greedily(order, k)
        max_cost = costs[best.selected_indices].max()
        order = order[costs[order] <= LP_COST_RATIO * max_cost]
        if max_cost > 0 and sum(len(self.sets[index]) for index in order) <= MAX_LP_ENTRIES:
            fractions = self._solve_lp_relaxation(order, costs[order] / max_cost, k)
            lp_packing = self._pack_greedily(order[np.argsort(-fractions.round(3), kind="stable")], k)
            best = lp_packing if lp_packing.score < best.score else best
        return add_singleton_parts(self.level, best.parts, k)

    def _concatenate_sets(self, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sets = [self.sets[index] for index in order]
        return np.concatenate(sets), np.cumsum([0, *map(len, sets)])

    def _solve_lp_relaxation(self, order: np.ndarray, costs: np.ndarray, k: int) -> np.ndarray:
        """Solve the LP relaxation of set packing. Most sets are nested, so few values are fractional."""
        members, offsets = self._concatenate_sets(order)
        incidence = sp.csc_array(
            (np.ones(len(members)), members, offsets), shape=(len(self._node_hashes), len(order))
        )
        _, distinct_rows = np.unique(
            incidence @ np.random.default_rng(0).random(len(order)), return_index=True
        )
        constraints = sp.vstack([incidence.tocsr()[distinct_rows], np.ones((1, len(order)))])
        # A reward of 2k per set exceeds any cost difference, so the set count is maximised first.
        return np.asarray(
            linprog(costs - 2 * k, constraints, [*[1] * len(distinct_rows), k - 1], method="highs-ds").x
        )

    def _pack_greedily(self, order: np.ndarray, k: int) -> _Packing:
        """Pack the sets greedily in `order`, then exclude large sets where that improves the score."""
        members, offsets = self._concatenate_sets(order)
        sizes = np.diff(offsets)

        def pack_allowed_sets(is_allowed: np.ndarray) -> _Packing:
            parts, selected_indices = _pack_disjoint_sets(
                members, offsets, is_allowed, len(self._node_hashes), k - 1
            )
            return _Packing(
                (-len(selected_indices), self.level.compute_objective(parts)), parts, selected_indices
            )

        is_allowed, is_tried = np.ones(len(order), bool), np.zeros(len(order), bool)
        best = pack_allowed_sets(is_allowed)
        for _ in range(MAX_EXCLUSION_TRIALS):
            untried = np.flatnonzero(~is_tried[best.selected_indices])
            if not len(untried):
                break
            position = untried[sizes[best.selected_indices[untried]].argmax()]
            is_tried[best.selected_indices[position]] = True
            # Exclude near-duplicates of the set too, since they would otherwise replace it.
            is_similar = (best.parts[members[offsets[:-1]]] == position + 1) & (
                sizes > 0.8 * sizes[best.selected_indices[position]]
            )
            if (trial := pack_allowed_sets(is_allowed & ~is_similar)).score < best.score:
                best, is_allowed = trial, is_allowed & ~is_similar
        return best._replace(selected_indices=order[best.selected_indices])


def list_part_members(parts: np.ndarray) -> list[np.ndarray]:
    """Return the node indices of each part, given the part index of each node."""
    return np.split(np.argsort(parts, kind="stable"), np.cumsum(np.bincount(parts))[:-1])


@numba.njit(cache=True)
def _compute_set_cut(
    indptr: np.ndarray, indices: np.ndarray, weights: np.ndarray, nodes: np.ndarray, is_member: np.ndarray
) -> float:
    is_member[nodes], cut = True, 0.0
    for node in nodes:
        for entry in range(indptr[node], indptr[node + 1]):
            if not is_member[indices[entry]]:
                cut += weights[entry]
    is_member[nodes] = False
    return cut


@numba.njit(cache=True)
def _pack_disjoint_sets(
    members: np.ndarray,
    offsets: np.ndarray,
    is_allowed: np.ndarray,
    unassigned_count: int,
    max_set_count: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Label the first mutually disjoint sets as parts 1, 2, ..., keeping part 0 non-empty."""
    parts = np.zeros(unassigned_count, np.int32)
    selected_indices = np.empty(max_set_count, np.int64)
    set_count = 0
    for index in np.flatnonzero(is_allowed):
        candidate = members[offsets[index] : offsets[index + 1]]
        if set_count == max_set_count or len(candidate) >= unassigned_count:
            continue
        for node in candidate:
            if parts[node]:
                break
        else:
            selected_indices[set_count] = index
            set_count += 1
            parts[candidate] = set_count
            unassigned_count -= len(candidate)
    return parts, selected_indices[:set_count]
