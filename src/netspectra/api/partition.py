"""Graph partitioning, with a spectral lower bound on the objective."""

import logging
from dataclasses import replace
from functools import cache
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from netspectra.api.configured_method import configure_method
from netspectra.errors import UserError
from netspectra.io.graphs import read_graph
from netspectra.methods.loading import load_function
from netspectra.methods.memory import check_memory
from netspectra.methods.run import prepare_context
from netspectra.partition import relaxation
from netspectra.partition.objectives import check_partition_parameters, compute_max_part_size
from netspectra.partition.summary import summarise_partition
from netspectra.spectral.laplacian import Eigenpairs
from netspectra.tasks.table import BALANCED, PARTITION
from netspectra.tasks.views import View

DEFAULT_METHOD = "cut_search"
MAX_AUTOMATIC_EIGENPAIRS = 500
"""The cost of the eigenpairs is quadratic in k, so above this they are computed only on request."""

log = logging.getLogger(__name__)


def partition(
    graph: Any,
    k: int | None = None,
    *,
    objective: str = "ratio",
    balance: float | None = None,
    bound: bool | None = None,
    method: str = DEFAULT_METHOD,
    seed: int = 0,
    **reader_options: Any,
) -> pd.DataFrame:
    """Partition the nodes into `k` parts with a small cut.

    Parameters
    ----------
    graph
        A path, a SciPy matrix, a NetworkX graph, a pandas edge table or a torch-geometric Data.
    k
        The number of parts. Defaults to the value in a first line `# name nodes edges k`.
    objective
        `ratio` divides each part's cut by its node count, `normalized` by its volume.
    balance
        If given, no part may exceed (1 + balance) times the mean size.
    bound
        Whether to compute the lower bound; by default, for k <= 500. False skips the eigenpairs, and the
        default method then runs without their sweep cuts.
    method
        A registered partitioner, or the path of a .py file.
    seed
        The random seed, from 0 to 2**32 - 1.
    **reader_options
        How to parse `graph`: `header`, `separator`, `columns`, `comments`, `weights` and `encoding`.

    Returns
    -------
    DataFrame
        The columns `node` and `part`, numbered in descending order of size. Its `attrs` hold the fields
        of `partition.summary.Summary`, the `objective`, the elapsed `seconds` and the benchmark
        `header`.

    Raises
    ------
    UserError
        If an input is invalid, or `method` does not support the task.

    Examples
    --------
    >>> import networkx as nx
    >>> import netspectra
    >>> table = netspectra.partition(nx.lollipop_graph(5, 3), 2, method="spectral_kway")
    >>> table["part"].tolist(), table.attrs["edge_cut"]
    ([0, 0, 0, 0, 0, 1, 1, 1], 1.0)
    """
    configured = configure_method(method, PARTITION, seed=seed).replace_params(
        objective=objective, balance=balance
    )
    if balance is not None and (PARTITION, BALANCED) not in configured.method.steps:
        raise UserError(
            f"method '{method}' does not support balance={balance}. Omit it, or choose another method."
        )
    parsed = read_graph(graph, **reader_options)
    graph, benchmark_header = parsed.graph, parsed.benchmark_header
    if k is None:
        if benchmark_header is None:
            raise UserError("k is missing, and the graph has no `# name nodes edges k` line. Pass -k K.")
        k = benchmark_header.k
    check_partition_parameters(graph.node_count, k, objective, balance)
    if bound is None and not (bound := k <= MAX_AUTOMATIC_EIGENPAIRS):
        log.warning(
            "skipped the lower bound for k=%d > %d; pass --bound to compute it", k, MAX_AUTOMATIC_EIGENPAIRS
        )

    start_time, step = perf_counter(), configured.get_step(PARTITION)
    check_memory(step.function, graph.node_count, graph.edge_count, k if bound else 0)
    compute_eigenpairs = cache(lambda objective: relaxation.compute_arrays(graph, k, objective))
    arrays = {}
    if any(need.endswith("_eigenpairs") for need in step.needs) and (bound or method != DEFAULT_METHOD):
        arrays = compute_eigenpairs("ratio" if "ratio_eigenpairs" in step.needs else objective)
    remaining_step = replace(
        step, needs=tuple(need for need in step.needs if not need.endswith("_eigenpairs"))
    )
    context = prepare_context(
        configured.method, remaining_step, graph, replace(configured.context, arrays=arrays)
    )
    parts = np.asarray(load_function(step.function)(View(graph, classes=k), context))
    summary = summarise_partition(
        graph, parts, k, objective, Eigenpairs(**compute_eigenpairs(objective)) if bound else None
    )
    seconds = perf_counter() - start_time
    if summary.sizes[0] > (max_size := compute_max_part_size(graph.node_count, k, balance)):
        log.warning(
            "method '%s' returned a part of %d nodes, above the limit of %d",
            method,
            summary.sizes[0],
            max_size,
        )

    ranks = np.argsort(np.argsort(-np.bincount(parts), kind="stable"))
    table = pd.DataFrame({"node": parsed.get_node_column(), "part": ranks[parts]})
    name, node_count, edge_count = (
        benchmark_header[:3] if benchmark_header else (None, graph.node_count, graph.edge_count)
    )
    header = {"name": name, "nodes": node_count, "edges": edge_count, "k": int(k)}
    table.attrs = {**summary._asdict(), "objective": objective, "seconds": seconds, "header": header}
    return table
