"""Samples, layouts, statistics, and their cache."""

import os
from dataclasses import replace
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.spatial.distance import pdist

from netspectra.data.generators import generate_planted_partition
from netspectra.errors import UserError
from netspectra.explorer import scene as scene_module
from netspectra.explorer.graph_figure import COLOUR_MODES, build_graph_traces, format_community_names
from netspectra.explorer.layouts import compute_layout
from netspectra.explorer.options import LAYOUTS, SAMPLES
from netspectra.explorer.plotting import decompose_into_trails
from netspectra.explorer.sampling import detect_communities, sample_nodes
from netspectra.explorer.scene import Scene, build_scene
from netspectra.explorer.statistics import compute_statistics
from netspectra.explorer.workspace import LoadedDataset
from netspectra.graph import Graph

SCENE_PARAMS = {
    "dataset": "karate",
    "sample": "ego",
    "size": 20,
    "centre": "",
    "seed": 0,
    "layout": "spring",
    "dim": 2,
    "clicked": [],
}
PLANTED_GRAPH = generate_planted_partition(nodes=400, classes=8, degree=10, mixing=0.05, seed=0)


def convert_from_networkx(networkx_graph):
    networkx_graph = nx.convert_node_labels_to_integers(networkx_graph)
    return Graph.from_edges(list(networkx_graph.edges), len(networkx_graph))


@pytest.mark.parametrize("sampler", SAMPLES)
@pytest.mark.parametrize(
    "graph",
    [
        PLANTED_GRAPH,
        convert_from_networkx(nx.path_graph(900)),
        convert_from_networkx(nx.lollipop_graph(60, 300)),
    ],
)
def test_sample_is_connected_and_has_requested_size(sampler, graph):
    nodes = sample_nodes(graph, sampler, 130, 5, 0)
    assert nodes[0] == 5 and len(set(nodes)) == len(nodes) == 130
    assert connected_components(graph.subgraph(nodes).adjacency)[0] == 1
    assert np.array_equal(nodes, sample_nodes(graph, sampler, 130, 5, 0))


def test_samplers_select_by_distance_walk_and_community():
    distances = shortest_path(PLANTED_GRAPH.adjacency, unweighted=True, indices=5)
    ego, walk, community = (sample_nodes(PLANTED_GRAPH, sampler, 130, 5, 0) for sampler in SAMPLES)
    assert (
        distances[ego].max() <= np.delete(distances, ego).min()
        and distances[walk].max() > np.delete(distances, walk).min()
    )
    sampled_fractions = np.bincount(PLANTED_GRAPH.labels[community], minlength=8) / np.bincount(
        PLANTED_GRAPH.labels
    )
    assert (sampled_fractions > 0.95).sum() == 2 and (sampled_fractions > 0.05).sum() == 3


@pytest.mark.parametrize("sampler", SAMPLES)
def test_small_component_is_sampled_entirely(sampler):
    graph = convert_from_networkx(nx.disjoint_union(nx.path_graph(3), nx.path_graph(50)))
    assert sorted(sample_nodes(graph, sampler, 10, 1, 0)) == [0, 1, 2]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dim", [2, 3])
def test_layout_handles_disconnected_and_trivial_graphs(layout, dim):
    disconnected = nx.disjoint_union_all(
        [nx.star_graph(9), nx.complete_graph(4), nx.path_graph(2), nx.empty_graph(3)]
    )
    for graph in map(convert_from_networkx, (disconnected, nx.path_graph(2), nx.empty_graph(1))):
        positions = compute_layout(graph, layout, detect_communities(graph, 0), dim, 0)
        assert positions.shape == (graph.node_count, dim) and np.linalg.norm(positions, axis=1).max() < 1.001
        assert np.array_equal(positions, compute_layout(graph, layout, detect_communities(graph, 0), dim, 0))
        assert layout in ("spectral", "embedding") or (pdist(positions) > 0.005).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_edges_are_shorter_than_mean_pairwise_distance(layout):
    positions = compute_layout(PLANTED_GRAPH, layout, detect_communities(PLANTED_GRAPH, 0), 2, 0)
    edge_lengths = np.linalg.norm(np.subtract(*positions[PLANTED_GRAPH.edges().T]), axis=1)
    assert edge_lengths.mean() < 0.5 * pdist(positions).mean()


