"""Change the held-out answers in the dataset's files, rerun the pipeline, and compare predictions."""

import numpy as np
import pandas as pd
import pytest
from pipeline_runs import generate_own_graph, load_predictions, run_in_process, write_graph

from netspectra.graph import TEST, TRAIN, VALID, compute_pair_keys
from netspectra.registry import METHODS
from netspectra.tasks import visibility
from netspectra.tasks.links import split as link_split
from netspectra.tasks.links.split import split_links
from netspectra.tasks.nodes import split as node_split
from netspectra.tasks.nodes.split import assign_node_roles
from netspectra.tasks.table import COMMUNITIES, LINKS, NODES
from netspectra.tasks.visibility import assign_edge_roles

TASKS = [NODES, LINKS, COMMUNITIES]
BUILT_IN_METHODS = [
    name for name, method in METHODS.items() if any(task in TASKS for task, _ in method.steps)
]
ATTRIBUTE_METHODS = [
    name for name in BUILT_IN_METHODS if METHODS[name].stops_early or METHODS[name].needs_attributes
]
"""These run in the geometry study, which provides attributes and tuning."""
LEAKY_METHOD = """
import numpy as np
import pandas as pd

def classify(view, context):
    return np.eye(view.classes)[pd.read_csv("labels.csv").label.to_numpy()[view.queries]]

def links(view, context):
    edges = set(map(tuple, pd.read_csv("edges.csv").to_numpy()))
    return np.array([tuple(pair) in edges for pair in view.queries], float)

def communities(view, context):
    return pd.read_csv("labels.csv").label.to_numpy()
"""


def alter_test_labels(graph):
    labels, is_test = graph.labels.copy(), assign_node_roles(graph, 0) == TEST
    labels[is_test] = (labels[is_test] + 1) % graph.class_count
    return labels


def alter_test_edges(graph):
    """Return the edges, with 10 test edges replaced by queried non-edges."""
    edges, is_test = graph.edges(), assign_edge_roles(graph, 0) == TEST
    view, answers = split_links(graph, 0)
    non_edges = np.delete(view.queries, answers["edges"], axis=0)
    new_edges = non_edges[:10]
    edges[np.flatnonzero(is_test)[: len(new_edges)]] = new_edges
    return edges


@pytest.fixture(scope="module")
def fixed_splits():
    """Splits depend on the answers. These do not, so that the altered files give the same view."""
    graph = generate_own_graph()
    keys, roles = compute_pair_keys(graph.edges(), graph.node_count), assign_edge_roles(graph, 0)

    def get_roles(altered, seed):
        altered_keys = compute_pair_keys(altered.edges(), altered.node_count)
        return np.select(
            [np.isin(altered_keys, keys[roles == role]) for role in (TRAIN, VALID)], [TRAIN, VALID], TEST
        )

    with pytest.MonkeyPatch.context() as patch:
        for module in link_split, node_split:
            patch.setattr(
                module, "create_split_rng", lambda _, seed, purpose: np.random.default_rng(len(purpose))
            )
        for module in visibility, link_split:
            patch.setattr(module, "assign_edge_roles", get_roles)
        yield


@pytest.fixture(scope="module")
def prediction_sets(tmp_path_factory, fixed_splits):
    """The predictions from the original files, and from files with altered answers."""
    directory, graph = tmp_path_factory.mktemp("leak"), generate_own_graph()
    (directory / "leaky_method.py").write_text(LEAKY_METHOD)
    attributes = pd.DataFrame(np.random.default_rng(0).normal(size=(graph.node_count, 4)))
    attributes.add_prefix("a").rename_axis("node").to_csv(directory / "x.csv")

    def run_study(edges, labels, tasks):
        study = {
            "tasks": tasks,
            "settings": ["zero_shot", "few_shot", "supervised"],
            "methods": [*(name for name in BUILT_IN_METHODS if name not in ATTRIBUTE_METHODS), "leaky"],
        }
        changes = {"seeds": [0], "methods": {"leaky": {"file": "leaky_method.py"}}, "transfer": study}
        geometry = {
            "tasks": [task for task in tasks if task != COMMUNITIES],
            "trials": 2,
            "params": {"epochs": 10},
        }
        geometry |= {
            "datasets": ["own"],
            "methods": ATTRIBUTE_METHODS,
            "link_datasets": ["own"],
            "link_methods": ATTRIBUTE_METHODS,
        }
        changes |= {
            "studies": ["transfer", "geometry"],
            "geometry": geometry,
            "graphs": {"own": {"attributes": "x.csv"}},
        }
        return load_predictions(
            directory, run_in_process(directory, write_graph(directory, edges, labels), changes)
        )

    original = run_study(graph.edges(), graph.labels, TASKS)
    relabelled = run_study(graph.edges(), alter_test_labels(graph), [NODES, COMMUNITIES])
    return original, relabelled | run_study(alter_test_edges(graph), graph.labels, [LINKS])


def compare_predictions(prediction_sets, method):
    """Yield, for each row of `method`, whether the queries common to both runs have equal predictions."""
    original, altered = prediction_sets
    for name in (name for name in original if name.rpartition("-")[2] == method):
        (queries, first), (altered_queries, second) = original[name], altered[name]
        if queries.ndim == 2:
            _, original_indices, altered_indices = np.intersect1d(
                queries @ [1000, 1], altered_queries @ [1000, 1], return_indices=True
            )
            assert len(original_indices) >= 30
            first, second = first[original_indices], second[altered_indices]
        yield np.allclose(first, second, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("method", BUILT_IN_METHODS)
def test_no_prediction_depends_on_the_answers(prediction_sets, method):
    assert list(compare_predictions(prediction_sets, method)) == [True] * len(METHODS[method].steps)


def test_leaky_method_is_detected_in_every_task_and_setting(prediction_sets):
    assert list(compare_predictions(prediction_sets, "leaky")) == [False] * 4
