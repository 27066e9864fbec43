"""Local channel: counts of short paths and walks between two nodes."""

import numba
import numpy as np

from netspectra.graph import Graph
from netspectra.netfm.links.features.columns import FeatureColumns, compute_log_lift
from netspectra.spectral.operators import invert_nonzero

TWO_HOP_PATH_BUDGET = 1 << 17
"""A node with more two-hop paths than this expands only a sample of its neighbours."""
WALK_EDGE_BUDGET = 256
"""Longer walks prune low-probability nodes, so that one step visits at most this many edges."""
PATHS, FLOW, DAMPED = range(3)
WALK_OFFSET, SUMMARY_OFFSET, STATISTIC_COUNT = 15, 18, 26
"""Column offsets of the walk statistics and the source summary, and the total column count."""

type GraphArrays = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]
"""CSR indptr, indices and data of the adjacency matrix, then the degrees and the strengths."""


class NeighbourhoodFeatures:
    """Path-based similarity indices, including common neighbours, Adamic-Adar and resource allocation.

    Each source's two-hop neighbourhood is expanded once, then indexed at its targets and their neighbours.

    Parameters
    ----------
    graph
        Input graph.
    triangle_counts
        Number of triangles at each node, shape (nodes,).
    rng
        Random number generator.
    """

    column_counts = 13, 19

    def __init__(self, graph: Graph, triangle_counts: np.ndarray, rng: np.random.Generator) -> None:
        self.adjacency = graph.adjacency
        self.degrees = graph.degrees.astype(np.float32)
        self.strengths = graph.adjacency.sum(axis=1)
        wedges = self.degrees.astype(np.float64) * (self.degrees - 1) / 2
        self.intermediate_weights = np.column_stack(
            [
                1 / np.log(np.maximum(self.degrees, 2)),
                invert_nonzero(self.degrees),
                triangle_counts * invert_nonzero(wedges),
                (triangle_counts + 0.1)
                / np.maximum(wedges - triangle_counts, 1),  # ratio of closed to open wedges
            ]
        ).astype(np.float32)
        self.sampling_keys = rng.random(graph.node_count, np.float32)

    def __call__(self, endpoints: np.ndarray) -> FeatureColumns:
        sources, targets = endpoints.ravel(), endpoints[::-1].ravel()
        order = np.argsort(sources, kind="stable")
        starts = np.flatnonzero(np.diff(sources[order], prepend=-1, append=-1))
        arrays = (
            self.adjacency.indptr,
            self.adjacency.indices,
            self.adjacency.data,
            self.degrees,
            self.strengths,
        )
        statistics = _compute_pair_statistics(
            arrays,
            self.intermediate_weights,
            self.sampling_keys,
            sources,
            targets,
            order,
            starts,
            numba.get_num_threads(),
        )
        statistics = statistics.T.reshape(STATISTIC_COUNT, *endpoints.shape)
        (
            common_neighbours,
            adamic_adar,
            resource_allocation,
            clustering,
            closure,
            flow,
            paths,
            damped,
            walk,
        ) = statistics[:9].mean(axis=1)
        (
            triangle_support,
            normalised_support,
            max_similarity,
            cosine2_sum,
            cosine4_sum,
            reached_count,
            walk4,
            walk5,
            walk6,
        ) = statistics[9:SUMMARY_OFFSET]
        (
            cosine2_total,
            cosine4_total,
            max_flow,
            max_cosine,
            non_neighbour_flow,
            visited,
            neighbour_cosine_sum,
            closed_neighbour_count,
        ) = statistics[SUMMARY_OFFSET:]

        degrees = np.maximum(self.degrees[endpoints], 1)
        strengths = np.maximum(self.strengths[endpoints], 0.01)
        volume = np.float32(max(self.adjacency.nnz, 1))
        degree_product, expected_flow = degrees.prod(axis=0), strengths.prod(axis=0) / volume
        cosine = common_neighbours / np.sqrt(degree_product)
        popularity = degrees[::-1] / np.float32(len(self.degrees))
        symmetric = [
            np.log1p(common_neighbours),
            np.minimum(common_neighbours, 1),
            np.log1p(adamic_adar),
            np.log(resource_allocation + 1e-3),
            np.sqrt(common_neighbours / (degrees.sum(axis=0) - common_neighbours)),
            np.sqrt(cosine),
            np.log(clustering + 0.01),
            np.log(closure + 0.01),
            compute_log_lift(flow / expected_flow),
            np.log1p(paths),
            np.log(paths / degree_product + 1e-4),
            np.log(damped + 1e-3),
            compute_log_lift(walk / expected_flow),
        ]
        per_endpoint = [
            common_neighbours / degrees,
            np.log1p(triangle_support * invert_nonzero(common_neighbours)),
            np.log(normalised_support + 1e-3),
            max_similarity,
            compute_log_lift(cosine2_sum * invert_nonzero(cosine2_total) / popularity),
            np.log(cosine2_sum * invert_nonzero(cosine2_total) + 1e-3),
            np.log(cosine4_sum * invert_nonzero(cosine4_total) + 1e-3),
            reached_count / degrees[::-1],
            *(compute_log_lift(long_walk / expected_flow) for long_walk in (walk4, walk5, walk6)),
            np.sqrt(flow * invert_nonzero(max_flow)).clip(max=2),
            np.log(flow * invert_nonzero(non_neighbour_flow) + 1e-4),
            np.log1p(cosine2_total),
            max_cosine,
            non_neighbour_flow / strengths,
            np.log1p(visited),
            np.sqrt(neighbour_cosine_sum / degrees),
            closed_neighbour_count / degrees,
        ]
        return FeatureColumns(symmetric, per_endpoint)