@pytest.mark.parametrize("dim", [2, 3])
def test_kamada_kawai_preserves_graph_distances(dim):
    grid = convert_from_networkx(nx.grid_2d_graph(15, 6))
    distances = shortest_path(grid.adjacency)[np.triu_indices(90, 1)]
    positions = compute_layout(grid, "kamada-kawai", np.zeros(90, int), dim, 0)
    assert np.corrcoef(distances, pdist(positions))[0, 1] > 0.97


def test_kamada_kawai_rejects_large_component():
    with pytest.raises(UserError, match="node_count <= 5,000 per component; got 5,001"):
        compute_layout(convert_from_networkx(nx.path_graph(5001)), "kamada-kawai", np.zeros(5001, int), 2, 0)


def test_statistics_agree_with_networkx():
    networkx_graph = nx.les_miserables_graph()
    statistics = compute_statistics(
        convert_from_networkx(nx.disjoint_union(nx.path_graph(9), networkx_graph))
    )
    assert (statistics["Nodes"], statistics["Edges"], statistics["Components"]) == ("86", "262", "2")
    assert int(statistics["Diameter, at least"]) == nx.diameter(networkx_graph)
    statistics = compute_statistics(convert_from_networkx(networkx_graph))
    assert float(statistics["Mean clustering"]) == pytest.approx(
        nx.average_clustering(networkx_graph), abs=1e-3
    )
    assert float(statistics["Density"]) == pytest.approx(nx.density(networkx_graph), abs=1e-3)


def test_communities_are_named_by_most_frequent_class():
    graph = replace(
        convert_from_networkx(nx.path_graph(7)),
        labels=np.array([1, 1, 1, 0, -1, -1, -1]),
        class_names=np.array(["a", "<b>"]),
    )
    scene = Scene(
        LoadedDataset("", graph, "", None, ""),
        np.arange(7),
        np.array([0, 0, 0, 0, 0, 1, 1]),
        np.zeros((7, 2)),
    )
    assert format_community_names(scene) == ["1: 75% &lt;b&gt;", "Community 2"]
    for colour_mode in COLOUR_MODES:
        intra_trace, inter_trace, *nodes = build_graph_traces(scene, colour_mode)
        assert (intra_trace.name, inter_trace.name) == ("Edges within (5)", "Edges across (1)")
        assert sorted(node for trace in nodes for node in trace.customdata) == list(range(7))


def test_trails_cover_each_edge_once():
    walk = decompose_into_trails(PLANTED_GRAPH.edges())
    steps = [sorted(step) for step in pairwise(walk) if -1 not in step]
    assert sorted(steps) == PLANTED_GRAPH.edges().tolist() and walk.count(-1) < len(steps) / 4


def test_click_adds_neighbours_and_preserves_positions(workspace):
    before = build_scene(workspace, SCENE_PARAMS)
    after = build_scene(workspace, SCENE_PARAMS | {"clicked": [8, 0]})
    assert (
        set(after.nodes)
        == {*before.nodes, *before.dataset.graph.adjacency[[8, 0]].indices}
        != set(before.nodes)
    )
    assert np.array_equal(after.positions[:20], before.positions)


def test_cache_is_invalidated_when_file_changes(workspace, tmp_path, monkeypatch):
    (edges := tmp_path / "karate.csv").write_text("a,b\nb,c\n")
    scene_params = SCENE_PARAMS | {"dataset": workspace.add_graph(edges, header=False)}
    assert scene_params["dataset"] == "karate-2"
    first = build_scene(workspace, scene_params)
    with monkeypatch.context() as patched:
        patched.setattr(scene_module, "compute_layout", None)
        assert np.array_equal(build_scene(workspace, scene_params).positions, first.positions)
    edges.write_text("a,b\nb,c\nc,d\n")
    os.utime(edges, (1, 1))
    assert len(build_scene(workspace, scene_params).positions) == 4


def test_upload_filename_cannot_escape_cache_directory(workspace, tmp_path):
    path = workspace.save_upload("../../my.edges.csv.gz", b"")
    assert path.resolve().parents[1] == tmp_path / "outputs/cache/explorer/uploads"
    assert path.suffixes[-2:] == [".csv", ".gz"]


@pytest.mark.parametrize(
    "overrides",
    [
        {"dataset": "../karate"},
        {"size": None},
        {"size": 10**9},
        {"dim": 4},
        {"layout": []},
        {"clicked": [34]},
    ],
)
def test_invalid_scene_params_are_rejected(workspace, overrides):
    with pytest.raises(UserError):
        build_scene(workspace, SCENE_PARAMS | overrides)
