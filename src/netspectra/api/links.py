"""Link prediction."""

import logging
import math
from typing import Any

import numpy as np
import pandas as pd

from netspectra.api.configured_method import (
    DEFAULT_METHOD,
    CheckpointPath,
    ConfiguredMethod,
    configure_method,
)
from netspectra.errors import UserError
from netspectra.graph import Graph, compute_pair_keys
from netspectra.io.assembly import assemble_graph, get_node_indices
from netspectra.io.graphs import ParsedGraph, read_graph
from netspectra.io.node_tables import read_nodes, read_pairs
from netspectra.tasks.table import LINKS
from netspectra.tasks.views import View

CANDIDATE_BUDGET = 200_000
"""The approximate number of pairs scored for `top`, unless the two limits below override it."""
CANDIDATES_PER_NODE_RANGE = 4, 250
"""The range to which each source node's share of the budget is clipped."""
MIN_CANDIDATES_PER_LINK = 4
"""The minimum number of candidates per requested link."""
MAX_CANDIDATES = 50_000_000

log = logging.getLogger(__name__)


def links(
    graph: Any,
    pairs: Any = None,
    *,
    top: int | None = None,
    nodes: Any = None,
    features: Any = None,
    method: str = DEFAULT_METHOD,
    checkpoint: CheckpointPath = None,
    seed: int = 0,
    **reader_options: Any,
) -> pd.DataFrame:
    """Score given node pairs, or find the most likely missing links.

    Parameters
    ----------
    graph
        A path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data.
    pairs
        The pairs to score: a path, a DataFrame, or an array or list of pairs. Pass this or `top`.
    top
        The number of missing links to return. Only a bounded set of candidate pairs is scored.
    nodes
        With `top`, return that many links for each of these nodes: a path, a collection, or a string of
        comma-separated names.
    features
        Node attributes: a path, a DataFrame indexed by node, or a matrix indexed by node id.
    method
        A registered method, or the path of a .py file. Defaults to the bundled pretrained model.
    checkpoint
        Weights from the `pretrain` target, instead of the bundled ones.
    seed
        The random seed, from 0 to 2**32 - 1.
    **reader_options
        How to parse `graph`: `header`, `separator`, `columns`, `comments`, `weights` and `encoding`.

    Returns
    -------
    DataFrame
        The columns `source`, `target` and `score`: in the order of `pairs`, or by descending score
        (within each of `nodes`, if given).

    Raises
    ------
    UserError
        If an input is invalid, or `method` does not support the task.

    Examples
    --------
    >>> import networkx as nx
    >>> import netspectra
    >>> graph = nx.path_graph("abcd")
    >>> netspectra.links(graph, [("a", "c"), ("a", "d")], method="resource_allocation")
      source target  score
    0      a      c    0.5
    1      a      d    0.0
    >>> netspectra.links(graph, top=1, nodes=["d"], method="resource_allocation")
      source target  score
    0      d      b    0.5
    """
    if (pairs is None) == (top is None) or (nodes is not None and top is None):
        raise UserError("pass either --pairs FILE, or --top N with or without --for NODES.")
    if top is not None and top < 1:
        raise UserError(f"top must be >= 1; got {top}.")
    configured = configure_method(method, LINKS, seed=seed, checkpoint=checkpoint)
    parsed = read_graph(graph, **reader_options)
    if top is None:
        requested_pairs = read_pairs(pairs, parsed)
        parsed = assemble_graph(parsed, [requested_pairs], features)
        queries = get_node_indices(parsed, requested_pairs)
        return _build_result_table(parsed, queries, _score_pairs(configured, parsed.graph, queries))
    reference_groups = [] if nodes is None else [read_nodes(nodes, parsed)]
    parsed = assemble_graph(parsed, reference_groups, features)
    sources = pd.unique(get_node_indices(parsed, reference_groups[0])) if reference_groups else None
    return _build_result_table(parsed, *_find_top_links(configured, parsed.graph, top, sources))


def needs_training_examples(configured: ConfiguredMethod) -> bool:
    """Test whether the method requires labelled edges and non-edges before it can score pairs."""
    return configured.method.model != "netfm" and configured.method.needs_link_examples


def _find_top_links(
    configured: ConfiguredMethod, graph: Graph, top: int, sources: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Return the `top` candidate pairs and their scores: overall, or for each of `sources`."""
    source_nodes = np.arange(graph.node_count) if sources is None else sources
    required_count = MIN_CANDIDATES_PER_LINK * (
        math.ceil(top / len(source_nodes)) if sources is None else top
    )
    count_per_node = max(
        required_count, int(np.clip(CANDIDATE_BUDGET // len(source_nodes), *CANDIDATES_PER_NODE_RANGE))
    )
    count_per_node = min(count_per_node, graph.node_count - 1)
    if (pair_count := len(source_nodes) * count_per_node) > MAX_CANDIDATES:
        raise UserError(
            f"the request has {pair_count:,} candidate pairs (maximum {MAX_CANDIDATES:,}) and "
            f"requires over {pair_count // 10**7} GB. Reduce --top, or pass fewer nodes to --for."
        )
    if (graph.degrees[source_nodes] == graph.node_count - 1).all():
        raise UserError("no link is missing: each source node is already adjacent to every other node.")
    pairs, scores = _score_candidates(configured, graph, source_nodes, count_per_node)
    if sources is None:
        _, unique_rows = np.unique(compute_pair_keys(pairs, graph.node_count), return_index=True)
        top_indices = unique_rows[np.argsort(-scores[unique_rows], kind="stable")[:top]]
        return np.sort(pairs[top_indices], axis=1), scores[top_indices]
    source_codes = pd.factorize(pairs[:, 0])[0]
    order = np.lexsort((-scores, source_codes))
    top_indices = order[np.arange(len(order)) - np.searchsorted(source_codes, source_codes) < top]
    return pairs[top_indices], scores[top_indices]


def _score_candidates(
    configured: ConfiguredMethod, graph: Graph, sources: np.ndarray, count_per_node: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return candidate pairs, grouped by source, and their scores."""
    if configured.method.link_proposer:
        return configured.propose_links(graph, sources, count_per_node)
    # Imported lazily: numba is slow to import, and scoring given pairs does not require it.
    from netspectra.tasks.links.candidates import generate_candidates

    pairs = generate_candidates(graph, sources, count_per_node)
    keys, inverse = np.unique(compute_pair_keys(pairs, graph.node_count), return_inverse=True)
    log.info("scoring %s candidate links", f"{len(keys):,}")
    return pairs, _score_pairs(configured, graph, np.column_stack(np.divmod(keys, graph.node_count)))[inverse]


def _score_pairs(configured: ConfiguredMethod, graph: Graph, pairs: np.ndarray) -> np.ndarray:
    view = View(graph, queries=np.sort(pairs, axis=1))
    if needs_training_examples(configured):
        from netspectra.tasks.links.split import create_link_inference_view  # also imports numba

        view = create_link_inference_view(graph, view.queries, configured.context.seed)
    return configured.predict(LINKS, view)


def _build_result_table(parsed: ParsedGraph, pairs: np.ndarray, scores: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "source": parsed.get_node_column(pairs[:, 0]),
            "target": parsed.get_node_column(pairs[:, 1]),
            "score": scores,
        }
    )