@numba.njit(parallel=True, fastmath=True, cache=True, error_model="numpy")
def _compute_pair_statistics(
    arrays: GraphArrays,
    intermediate_weights: np.ndarray,
    sampling_keys: np.ndarray,
    sources: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    starts: np.ndarray,
    thread_count: int,
) -> np.ndarray:
    """Return shape (ordered pairs, STATISTIC_COUNT). `order` sorts by source; `starts` delimits sources."""
    indptr, indices, weights, degrees, _ = arrays
    statistics, node_count = np.empty((len(sources), STATISTIC_COUNT), np.float32), len(degrees)
    for thread in numba.prange(thread_count):
        two_hop, source_weights = np.empty((node_count, 3), np.float32), np.empty(node_count, np.float32)
        mass, frontier_mass = np.empty(node_count, np.float32), np.empty(node_count, np.float32)
        visited, frontier = np.empty(node_count + 1, np.int32), np.empty((2, node_count + 1), np.int32)
        for node in range(node_count):
            two_hop[node, PATHS] = two_hop[node, FLOW] = two_hop[node, DAMPED] = source_weights[node] = mass[
                node
            ] = 0
        for group in range(thread, len(starts) - 1, thread_count):
            source = sources[order[starts[group]]]
            for entry in range(indptr[source], indptr[source + 1]):
                source_weights[indices[entry]] = weights[entry]
            count = _expand_two_hops(arrays, sampling_keys, source, two_hop, visited)
            summary = _summarise_source(degrees, source, two_hop, source_weights, visited[:count])
            for pair in order[starts[group] : starts[group + 1]]:
                row, target = statistics[pair], targets[pair]
                _write_path_statistics(
                    arrays, intermediate_weights, source, target, two_hop, source_weights, row
                )
                _write_walk_statistics(arrays, target, two_hop, mass, frontier_mass, frontier, row)
                for column in range(len(summary)):
                    row[SUMMARY_OFFSET + column] = summary[column]
            for node in visited[:count]:
                two_hop[node, PATHS] = two_hop[node, FLOW] = two_hop[node, DAMPED] = 0
            for node in indices[indptr[source] : indptr[source + 1]]:
                source_weights[node] = 0
    return statistics


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _expand_two_hops(
    arrays: GraphArrays,
    sampling_keys: np.ndarray,
    source: int,
    two_hop: np.ndarray,
    visited: np.ndarray,
) -> int:
    """Accumulate two-hop paths from `source` in `two_hop`; fill `visited` and return its length."""
    indptr, indices, weights, degrees, strengths = arrays
    volume, count = 1.0, 0
    for intermediate in indices[indptr[source] : indptr[source + 1]]:
        volume += degrees[intermediate]
    sampling_rate = min(1.0, max(TWO_HOP_PATH_BUDGET / volume, 32 / max(degrees[source], 1)))
    for entry in range(indptr[source], indptr[source + 1]):
        intermediate = indices[entry]
        if sampling_keys[intermediate] >= sampling_rate:
            continue
        path_weight = np.float32(1 / sampling_rate)
        flow = np.float32(weights[entry] / strengths[intermediate] / sampling_rate)
        damped = path_weight / np.sqrt(degrees[intermediate])
        for second_entry in range(indptr[intermediate], indptr[intermediate + 1]):
            node = indices[second_entry]
            if node != source:
                visited[count] = node
                count += two_hop[node, PATHS] == 0
                two_hop[node, PATHS] += path_weight
                two_hop[node, FLOW] += flow * weights[second_entry]
                two_hop[node, DAMPED] += damped
    return count


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _summarise_source(
    degrees: np.ndarray, source: int, two_hop: np.ndarray, source_weights: np.ndarray, visited: np.ndarray
) -> tuple[float, ...]:
    """Aggregate the similarity of the source to its two-hop nodes, adjacent and non-adjacent."""
    cosine2_total = cosine4_total = max_flow = max_squared_cosine = non_neighbour_flow = (
        neighbour_cosine_sum
    ) = closed_neighbour_count = 0.0
    for node in visited:
        squared_cosine = two_hop[node, PATHS] ** 2 / (degrees[source] * degrees[node])
        cosine2_total += squared_cosine
        cosine4_total += squared_cosine * squared_cosine
        if source_weights[node] > 0:
            neighbour_cosine_sum += np.sqrt(squared_cosine)
            closed_neighbour_count += 1
        else:
            max_flow = max(max_flow, two_hop[node, FLOW])
            max_squared_cosine = max(max_squared_cosine, squared_cosine)
            non_neighbour_flow += two_hop[node, FLOW]
    return (
        cosine2_total,
        cosine4_total,
        max_flow,
        np.sqrt(max_squared_cosine),
        non_neighbour_flow,
        float(len(visited)),
        neighbour_cosine_sum,
        closed_neighbour_count,
    )


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _write_path_statistics(
    arrays: GraphArrays,
    intermediate_weights: np.ndarray,
    source: int,
    target: int,
    two_hop: np.ndarray,
    source_weights: np.ndarray,
    row: np.ndarray,
) -> None:
    """Write two- and three-hop path sums, and the source's similarity to the target's neighbours."""
    indptr, indices, weights, degrees, strengths = arrays
    common_neighbours = adamic_adar = resource_allocation = clustering = closure = flow = triangle_support = (
        normalised_support
    ) = 0.0
    paths = damped = walk = max_similarity = cosine2_sum = cosine4_sum = reached_count = 0.0
    for entry in range(indptr[target], indptr[target + 1]):
        node = indices[entry]
        count = two_hop[node, PATHS]
        if source_weights[node] > 0:
            common_neighbours += 1
            adamic_adar += intermediate_weights[node, 0]
            resource_allocation += intermediate_weights[node, 1]
            clustering += intermediate_weights[node, 2]
            closure += intermediate_weights[node, 3]
            flow += source_weights[node] * weights[entry] / strengths[node]
            triangle_support += count
            normalised_support += count / degrees[node]
        if count > 0:
            squared_cosine = count * count / (degrees[source] * degrees[node])
            paths += count
            damped += two_hop[node, DAMPED] / np.sqrt(degrees[node])
            walk += two_hop[node, FLOW] * weights[entry] / strengths[node]
            max_similarity = max(max_similarity, squared_cosine)
            cosine2_sum += squared_cosine
            cosine4_sum += squared_cosine * squared_cosine
            reached_count += 1
    for column, value in enumerate(
        (common_neighbours, adamic_adar, resource_allocation, clustering, closure, flow, paths, damped, walk)  # noqa: RUF005
        + (
            triangle_support,
            normalised_support,
            np.sqrt(max_similarity),
            cosine2_sum,
            cosine4_sum,
            reached_count,
        )
    ):
        row[column] = value


