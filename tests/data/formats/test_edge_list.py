import numpy as np

from netspectra.data.formats.edge_list import load
from netspectra.graph import UNLABELLED


def test_node_order_is_independent_of_edge_order(tmp_path):
    (tmp_path / "a").write_text("# comment\n30 4\n4 100\n")
    (tmp_path / "b").write_text("100 4\n4 30\n30 4\n")
    first, second = load(tmp_path, "a"), load(tmp_path, "b")
    assert first.names.tolist() == second.names.tolist() == ["4", "30", "100"]
    assert np.array_equal(first.edges(), second.edges())


def test_labels_are_matched_by_node_id(tmp_path):
    (tmp_path / "edges").write_text("30 4\n4 100\n")
    (tmp_path / "labels").write_text("node label\n100 7\n5 2\n4 7\n")
    graph = load(tmp_path, "edges", "labels", headed=("labels",))
    assert dict(zip(graph.names, graph.labels, strict=True)) == {"4": 1, "5": 0, "30": UNLABELLED, "100": 1}
    assert graph.class_names.tolist() == ["2", "7"]


def test_largest_component(tmp_path):
    (tmp_path / "edges").write_text("0 1\n5 6\n6 8\n")
    assert load(tmp_path, "edges", largest_component=True).names.tolist() == ["5", "6", "8"]
