import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from netspectra.data.catalog import Dataset
from netspectra.data.load import load_dataset
from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, UNUSED, VALID
from netspectra.io.assembly import assemble_graph
from netspectra.io.graphs import read_graph
from netspectra.io.node_tables import read_labels, read_nodes, read_pairs

NAMED = read_graph(pd.DataFrame({"source": ["ann", "NA", "007"], "target": ["NA", "007", "New York"]}))
NUMBERED = read_graph(pd.DataFrame([[0, 1], [1, 2], [2, 3]]))


@pytest.fixture
def write_file(tmp_path):
    def write_text_file(text, name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write_text_file


def read_label_mapping(source, parsed):
    labels = read_labels(source, parsed)
    rows = zip(labels.references.names, labels.classes, strict=True)
    return {name: labels.class_names[index] for name, index in rows if index >= 0}


@pytest.mark.parametrize(
    "text",
    [
        "node,label\nann,NA\nNA,EU\n007,NA\n",
        "ann NA\nNA EU\n007 NA\n",
        "NA,ann\nEU,NA\nNA,007\n",
        "who;region\r\nann;NA\r\nNA;EU\r\n007;NA\r\nNew York;\r\n",
        "Regions\n\nClass,note,Node ID\nNA,x,ann\nEU,,NA\nNA,y,007\n",
        ",region\nann,NA\nNA,EU\n007,NA\n",
    ],
)
def test_label_files(write_file, text):
    assert read_label_mapping(write_file(text), NAMED) == {"ann": "NA", "NA": "EU", "007": "NA"}


@pytest.mark.parametrize(
    "source",
    [
        {0: 5, 1: None, 3: 7},
        pd.Series([5, np.nan, 7], [0, 1, 3]),
        np.array([5, np.nan, np.nan, 7]),
        pd.DataFrame({"label": [7, 5, np.nan], "node": [3, 0, 2]}),
        pd.DataFrame({"y": [7, 5]}, [3, 0]),
    ],
)
def test_labels_from_memory(source):
    assert read_label_mapping(source, NUMBERED) == {"0": "5", "3": "7"}


def test_label_may_equal_a_header_keyword(write_file):
    assert read_label_mapping(write_file("0,name\n1,verb\n"), NUMBERED) == {"0": "name", "1": "verb"}


def test_nan_among_numeric_labels_is_missing(write_file):
    assert read_label_mapping(write_file("0,1.0\n1,NaN\n2,\n3,2.0\n"), NUMBERED) == {"0": "1.0", "3": "2.0"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node,label\n0,a\n1,b\n0,b\n", "line 4.*--multilabel"),
        ("node,label\nx,a\ny,b\n", "none of the graph's nodes"),
        ("node,label\n0,\n1,\n", "no labelled node"),
        ("node,a,b\n0,1,0\n1,0,1\n", "one `label` column"),
        ("node,label\n", "no rows"),
    ],
)
def test_invalid_labels_raise_user_error(write_file, text, message):
    with pytest.raises(UserError, match=message):
        read_labels(write_file(text), NUMBERED)


@pytest.mark.parametrize(
    "text",
    [
        "ann,zed\n007,NA\nann,zed\n",
        "p,target,source\n1,zed,ann\n0,NA,007\n1,zed,ann\n",
        "x,y\nann,zed\n007,NA\nann,zed",
    ],
)
def test_pairs_preserve_order_and_duplicates(write_file, text):
    assert read_pairs(write_file(text), NAMED).names.tolist() == [
        ["ann", "zed"],
        ["007", "NA"],
        ["ann", "zed"],
    ]


def test_node_lists(write_file):
    files = [
        write_file(text, f"{n}.txt")
        for n, text in enumerate(["New York\n007\n", "node\nNew York\n007", "New York,007"])
    ]
    for source in [*files, "New York, 007", ["New York", "007"]]:
        assert read_nodes(source, NAMED).names.tolist() == ["New York", "007"]


VALUES = np.array([[0.5, 10], [1.5, 0], [2.5, 30], [3.5, 40]])


@pytest.mark.parametrize(
    "text",
    [
        "node,0,1\n3,3.5,40\n0,0.5,10\n1,1.5,0\n2,2.5,30\n",
        "3 3.5 40\n0 0.5 10\n1 1.5 0\n2 2.5 30\n",
        "x;city;y;label;id\n3,5;Rome;40;1;3\n0,5;Oslo;10;0;0\n1,5;Oslo;0;1;1\n2,5;Rome;30;0;2\n",
        ",0,1\n0,0.5,10\n1,1.5,0\n2,2.5,30\n3,3.5,40\n",
    ],
)
def test_attribute_files(write_file, text):
    assert (
        assemble_graph(NUMBERED, attributes=write_file(text)).graph.attributes.toarray().tolist()
        == VALUES.tolist()
    )


def test_attributes_as_matrices(tmp_path):
    np.save(tmp_path / "x.npy", VALUES)
    sp.save_npz(tmp_path / "x.npz", sp.coo_array(VALUES))
    for source in [VALUES, sp.lil_matrix(VALUES), pd.DataFrame(VALUES)[::-1], *tmp_path.iterdir()]:
        assert (
            assemble_graph(NUMBERED, attributes=source).graph.attributes.toarray().tolist() == VALUES.tolist()
        )
    with pytest.raises(UserError, match="not numbered to match"):
        assemble_graph(NAMED, attributes=VALUES)
    with pytest.raises(UserError, match="NaN"):
        assemble_graph(NUMBERED, attributes=VALUES * np.nan)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node,x\n0,1\n1,NaN\n", "line 3, column 'x'"),
        ("node,x\n0,1\n1,\n", "line 3, column 'x'"),
        ("0,1,1\n1,0,1\n0,0,1\n1,1,0\n", "duplicate node"),
        ("node,city\n0,Rome\n1,Oslo\n", "no numeric column"),
    ],
)
def test_invalid_attributes_raise_user_error(write_file, text, message):
    with pytest.raises(UserError, match=message):
        assemble_graph(NUMBERED, attributes=write_file(text))


def test_config_graph_loads_labels_attributes_and_splits(write_file, tmp_path, caplog):
    options = {
        "edges": write_file("30,4,2\n4,100,5\n", "edges.csv"),
        "labels": write_file("node,label\n100,b\n5,a\n4,b\n", "labels.csv"),
        "attributes": write_file("node,x\n30,1\n5,2\n4,3\n", "x.csv"),
        "splits": write_file("node,first,second\n4,train,test\n5,val,train\n100,Test,\n", "splits.csv"),
    }
    dataset = Dataset(loader="netspectra.io.own_graph:load", options={k: str(v) for k, v in options.items()})
    graph = load_dataset(dataset, tmp_path / "mine")
    assert graph.names.tolist() == ["4", "5", "30", "100"]
    assert (graph.edges().tolist(), graph.weights().tolist()) == ([[0, 2], [0, 3]], [2, 5])
    assert (graph.labels.tolist(), graph.class_names.tolist()) == ([1, 0, -1, 1], ["a", "b"])
    assert graph.attributes.toarray().ravel().tolist() == [3, 2, 1, 0]
    assert graph.splits.tolist() == [[TRAIN, VALID, UNUSED, TEST], [TEST, TRAIN, UNUSED, UNUSED]]
    assert "1 node not in the graph" in caplog.text and "attributes are missing for 1 node" in caplog.text
