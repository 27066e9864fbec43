"""Community detection."""

import logging
from typing import Any

import numpy as np
import pandas as pd

from netspectra.api.configured_method import DEFAULT_METHOD, CheckpointPath, configure_method
from netspectra.errors import UserError
from netspectra.io.assembly import assemble_graph
from netspectra.io.graphs import read_graph
from netspectra.io.names import format_count
from netspectra.tasks.disconnected import UNASSIGNED
from netspectra.tasks.table import COMMUNITIES
from netspectra.tasks.views import View

log = logging.getLogger(__name__)


def communities(
    graph: Any,
    k: int | None = None,
    *,
    features: Any = None,
    method: str = DEFAULT_METHOD,
    checkpoint: CheckpointPath = None,
    seed: int = 0,
    **reader_options: Any,
) -> pd.DataFrame:
    """Assign each node to a community.

    Parameters
    ----------
    graph
        A path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data.
    k
        The number of communities. By default, the method chooses it.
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
        The columns `node` and `community`, numbered in descending order of size. An isolated node
        without informative attributes is a singleton community, or -1 if `k` is given.

    Raises
    ------
    UserError
        If an input is invalid, or `method` does not support the task.

    Examples
    --------
    >>> import networkx as nx
    >>> import netspectra
    >>> graph = nx.disjoint_union(nx.complete_graph(3), nx.complete_graph(4))
    >>> netspectra.communities(graph, method="leiden")["community"].tolist()
    [1, 1, 1, 0, 0, 0, 0]
    """
    configured = configure_method(method, COMMUNITIES, seed=seed, checkpoint=checkpoint)
    configured = configured.replace_params(match_k=k is not None)
    parsed = assemble_graph(read_graph(graph, **reader_options), attributes=features)
    if k is not None and not 1 <= k <= parsed.graph.node_count:
        raise UserError(f"k must be from 1 to the graph's {parsed.graph.node_count:,} nodes; got {k}.")
    assignments = configured.predict(COMMUNITIES, View(parsed.graph, classes=k or 0))
    is_assigned = (assignments != UNASSIGNED) | (parsed.graph.degrees > 0)
    _, inverse, sizes = np.unique(assignments[is_assigned], return_inverse=True, return_counts=True)
    if not is_assigned.all():
        log.warning(
            "community %d marks %s", UNASSIGNED, format_count(int((~is_assigned).sum()), "isolated node")
        )
    if k is not None and len(sizes) != k:
        log.warning("method '%s' found %d communities; requested k=%d", configured.name, len(sizes), k)
    community_ids = np.full(len(assignments), UNASSIGNED)
    community_ids[is_assigned] = np.argsort(np.argsort(-sizes, kind="stable"))[inverse]
    return pd.DataFrame({"node": parsed.get_node_column(), "community": community_ids})