@numba.njit(fastmath=True, cache=True, error_model="numpy")
def _write_walk_statistics(
    arrays: GraphArrays,
    target: int,
    two_hop: np.ndarray,
    mass: np.ndarray,
    frontier_mass: np.ndarray,
    frontier: np.ndarray,
    row: np.ndarray,
) -> None:
    """Write walks of length 4, 5 and 6, by joining walks from `target` with the source's two-hop paths."""
    indptr, indices, weights, degrees, strengths = arrays
    frontier[0, 0], frontier_mass[0], count = target, 1, 1
    for step in range(4):
        current, following, reached_count = frontier[step % 2], frontier[1 - step % 2], 0
        for index in range(count):
            node = current[index]
            if (
                step == 0 or frontier_mass[index] * (WALK_EDGE_BUDGET + 0.37) >= degrees[node]
            ):  # 0.37 avoids exact ties
                for entry in range(indptr[node], indptr[node + 1]):
                    following[reached_count] = indices[entry]
                    reached_count += mass[indices[entry]] == 0
                    mass[indices[entry]] += frontier_mass[index] * weights[entry] / strengths[node]
        overlap, count = 0.0, reached_count
        for index in range(count):
            node = following[index]
            frontier_mass[index], mass[node] = mass[node], 0
            overlap += frontier_mass[index] * two_hop[node, FLOW] / strengths[node]
        if step > 0:
            row[WALK_OFFSET + step - 1] = overlap * strengths[target]
