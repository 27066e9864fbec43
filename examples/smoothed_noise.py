"""An example of a method in one file: random vectors, averaged over neighbours.

It defines only `embed`, so the shared probes use its embedding for all three tasks.
"""

import numpy as np

PARAMS = {"rounds": 4, "dimensions": 64}


def embed(graph, context):
    """Return an array of shape (node_count, dimensions), after `rounds` steps of neighbour averaging."""
    shape = graph.node_count, context.params["dimensions"]
    vectors = np.random.default_rng(context.seed).standard_normal(shape)
    strengths = graph.adjacency.sum(axis=1)[:, None]
    for _ in range(context.params["rounds"]):
        vectors = (vectors + graph.adjacency @ vectors) / (1 + strengths)
    return vectors
