"""Node embedding."""

from typing import Any

import pandas as pd

from netspectra.api.configured_method import DEFAULT_METHOD, EMBEDDING, CheckpointPath, configure_method
from netspectra.io.assembly import assemble_graph
from netspectra.io.graphs import read_graph


def embed(
    graph: Any,
    *,
    features: Any = None,
    method: str = DEFAULT_METHOD,
    checkpoint: CheckpointPath = None,
    seed: int = 0,
    **reader_options: Any,
) -> pd.DataFrame:
    """Compute an embedding vector for each node.

    Parameters
    ----------
    graph
        A path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data.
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
        One row per node, with the columns `node`, `0`, `1` and so on.

    Raises
    ------
    UserError
        If an input is invalid, or `method` does not support the task.

    Examples
    --------
    >>> import networkx as nx
    >>> import netspectra
    >>> table = netspectra.embed(nx.karate_club_graph(), method="structural")
    >>> len(table), table.columns[:3].tolist()
    (34, ['node', '0', '1'])
    """
    configured = configure_method(method, EMBEDDING, seed=seed, checkpoint=checkpoint)
    parsed = assemble_graph(read_graph(graph, **reader_options), attributes=features)
    table = pd.DataFrame(configured.embed(parsed.graph)).rename(columns=str)
    table.insert(0, "node", parsed.get_node_column())
    return table
