"""node2vec (Grover and Leskovec, 2016): skip-gram with negative sampling on biased random walks.

The learning rate schedule, dynamic window and subsampling of frequent nodes follow word2vec. Training is
single-threaded, because lock-free parallel updates would not be reproducible.
"""

import numba
import numpy as np

from netspectra.baselines.skip_gram import compile_skip_gram
from netspectra.graph import Graph
from netspectra.spectral.product import allocate_aligned
from netspectra.tasks.context import Context

INITIAL_LEARNING_RATE, FINAL_LEARNING_RATE = 0.025, 0.0001
SUBSAMPLING_THRESHOLD = 1e-3
WALK_BATCH_SIZE = 4096


def embed(graph: Graph, context: Context) -> np.ndarray:
    """Compute a node2vec embedding.

    Parameters
    ----------
    graph
        The visible graph.
    context
        `params` holds `dimensions`, `walks` per node, walk `length`, `window`, `p` and `q`.

    Returns
    -------
    embedding
        Shape (node_count, dimensions), float32. Isolated nodes get zero rows.
    """
    params, adjacency, rng = context.params, graph.adjacency, np.random.default_rng(context.seed)
    width, connected_nodes = params["dimensions"], np.flatnonzero(graph.degrees)
    vectors, context_vectors = (allocate_aligned(graph.node_count, width, np.float32) for _ in range(2))
    vectors[:] = context_vectors[:] = 0
    if not len(connected_nodes):
        return vectors
    vectors[connected_nodes] = (rng.random((len(connected_nodes), width)) - 0.5) * 2 / width
    cumulative_weights = np.concatenate([[0], np.cumsum(adjacency.data, dtype=np.float64)])
    visit_frequencies = adjacency.sum(axis=1) / cumulative_weights[-1]
    ratio = SUBSAMPLING_THRESHOLD / visit_frequencies.clip(1e-30)
    keep_probabilities = np.sqrt(ratio) + ratio
    noise_cdf = np.cumsum(visit_frequencies**0.75, dtype=np.float64)
    # The guide table holds the first node of each equal interval of the noise distribution's CDF.
    guide_table = noise_cdf.searchsorted(
        np.linspace(0, noise_cdf[-1], 4 * len(noise_cdf), endpoint=False)
    ).astype(np.int32)
    start_nodes = np.concatenate([rng.permutation(connected_nodes) for _ in range(params["walks"])])
    learning_rates = np.linspace(
        INITIAL_LEARNING_RATE, FINAL_LEARNING_RATE, len(start_nodes), dtype=np.float32
    )
    biases = 1 / params["p"], 1 / params["q"]
    for start in range(0, len(start_nodes), WALK_BATCH_SIZE):
        batch = slice(start, start + WALK_BATCH_SIZE)
        walks = sample_random_walks(
            adjacency.indptr,
            adjacency.indices,
            cumulative_weights,
            start_nodes[batch],
            params["length"],
            *biases,
            rng,
        )
        compile_skip_gram(width)(
            walks,
            learning_rates[batch],
            params["window"],
            keep_probabilities,
            noise_cdf,
            guide_table,
            vectors,
            context_vectors,
            rng,
        )
    return vectors


@numba.njit(cache=True)
def sample_random_walks(
    indptr: np.ndarray,
    indices: np.ndarray,
    cumulative_weights: np.ndarray,
    start_nodes: np.ndarray,
    length: int,
    return_bias: float,
    outward_bias: float,
    rng: np.random.Generator,
) -> np.ndarray:
    """Sample second-order random walks by rejection.

    Parameters
    ----------
    indptr, indices
        The adjacency matrix's CSR structure, with sorted indices.
    cumulative_weights
        The cumulative sum of its entries, starting with 0.
    start_nodes
        The first node of each walk. None may be isolated.
    length
        The number of nodes per walk.
    return_bias, outward_bias
        1 / p and 1 / q: the factors on the weight of a step back to the previous node, and of a step to a
        node that is not adjacent to it.
    rng
        The random generator.

    Returns
    -------
    walks
        Node indices of shape (len(start_nodes), length).
    """
    walks, max_bias = np.empty((len(start_nodes), length), np.int32), max(1.0, return_bias, outward_bias)
    walks[:, 0] = start_nodes
    for walk in walks:
        step = 1
        while step < length:
            low, high = indptr[walk[step - 1]], indptr[walk[step - 1] + 1]
            sampled_weight = cumulative_weights[low] + rng.random() * (
                cumulative_weights[high] - cumulative_weights[low]
            )
            walk[step] = node = indices[
                low + np.searchsorted(cumulative_weights[low + 1 : high], sampled_weight, "right")
            ]
            if step > 1 and (return_bias != 1 or outward_bias != 1):
                previous_neighbours = indices[indptr[walk[step - 2]] : indptr[walk[step - 2] + 1]]
                index = min(np.searchsorted(previous_neighbours, node), len(previous_neighbours) - 1)
                is_common_neighbour = previous_neighbours[index] == node
                if rng.random() * max_bias >= (
                    return_bias if node == walk[step - 2] else 1 if is_common_neighbour else outward_bias
                ):
                    continue
            step += 1
    return walks
