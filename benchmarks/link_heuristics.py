"""The link heuristics on a million pairs, including their training. The target is under 30 s and 4 GB."""

from dataclasses import replace
from functools import partial

import numpy as np
import scipy.sparse as sp

from benchmarks.graphs import load_graph
from benchmarks.harness import Stage
from netspectra.methods.run import run_step
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.criteria import compute_auc
from netspectra.tasks.table import LINKS, ZERO_SHOT
from netspectra.tasks.views import View

METHOD_NAMES = ("common_neighbours", "adamic_adar", "katz", "attribute_cosine", "boosted_heuristics")
ATTRIBUTE_COUNT, ATTRIBUTES_PER_NODE = 1000, 20
HIDDEN_EDGE_STRIDE = 20


def load_view(name, mirror):
    """Return a view with as many queries as visible edges, and the number of hidden edges, which come first.

    Half of the other queries are uniform, and half are drawn by degree, which makes their walks costly. A
    graph without attributes gets random ones.
    """
    graph, rng = load_graph(name, mirror), np.random.default_rng(0)
    if graph.attributes is None:
        shape, density = (graph.node_count, ATTRIBUTE_COUNT), ATTRIBUTES_PER_NODE / ATTRIBUTE_COUNT
        graph = replace(
            graph, attributes=sp.random_array(shape, density=density, format="csr", dtype=np.float32, rng=rng)
        )
    edges, is_hidden = graph.edges(), rng.permutation(graph.edge_count) % HIDDEN_EDGE_STRIDE == 0
    shape = (len(edges) - 2 * is_hidden.sum()) // 2, 2
    queries = [edges[is_hidden], rng.integers(graph.node_count, size=shape), rng.choice(edges.ravel(), shape)]
    return View(graph.keep_edges(~is_hidden), queries=np.vstack(queries)), is_hidden.sum()


def prepare_method(name, inputs, device):
    """Return the workload for the method `name`."""
    method = METHODS[name]
    return lambda: run_step(method, method.steps[LINKS, ZERO_SHOT], inputs[0], Context())


def compute_metrics(inputs, scores):
    """Return the input's size, and the AUC of the hidden edges against the other queries."""
    view, hidden_count = inputs
    auc = compute_auc(scores[:hidden_count], scores[hidden_count:])
    return {"edges": view.graph.edge_count, "pairs": len(scores), "auc": auc}


STAGE = Stage(
    {name: partial(prepare_method, name) for name in METHOD_NAMES},
    compute_metrics,
    ("power_law:212000:5", "com_dblp"),
    warm_up_graphs=("power_law:400:3",),
    load_input=load_view,
)
