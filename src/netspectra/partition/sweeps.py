"""Candidate parts from sweep cuts.

A sweep inserts the nodes in a given order, and every connected component of every prefix is a candidate. The
components nest in a merge forest, on which dynamic programming selects the best disjoint ones exactly.
Sweeping an eigenvector finds its level sets; sweeping a reversed depth-first preorder finds every subgraph
that a bridge separates.
"""

from collections.abc import Iterable, Iterator

import numba
import numpy as np

from netspectra.partition.objectives import Level

REWARD_GROWTH_FACTOR = 1.3


def generate_sweep_orders(level: Level, vectors: np.ndarray) -> Iterator[np.ndarray]:
    """Generate the node orders to sweep.

    Parameters
    ----------
    level
        The graph.
    vectors
        Laplacian eigenvectors as columns, shape (node_count, vector_count). The first is skipped.

    Yields
    ------
    order
        Node indices: reversed depth-first preorder, ascending degree, then each sign of each eigenvector in
        descending magnitude.
    """
    adjacency = level.adjacency
    by_degree = np.argsort(np.diff(adjacency.indptr), kind="stable")
    yield _compute_dfs_preorder(adjacency.indptr, adjacency.indices, by_degree[::-1].copy())[::-1].copy()
    yield by_degree
    scale = level.masses**-0.5
    for index, vector in enumerate(vectors.T[1:]):
        coordinates = vector * scale
        order = np.argsort(coordinates.astype(np.float32))
        # The Fiedler vector is swept in full, since its best cut may lie beyond the sign change.
        yield order[: (coordinates < 0).sum() if index else None]
        yield order[::-1][: (coordinates > 0).sum() if index else None].copy()


def generate_sweep_candidates(
    level: Level, orders: Iterable[np.ndarray], required_count: int
) -> Iterator[np.ndarray]:
    """Generate the disjoint components that maximise sum(reward - cost), for geometrically rising rewards.

    The rewards stop rising once any sweep yields `required_count` sets, since sets of higher cost cannot be
    needed.

    Parameters
    ----------
    level
        The graph.
    orders
        Node orders to sweep.
    required_count
        Number of disjoint sets that the partition needs.

    Yields
    ------
    nodes
        Node indices of one candidate.
    """
    adjacency, total_mass = level.adjacency, level.masses.sum()
    degrees, max_reward = adjacency.sum(axis=1), np.inf
    for order in orders:
        graph_arrays = adjacency.indptr, adjacency.indices, adjacency.data, degrees, level.masses
        parents, cuts, masses, sizes = _build_merge_forest(*graph_arrays, order)
        # The remainder must be the part with the largest mass.
        costs = np.where(2 * masses <= total_mass, compute_set_costs(cuts, masses, total_mass), np.inf)
        eligible_costs = costs[costs < max_reward]
        if not len(eligible_costs):
            continue
        is_candidate = np.zeros(len(order), bool)
        reward = eligible_costs[eligible_costs > 0].min(initial=eligible_costs.max() + 1)
        max_cost = eligible_costs.max()
        while True:
            selected = _select_disjoint_components(parents, costs, reward * 1.001)
            is_candidate[selected[np.argsort(costs[selected], kind="stable")[: 2 * required_count + 8]]] = (
                True
            )
            if len(selected) >= required_count:
                max_reward = min(max_reward, reward * REWARD_GROWTH_FACTOR)
            if reward >= min(max_reward, max_cost * REWARD_GROWTH_FACTOR):
                break
            reward *= REWARD_GROWTH_FACTOR
        offsets, flat_nodes = _flatten_forest(parents, sizes, order)
        for root in np.flatnonzero(is_candidate):
            yield flat_nodes[offsets[root] : offsets[root] + sizes[root]]


