import runpy
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

import netspectra
from netspectra.graph import Graph
from netspectra.methods import run
from netspectra.netfm.nodes.inference import classify
from netspectra.registry import METHODS, RELEASED
from netspectra.store import pack_graph
from netspectra.tasks.context import Context
from netspectra.tasks.disconnected import handle_disconnected_nodes
from netspectra.tasks.table import NODES, SUPERVISED
from netspectra.tasks.views import Examples, View
from netspectra.workflow.files import SCRIPTS
from netspectra.workflow.stage import Stage

LABELS = dict.fromkeys(range(5), "a") | dict.fromkeys(range(100, 105), "b")
CLASSES = np.repeat([0, 1, 0, 1], [100, 100, 50, 50])
NOISE = np.random.default_rng(0).normal(size=(300, 4))
INFORMATIVE_FEATURES = NOISE + 4 * CLASSES[:, None]


def make_network(component_size=1):
    """Return two communities of 100 nodes, and 100 further nodes in small components."""
    small_components = [nx.complete_graph(component_size)] * (100 // component_size)
    return nx.disjoint_union_all([nx.planted_partition_graph(2, 100, 0.1, 0.005, seed=2), *small_components])


def make_view():
    train_nodes = np.array(list(LABELS))
    graph = Graph.from_edges(list(make_network().edges), 300)
    return View(graph, Examples(train_nodes, CLASSES[train_nodes]), (), np.arange(150, 300), 2)


@pytest.mark.parametrize("component_size", [1, 2])
@pytest.mark.parametrize("method", ["netfm_released", "svd", "structural", "random", "label_propagation"])
def test_small_unlabelled_component_gets_prior(method, component_size):
    table = netspectra.classify(make_network(component_size), LABELS | {5: "a", 6: "a"}, method=method)
    assert (table.label[200:] == "a").all() and np.allclose(table.confidence[200:], 7 / 12)


def test_supervised_method_predicts_prior_for_isolated_nodes():
    method, context = METHODS["gcn"], Context(params={"epochs": 3})
    assert np.allclose(run.run_step(method, method.steps[NODES, SUPERVISED], make_view(), context)[50:], 0.5)


def test_predict_script_matches_run_step(tmp_path):
    view, method = make_view(), METHODS["netfm_released"]
    paths = {name: tmp_path / f"{name}.npz" for name in ("visible", "view", "predictions")}
    options = {"shots": None, "merge_validation": False, "params": {}, "checkpoint": RELEASED, "ignores": []}
    stage = Stage(
        {name: [path] for name, path in paths.items()},
        paths,
        options,
        {"method": f"{classify.__module__}:classify"},
    )
    stage.save_arrays("visible", pack_graph(view.graph))
    stage.save_view(view)
    runpy.run_path(str(SCRIPTS / "predict.py"))["run"](stage)
    actual = stage.load_arrays("predictions")["predictions"]
    assert np.allclose(actual[50:], 0.5)
    assert np.allclose(actual, run.run_step(method, method.steps[NODES, "zero_shot"], view, Context()))


def test_isolated_nodes_get_class_frequencies_of_labelled_isolated_nodes():
    table = netspectra.classify(make_network(), LABELS | dict.fromkeys(range(200, 210), "c"), method="svd")
    assert (table.label[210:] == "c").all() and np.allclose(table.confidence[210:], 11 / 12)


def test_multi_label_prior_is_per_label():
    view = make_view()
    view = replace(view, train=Examples(view.train.items, np.arange(10)[:, None] < [2, 7]))
    method = METHODS["structural"]
    probabilities = run.run_step(method, method.steps[NODES, "zero_shot"], view, Context())
    assert np.allclose(probabilities[50:], [0.2, 0.7])


def test_informative_attributes_classify_isolated_nodes():
    table = netspectra.classify(make_network(), LABELS, features=INFORMATIVE_FEATURES)
    assert ((table.label == "b") == CLASSES)[200:].mean() > 0.9 and table.confidence[200:].mean() > 0.7


@pytest.mark.parametrize(
    ("method", "features"),
    [("netfm_released", NOISE), ("netfm_released", np.ones((300, 2))), ("svd", INFORMATIVE_FEATURES)],
)
def test_uninformative_or_ignored_attributes_give_prior(method, features):
    table = netspectra.classify(make_network(), LABELS, features=features, method=method)
    assert np.allclose(table.confidence[200:], 0.5)


def test_user_classifier_is_not_wrapped():
    def user_classify(view, context):
        return np.ones((len(view.queries), 2))

    assert handle_disconnected_nodes(user_classify, ()) is user_classify


@pytest.mark.parametrize("component_size", [1, 2])
@pytest.mark.parametrize("method", ["netfm_released", "laplacian"])
def test_small_components_form_separate_communities(method, component_size):
    communities = netspectra.communities(make_network(component_size), method=method).community
    assert set(communities[:200]).isdisjoint(communities[200:])
    assert (communities[200:].value_counts() == component_size).all()


@pytest.mark.parametrize("method", ["netfm_released", "laplacian", "leiden"])
def test_k_excludes_isolated_nodes(method):
    communities = netspectra.communities(make_network(), 2, method=method).community
    assert set(communities[:200]) == {0, 1} and set(communities[200:]) == {-1}


@pytest.mark.parametrize(("features", "expected"), [(INFORMATIVE_FEATURES, {0, 1}), (NOISE, {-1})])
def test_isolated_node_is_assigned_only_with_informative_attributes(features, expected):
    table = netspectra.communities(make_network(), 2, features=sp.csr_array(features))
    assert set(table.community[200:]) == expected


def test_permutation_test_is_not_significant_with_one_label_per_class():
    noise = np.random.default_rng(0).normal(size=(300, 8))
    table = netspectra.classify(make_network(), {0: "a", 100: "b"}, features=noise)
    assert np.allclose(table.confidence[200:], 0.5)
