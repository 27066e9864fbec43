import gzip
import subprocess
import sys
import tempfile
import zipfile

import numpy as np
import pytest

from netspectra.data.catalog import catalog
from netspectra.data.load import load_dataset
from netspectra.data.ogb_package import create_node_evaluator
from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, VALID

EDGES = "0,1\n1,0\n1,2\n3,2\n"
ATTRIBUTES = "0.5,1\n0,2\n1,3\n2,4\n"
GRAPH = {"raw/edge": EDGES, "raw/num-node-list": "4\n", "raw/num-edge-list": "4\n"}


def create_split_tables(name):
    return {f"split/{name}/train": "0\n3\n", f"split/{name}/valid": "2\n", f"split/{name}/test": "1\n"}


ARXIV = GRAPH | create_split_tables("time") | {"raw/node-feat": ATTRIBUTES, "raw/node-label": "0\n2\n1\n2\n"}
PROTEINS = (
    GRAPH
    | create_split_tables("species")
    | {"raw/edge-feat": "1\n" * 4, "raw/node-label": "0,1\n1,1\n0,0\n1,0\n"}
)
MAG = create_split_tables("time/paper") | {
    "raw/num-node-dict": "author,paper\n2,4\n",
    "raw/triplet-type-list": "author,writes,paper\npaper,cites,paper\n",
    "raw/relations/author___writes___paper/edge": "0,3\n1,3\n",
    "raw/relations/author___writes___paper/num-edge-list": "2\n",
    "raw/relations/paper___cites___paper/edge": EDGES,
    "raw/relations/paper___cites___paper/num-edge-list": "4\n",
    "raw/node-feat/paper/node-feat": ATTRIBUTES,
    "raw/nodetype-has-label": "author,paper\nFalse,True\n",
    "raw/node-label/paper/node-label": "0\n2\n1\n2\n",
    "split/time/nodetype-has-split": "author,paper\nFalse,True\n",
}


def load_sample(directory, name, tables):
    with zipfile.ZipFile(directory / f"{name}.zip", "w") as archive:
        for path, text in tables.items():
            archive.writestr(f"{name}/{path}.csv.gz", gzip.compress(text.encode()))
    return load_dataset(catalog()[f"ogbn_{name}"].model_copy(update={"nodes": None}), directory)


@pytest.mark.parametrize(("name", "tables"), [("arxiv", ARXIV), ("mag", MAG), ("proteins", PROTEINS)])
def test_edges_labels_and_official_split(tmp_path, name, tables):
    graph = load_sample(tmp_path, name, tables)
    assert graph.edges().tolist() == [[0, 1], [1, 2], [2, 3]]
    assert graph.splits.tolist() == [[TRAIN, TEST, VALID, TRAIN]]
    if name == "proteins":
        assert graph.labels.dtype == bool and graph.labels.tolist() == [[0, 1], [1, 1], [0, 0], [1, 0]]
    else:
        assert graph.labels.tolist() == [0, 2, 1, 2]
        assert graph.attributes.toarray()[:, 1].tolist() == [1, 2, 3, 4]


def test_extraction_prevents_path_traversal(tmp_path, monkeypatch):
    temporary_root = tmp_path / "deep" / "scratch"
    temporary_root.mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary_root))
    assert load_sample(tmp_path, "arxiv", ARXIV | {"../../../escaped": "x"}).node_count == 4
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["arxiv.zip"]


def test_archive_without_a_raw_directory_raises(tmp_path):
    with pytest.raises(UserError, match="no directory arxiv/raw"):
        load_sample(tmp_path, "arxiv", {"notes": "x"})


def test_the_official_evaluator():
    evaluator = create_node_evaluator(catalog()["ogbn_arxiv"].evaluator)
    assert evaluator.eval({"y_true": np.array([[1], [2]]), "y_pred": np.array([[1], [0]])}) == {"acc": 0.5}


def test_version_check_is_disabled():
    code = (
        "from netspectra.data.ogb_package import import_ogb_module; "
        "assert import_ogb_module('version').check_outdated is None"
    )
    # Name resolution is disabled, so the check could not reach the network even if it ran.
    offline = "import socket; socket.getaddrinfo = None; "
    assert subprocess.run([sys.executable, "-c", offline + code]).returncode == 0
