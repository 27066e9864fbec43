"""Skip-gram with negative sampling. A window's pairs share their negative samples (Ji et al., 2016)."""

from collections.abc import Callable
from functools import cache

import numba
import numpy as np

TARGET_COUNT = 6
"""A window's centre and five negative samples. The inner loop is unrolled for six."""
MAX_LOGIT, ENTRIES_PER_UNIT = 12, 128
SIGMOID_TABLE = (
    1 / (1 + np.exp(np.linspace(MAX_LOGIT, -MAX_LOGIT, 2 * MAX_LOGIT * ENTRIES_PER_UNIT + 1)))
).astype(np.float32)


@cache
def compile_skip_gram(width: int) -> Callable[..., None]:
    """Compile the training kernel for a constant width, so that its loops unroll.

    Parameters
    ----------
    width
        The embedding's number of dimensions.

    Returns
    -------
    train
        Runs SGD over a batch of walks, updating `vectors` and `context_vectors` in place.
    """

    @numba.njit(cache=True, fastmath=True, error_model="numpy")
    def train(
        walks: np.ndarray,
        learning_rates: np.ndarray,
        window: int,
        keep_probabilities: np.ndarray,
        noise_cdf: np.ndarray,
        guide_table: np.ndarray,
        vectors: np.ndarray,
        context_vectors: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        subsampled_walk, targets = np.empty(walks.shape[1], np.uint32), np.empty(TARGET_COUNT, np.uint32)
        buffer, step_sizes = np.empty(TARGET_COUNT * width, np.float32), np.empty(TARGET_COUNT, np.float32)
        for row in range(len(walks)):
            length = 0
            for node in walks[row]:
                subsampled_walk[length] = node
                length += rng.random() < keep_probabilities[node]
            for centre in range(length):
                targets[0] = subsampled_walk[centre]
                step_sizes[0] = learning_rates[row]
                radius = 1 + int(rng.random() * window)
                for sample in range(1, TARGET_COUNT):
                    quantile = rng.random()
                    node = guide_table[int(quantile * len(guide_table))]
                    while noise_cdf[node] < quantile * noise_cdf[-1]:
                        node += 1
                    targets[sample], step_sizes[sample], first_index = node, 0, 0
                    while targets[first_index] != node:
                        first_index += 1
                    # The centre is never a negative. A repeated negative accumulates its step size.
                    if first_index:
                        step_sizes[first_index] += learning_rates[row]
                for sample in range(TARGET_COUNT):
                    target = targets[sample]
                    for column in range(width):
                        buffer[sample * width + column] = context_vectors[target, column]
                for position in range(max(0, centre - radius), min(length, centre + radius + 1)):
                    if position == centre:
                        continue
                    source = subsampled_walk[position]
                    dot0 = dot1 = dot2 = dot3 = dot4 = dot5 = np.float32(0)
                    for column in range(width):
                        value = vectors[source, column]
                        dot0 += value * buffer[column]
                        dot1 += value * buffer[width + column]
                        dot2 += value * buffer[2 * width + column]
                        dot3 += value * buffer[3 * width + column]
                        dot4 += value * buffer[4 * width + column]
                        dot5 += value * buffer[5 * width + column]
                    errors = (
                        step_sizes[0] * _look_up_sigmoid(-dot0),
                        -step_sizes[1] * _look_up_sigmoid(dot1),
                        -step_sizes[2] * _look_up_sigmoid(dot2),
                        -step_sizes[3] * _look_up_sigmoid(dot3),
                        -step_sizes[4] * _look_up_sigmoid(dot4),
                        -step_sizes[5] * _look_up_sigmoid(dot5),
                    )
                    for column in range(width):
                        value = updated = vectors[source, column]
                        for sample in range(TARGET_COUNT):
                            updated += errors[sample] * buffer[sample * width + column]
                            buffer[sample * width + column] += errors[sample] * value
                        vectors[source, column] = updated
                # Write back in reverse, because only a repeated node's first copy was updated.
                for sample in range(TARGET_COUNT - 1, -1, -1):
                    target = targets[sample]
                    for column in range(width):
                        context_vectors[target, column] = buffer[sample * width + column]

    return train


@numba.njit(cache=True, fastmath=True)
def _look_up_sigmoid(value: np.float32) -> np.float32:
    clipped = min(max(value, np.float32(-MAX_LOGIT)), np.float32(MAX_LOGIT))
    return SIGMOID_TABLE[
        np.uint32(clipped * np.float32(ENTRIES_PER_UNIT) + np.float32(ENTRIES_PER_UNIT * MAX_LOGIT + 0.5))
    ]
