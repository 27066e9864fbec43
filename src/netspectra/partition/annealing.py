"""Simulated annealing with single-node moves, on the exact objective plus a penalty for oversized parts."""

import numba
import numpy as np

from netspectra.partition.objectives import Level, compute_part_cuts


def anneal_partition(
    level: Level,
    parts: np.ndarray,
    max_part_size: float,
    temperatures: np.ndarray,
    penalties: np.ndarray,
    seed: int,
) -> np.ndarray:
    """Run one annealing sweep over the nodes per temperature. No part becomes empty.

    Parameters
    ----------
    level
        The graph.
    parts
        Initial part index of each node. Not modified.
    max_part_size
        Part size above which the penalty applies.
    temperatures
        Temperature of each sweep, in units of edge weight.
    penalties
        Coefficient of the squared excess size in each sweep.
    seed
        Seed of the move noise.

    Returns
    -------
    parts
        New part index of each node.
    """
    adjacency, parts = level.adjacency, parts.astype(np.int32)
    part_totals = np.array(
        [compute_part_cuts(adjacency, parts), *(np.bincount(parts, node_values) for node_values in level[1:])]
    )
    graph_arrays = adjacency.indptr, adjacency.indices, adjacency.data, level.masses, level.sizes
    _run_annealing_sweeps(
        *graph_arrays, parts, part_totals, float(max_part_size), temperatures, penalties, seed
    )
    return parts


@numba.njit(cache=True, error_model="numpy")
def _run_annealing_sweeps(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    masses: np.ndarray,
    sizes: np.ndarray,
    parts: np.ndarray,
    part_totals: np.ndarray,
    max_part_size: float,
    temperatures: np.ndarray,
    penalties: np.ndarray,
    seed: int,
) -> None:
    """Update `parts` and `part_totals` (rows: cut, mass, size) in place."""
    np.random.seed(seed)
    part_cuts, part_masses, part_sizes = part_totals[0], part_totals[1], part_totals[2]
    weight_to_part, adjacent_parts = np.zeros(len(part_cuts)), np.empty(len(part_cuts) + 1, np.int32)
    is_active, min_mass = np.ones(len(parts), np.bool_), masses.min()
    for sweep, temperature in enumerate(temperatures):
        penalty, smallest_part, has_moved = penalties[sweep], part_sizes.argmin(), False
        for node, source in enumerate(parts):
            excess = max(part_sizes[source] - max_part_size, 0.0)
            if not (is_active[node] or excess > 0) or part_sizes[source] == sizes[node]:
                continue
            adjacent_count, degree = 0, 0.0
            for entry in range(indptr[node], indptr[node + 1]):
                part = parts[indices[entry]]
                if weight_to_part[part] == 0:
                    adjacent_parts[adjacent_count] = part
                    adjacent_count += 1
                weight_to_part[part] += weights[entry]
                degree += weights[entry]
            is_active[node] = adjacent_count > 1 or weight_to_part[source] == 0
            if excess > 0 and weight_to_part[smallest_part] == 0:  # all adjacent parts may be full
                adjacent_parts[adjacent_count] = smallest_part
                adjacent_count += 1
            source_cut = part_cuts[source] - degree + 2 * weight_to_part[source]
            removal_delta = (
                source_cut / max(part_masses[source] - masses[node], min_mass)
                - part_cuts[source] / part_masses[source]
            )
            removal_delta += penalty * (max(excess - sizes[node], 0.0) ** 2 - excess**2)
            target, best_delta = source, 0.0
            for part in adjacent_parts[:adjacent_count]:
                if part == source:
                    continue
                delta = removal_delta + (part_cuts[part] + degree - 2 * weight_to_part[part]) / (
                    part_masses[part] + masses[node]
                )
                delta -= part_cuts[part] / part_masses[part]
                capacity = max_part_size - part_sizes[part]
                delta += penalty * (max(sizes[node] - capacity, 0.0) ** 2 - max(-capacity, 0.0) ** 2)
                noise_scale = temperature * (1 / part_masses[source] + 1 / part_masses[part])
                if delta - 10 * noise_scale < best_delta:  # otherwise acceptance is negligible
                    delta -= noise_scale * np.random.exponential()
                    if delta < best_delta:
                        target, best_delta = part, delta
            if target != source:
                part_cuts[source] = source_cut
                part_cuts[target] += degree - 2 * weight_to_part[target]
                part_masses[source] = max(part_masses[source] - masses[node], min_mass)
                part_masses[target] += masses[node]
                part_sizes[source] -= sizes[node]
                part_sizes[target] += sizes[node]
                parts[node], has_moved, is_active[node] = target, True, True
                for entry in range(indptr[node], indptr[node + 1]):
                    is_active[indices[entry]] = True
                if target == smallest_part:
                    smallest_part = part_sizes.argmin()
            for part in adjacent_parts[:adjacent_count]:
                weight_to_part[part] = 0
        if not has_moved and temperature == 0 and penalty == penalties[-1]:
            break
