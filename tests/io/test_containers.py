import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from scipy.io import mmwrite

from netspectra.errors import UserError
from netspectra.io.graphs import read_graph
from netspectra.store import save_graph

DENSE = np.array([[0, 2, 0, 0], [2, 0, 3, 0], [0, 3, 0, 0], [0, 0, 0, 0]])


def read_dense_adjacency(source, **options):
    return read_graph(source, **options).graph.adjacency.toarray().tolist()


@pytest.mark.parametrize("sparse_format", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
@pytest.mark.parametrize("sparse_class", [sp.csr_array, sp.csr_matrix])
def test_every_sparse_format(sparse_class, sparse_format):
    assert read_dense_adjacency(sparse_class(DENSE).asformat(sparse_format)) == DENSE.tolist()


def test_int64_upper_triangle_is_read_without_modifying_the_input():
    matrix = sp.coo_array(([1.0, 1.0, 3.0], (np.int64([0, 0, 1]), np.int64([1, 1, 2]))), shape=(4, 4))
    assert read_dense_adjacency(matrix) == DENSE.tolist()
    assert matrix.nnz == 3


def test_any_networkx_node_type():
    nodes = [(0, 1), "a", 5, frozenset({2})]
    parsed = read_graph(nx.path_graph(nodes, nx.MultiDiGraph))
    assert {frozenset(pair) for pair in parsed.nodes[parsed.graph.edges()]} == {
        frozenset(nodes[start : start + 2]) for start in range(3)
    }


def test_a_networkx_edge_without_a_weight_has_weight_one():
    parsed = read_graph(nx.Graph([(0, 1, {"weight": 4}), (1, 2)]))
    assert parsed.graph.weights().tolist() == [4, 1] and "weight 1 for 1 edge" in parsed.summary


def test_dataframe_node_objects_are_preserved():
    parsed = read_graph(pd.DataFrame({"a": [10, 2], "b": [2.0, 7.0]}))
    assert parsed.graph.names.tolist() == ["2", "7", "10"] and parsed.nodes.tolist() == [2, 7, 10]


def test_torch_geometric():
    geometric, torch = pytest.importorskip("torch_geometric.data"), pytest.importorskip("torch")
    data = geometric.Data(torch.eye(4), torch.tensor([[0, 2], [1, 1]]), edge_weight=torch.tensor([2.0, 3.0]))
    assert read_dense_adjacency(data) == DENSE.tolist()
    assert read_graph(data).graph.attributes.toarray().tolist() == np.eye(4).tolist()


def test_matrix_and_graph_file_formats(tmp_path):
    matrix = sp.csr_array(DENSE)
    mmwrite(tmp_path / "a.mtx", matrix, symmetry="symmetric")
    sp.save_npz(tmp_path / "b.npz", matrix)
    nx.write_graphml(nx.from_numpy_array(DENSE), tmp_path / "c.graphml")
    save_graph(tmp_path / "d.npz", read_graph(matrix).graph)
    parts = {f"adj_{part}": getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}
    np.savez(tmp_path / "e.npz", **parts, needs_pickle=np.array([{}]))
    for path in tmp_path.iterdir():
        assert read_dense_adjacency(path) == DENSE.tolist(), path.name
    assert read_graph(tmp_path / "a.mtx").nodes.tolist() == ["1", "2", "3", "4"]
    np.savez(tmp_path / "f.npz", edge_index=[[0, 1], [1, 2]], edge_weight=[2, 3])
    assert read_dense_adjacency(tmp_path / "f.npz") == DENSE[:3, :3].tolist()


@pytest.mark.parametrize("name", ["a.mtx", "a.npz", "a.graphml", "a.parquet", "a.pkl", "a.xlsx", "a.csv.gz"])
def test_corrupt_or_missing_file_raises(tmp_path, name):
    with pytest.raises(UserError, match=name):
        read_graph(tmp_path / name)
    (tmp_path / name).write_text("invalid content")
    with pytest.raises(UserError, match=name):
        read_graph(tmp_path / name)


def test_npz_with_pickles_or_invalid_indices_is_rejected(tmp_path):
    np.savez(tmp_path / "a.npz", edges=np.array([[0, {}]]))
    np.savez(tmp_path / "b.npz", format="csr", data=[1.0], indices=[99], indptr=[0, 1, 1], shape=[2, 2])
    for path in tmp_path.iterdir():
        with pytest.raises(UserError, match="cannot read"):
            read_graph(path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (sp.csr_array((2, 3)), "square"),
        (sp.csr_array((3, 3)), "no edges"),
        (sp.csr_array(-DENSE), "weight -2"),
        (sp.csr_array(DENSE * np.nan), "weight nan"),
        (sp.coo_array(([1], ([0], [1])), shape=(10**12, 10**12)), "the maximum is"),
        (nx.Graph(), "no edges"),
        (nx.Graph([(1, "1")]), "two nodes"),
        (pd.DataFrame({"source": [1, 2], "target": [2, None]}), "row 2, column 'target'"),
        (pd.DataFrame({"source": [1e18], "target": [2.0]}), "lost precision"),
        ({"a": "b"}, "unsupported type dict"),
    ],
)
def test_invalid_objects_raise_user_error(source, message):
    with pytest.raises(UserError, match=message):
        read_graph(source)