def compute_set_costs(cuts: np.ndarray, masses: np.ndarray, total_mass: float) -> np.ndarray:
    """Compute each set's contribution to the objective: `cut / mass + cut / (total_mass - mass)`.

    Parameters
    ----------
    cuts, masses
        Cut weight and mass of each set.
    total_mass
        Mass of the whole graph.

    Returns
    -------
    costs
        The set's own term plus its contribution to the remainder's term.
    """
    return cuts / masses + cuts / np.maximum(total_mass - masses, total_mass * 1e-12)


@numba.njit(cache=True)
def _compute_dfs_preorder(indptr: np.ndarray, indices: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """Return the nodes in preorder. SciPy's DFS covers one component, and is quadratic in a node's degree."""
    order, stack = np.empty_like(roots), np.empty_like(roots)
    is_visited, cursor, visited_count = np.zeros(len(roots), np.bool_), indptr[:-1].copy(), 0
    for root in roots:
        stack[0], depth = root, 0 if is_visited[root] else 1
        while depth:
            node = stack[depth - 1]
            if not is_visited[node]:
                is_visited[node], order[visited_count] = True, node
                visited_count += 1
            if cursor[node] == indptr[node + 1]:
                depth -= 1
                continue
            if not is_visited[indices[cursor[node]]]:
                stack[depth] = indices[cursor[node]]
                depth += 1
            cursor[node] += 1
    return order


@numba.njit(cache=True)
def _build_merge_forest(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    degrees: np.ndarray,
    node_masses: np.ndarray,
    order: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Return the parent step (-1 for a root), cut, mass and size of the component formed at each step."""
    step_count = len(order)
    step_by_node = np.full(len(degrees), -1, np.int32)
    representatives = np.arange(step_count).astype(np.int32)
    parents, sizes = np.full(step_count, -1, np.int32), np.ones(step_count, np.int32)
    cuts, masses = degrees[order], node_masses[order]
    for step, node in enumerate(order):
        for entry in range(indptr[node], indptr[node + 1]):
            component = step_by_node[indices[entry]]
            if component < 0:
                continue
            cuts[step] -= 2 * weights[entry]
            while representatives[component] != component:
                representatives[component] = representatives[representatives[component]]
                component = representatives[component]
            if component != step:
                representatives[component] = parents[component] = step
                cuts[step] += cuts[component]
                masses[step] += masses[component]
                sizes[step] += sizes[component]
        step_by_node[node] = step
        if cuts[step] < 1e-12 * degrees[node]:  # rounding error
            cuts[step] = 0
    return parents, cuts, masses, sizes


@numba.njit(cache=True)
def _select_disjoint_components(parents: np.ndarray, costs: np.ndarray, reward: float) -> np.ndarray:
    """Return the disjoint components that maximise the sum of reward - cost."""
    descendant_gains, is_selected = np.zeros(len(parents) + 1), np.zeros(len(parents), np.bool_)
    for component, parent in enumerate(parents):
        is_selected[component] = reward - costs[component] > descendant_gains[component]
        descendant_gains[parent] += max(reward - costs[component], descendant_gains[component])
    is_covered = np.zeros(len(parents) + 1, np.bool_)
    for component in range(len(parents) - 1, -1, -1):
        is_covered[component] = is_selected[component] or is_covered[parents[component]]
        is_selected[component] &= not is_covered[parents[component]]
    return np.flatnonzero(is_selected)


@numba.njit(cache=True)
def _flatten_forest(
    parents: np.ndarray, sizes: np.ndarray, order: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each component's offset, and a node order in which every component is contiguous."""
    offsets, next_offsets = np.empty_like(parents), np.zeros(len(parents) + 1, np.int32)
    flat_nodes = np.empty_like(parents)
    for component in range(len(parents) - 1, -1, -1):
        offsets[component] = next_offsets[parents[component]]
        next_offsets[parents[component]] += sizes[component]
        flat_nodes[offsets[component]], next_offsets[component] = order[component], offsets[component] + 1
    return offsets, flat_nodes
