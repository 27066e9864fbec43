"""The supervised studies' methods on edge-case graphs."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from netspectra.data.generators import generate_planted_partition
from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.methods import run
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.nodes.split import split_nodes
from netspectra.tasks.table import NODES, SUPERVISED
from netspectra.tasks.views import Examples

METHOD_NAMES = ["mlp", "gnn_gcn", "gnn_sage", "gnn_gat", "standardised_mlp", "random_projection"]
METHOD_NAMES += ["eigenspace", "propagated_eigenspace", "sgc"]
BASE_GRAPH = generate_planted_partition(120, 3, mixing=0.05)
RNG = np.random.default_rng(0)
X = RNG.normal(size=(120, 6)) + 6 * np.eye(6)[BASE_GRAPH.labels]


def make_attributed_graph(attributes=X, **changes):
    return replace(BASE_GRAPH, attributes=sp.csr_array(attributes, dtype=np.float32), **changes)


def run_method(name, view, **params):
    method = METHODS[name]
    params = {"epochs": 60, "learning_rate": 0.05, "ratio": 2, "dropout": 0.1, **params}
    return run.run_step(method, method.steps[NODES, SUPERVISED], view, Context(0, params))


GRAPHS = {
    "no edges": make_attributed_graph(adjacency=Graph.from_edges([], 120).adjacency),
    "large weights": make_attributed_graph(adjacency=1e6 * BASE_GRAPH.adjacency),
    "high-variance noise column": make_attributed_graph(
        np.column_stack([X, RNG.normal(50_000, 20_000, 120)])
    ),
    "multi-label": make_attributed_graph(labels=np.eye(3, dtype=bool)[BASE_GRAPH.labels]),
}


@pytest.mark.parametrize("kind", GRAPHS)
@pytest.mark.parametrize("name", METHOD_NAMES)
def test_separable_classes_are_classified(name, kind):
    view, _ = split_nodes(GRAPHS[kind], 0)
    assert (run_method(name, view).argmax(axis=1) == BASE_GRAPH.labels[view.queries]).mean() > 0.85


def test_one_example_per_class_is_sufficient():
    view, _ = split_nodes(make_attributed_graph(), 0)
    first_nodes = np.unique(BASE_GRAPH.labels, return_index=True)[1]
    view = replace(view, train=Examples(first_nodes, np.arange(3)), valid=())
    assert (run_method("gnn_gcn", view).argmax(axis=1) == BASE_GRAPH.labels[view.queries]).mean() > 0.85


@pytest.mark.parametrize("name", ["gnn_gcn", "gnn_sage", "gnn_gat"])
def test_halfhop_is_identity_at_p_0_or_without_edges(name):
    for graph, p, expect_equal in (
        (make_attributed_graph(), 0, True),
        (GRAPHS["no edges"], 1, True),
        (make_attributed_graph(), 1, False),
    ):
        view, _ = split_nodes(graph, 0)
        actual, baseline = (
            run_method(name, view, epochs=5, halfhop=True, p=probability) for probability in (p, 0)
        )
        assert actual.shape == (len(view.queries), 3) and np.array_equal(actual, baseline) == expect_equal


@pytest.mark.parametrize("edges_per_thread, expected_count", [(500_000, 1), (1, 3)])
def test_training_limits_and_restores_thread_count(monkeypatch, edges_per_thread, expected_count):
    thread_counts = []
    monkeypatch.setattr("netspectra.models.threads.EDGES_PER_THREAD", edges_per_thread)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    monkeypatch.setattr(torch, "set_num_threads", thread_counts.append)
    run_method("gnn_gcn", split_nodes(make_attributed_graph(), 0)[0], epochs=1)
    assert thread_counts == [expected_count, 3]


@pytest.mark.parametrize("params", [{"learning_rate": -0.01}, {"halfhop": "no"}, {"heads": 5}, {"layers": 0}])
def test_error_names_invalid_parameter(params):
    with pytest.raises(UserError, match=next(iter(params))):
        run_method("gnn_gat", split_nodes(make_attributed_graph(), 0)[0], **params)
