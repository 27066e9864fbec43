"""The edges that a link split holds out, and the graph that remains visible."""

import hashlib
from dataclasses import replace

import numpy as np

from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, VALID, Graph

TEST_FRACTION, VALID_FRACTION = 0.10, 0.05


def create_split_rng(answers: np.ndarray, seed: int, purpose: str) -> np.random.Generator:
    """Create a generator that cannot be reproduced without the ground truth.

    A method receives `seed`, so a draw that depended on the seed alone would leak the held-out data.

    Parameters
    ----------
    answers
        All edges or all labels, as integers.
    seed
        The split's seed.
    purpose
        A name that separates independent streams.

    Returns
    -------
    rng
        A generator seeded with the SHA-256 of all three.
    """
    content_hash = hashlib.sha256(f"{purpose} {seed}".encode())
    content_hash.update(np.ascontiguousarray(answers, "<i8").data)
    return np.random.default_rng(int.from_bytes(content_hash.digest()))


def assign_edge_roles(graph: Graph, seed: int) -> np.ndarray:
    """Assign the edges at random: 85% to training, 5% to validation and 10% to test.

    Parameters
    ----------
    graph
        The full graph.
    seed
        The split's seed.

    Returns
    -------
    roles
        TRAIN, VALID or TEST for each row of `graph.edges()`.

    Raises
    ------
    UserError
        If the graph has fewer than 40 edges.
    """
    test_count, valid_count = int(TEST_FRACTION * graph.edge_count), int(VALID_FRACTION * graph.edge_count)
    if valid_count < 2:
        raise UserError(
            f"The graph has too few edges: a link split requires edge_count >= 40; got {graph.edge_count}."
        )
    roles = np.full(graph.edge_count, TRAIN, np.int8)
    roles[:test_count], roles[test_count : test_count + valid_count] = TEST, VALID
    return create_split_rng(graph.edges(), seed, "roles").permutation(roles)


def create_visible_graph(graph: Graph, link_seed: int | None = None, attributes: bool = True) -> Graph:
    """Remove the data that a method must not read.

    Parameters
    ----------
    graph
        The full graph.
    link_seed
        The seed of the link split whose held-out edges are removed, or None to keep all edges.
    attributes
        Whether to keep the node attributes.

    Returns
    -------
    visible_graph
        A graph without labels or splits.
    """
    visible_graph = Graph(graph.adjacency, graph.names)
    if link_seed is not None:
        visible_graph = visible_graph.keep_edges(assign_edge_roles(graph, link_seed) == TRAIN)
    return replace(visible_graph, attributes=graph.attributes) if attributes else visible_graph
