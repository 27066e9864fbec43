import networkx as nx
import pytest
from click.testing import CliRunner

import netspectra
from netspectra.cli.main import main

CLIQUES = nx.ring_of_cliques(3, 5)


@pytest.fixture
def graph_path(tmp_path):
    path = tmp_path / "ring.txt"
    path.write_text("# cliques 15 33 3\n" + "".join(f"{a} {b}\n" for a, b in CLIQUES.edges))
    return path


def run_partition(*arguments):
    return CliRunner().invoke(main, ["partition", *map(str, arguments)])


@pytest.mark.parametrize("objective", ["ratio", "normalized"])
@pytest.mark.parametrize("method", ["cut_search", "metis", "spectral_kway"])
def test_k_comes_from_the_header_and_the_result_is_reported(graph_path, method, objective):
    result = run_partition(graph_path, "--method", method, "--objective", objective)
    header, *rows = result.stdout.splitlines()
    assert header == "node,part"
    assert len({(int(node) // 5, part) for node, part in (row.split(",") for row in rows)}) == 3
    for line in "ratio cut       1.2", "normalized cut  0.272727", "part sizes      5 5 5", "above the bound":
        assert line in result.stderr


def test_the_header_format_is_written(graph_path, tmp_path):
    run_partition(graph_path, "-k", 2, "--format", "header", "-o", tmp_path / "parts.txt")
    header, *rows = (tmp_path / "parts.txt").read_text().splitlines()
    assert header == "# cliques 15 33 2"
    assert [row.split(" ")[0] for row in rows] == list(map(str, range(15)))
    assert sorted(row.split(" ")[1] for row in rows) == ["0"] * 10 + ["1"] * 5


def test_the_bound_can_be_skipped(graph_path):
    report = run_partition(graph_path, "--no-bound").stderr
    assert "lower bound     none" in report
    assert "ratio cut       1.2" in report


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("0 1\n1 2\n", [], "Pass -k K"),
        ("0 1\n1 2\n", ["-k", 4], "from 1 to the graph's 3 nodes"),
        ("0 1\n1 2\n", ["-k", 2, "--balance", -1], "0 or more"),
        ("0 1\n1 2\n", ["-k", 2, "--method", "leiden"], "does not support partition"),
        (
            "0 1\n1 2\n",
            ["-k", 2, "--method", "spectral_kway", "--balance", 0.1],
            "does not support balance=0.1",
        ),
        (
            "source,target\nNew York,Rome\n",
            ["-k", 2, "--format", "header"],
            "got 'New York'",
        ),
    ],
)
def test_invalid_input_exits_with_an_error(graph_path, content, arguments, message):
    graph_path.write_text(content)
    result = run_partition(graph_path, *arguments)
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.parametrize("k", [1, 4, 9])
@pytest.mark.parametrize("method", ["cut_search", "metis", "spectral_kway", "fiedler_kmeans"])
def test_every_method_returns_k_parts_of_a_disconnected_graph(method, k):
    graph = nx.Graph([("a", "b"), ("c", "d"), ("d", "e"), ("f", "g")])
    graph.add_nodes_from("hi")
    table = netspectra.partition(graph, k, method=method)
    assert table["node"].tolist() == list("abcdefghi")
    assert table["part"].value_counts().sort_index().tolist() == table.attrs["sizes"]
    assert len(table.attrs["sizes"]) == k


@pytest.mark.parametrize(
    ("file", "published_cut"), [("ca_grqc/ca-GrQc.txt", 0.0627), ("oregon_1/Oregon-1.txt", 0.6004)]
)
def test_matches_the_best_published_ratio_cuts(mirror, file, published_cut):
    result = netspectra.partition(mirror / file).attrs
    assert result["bound"] < round(result["ratio_cut"], 4) <= published_cut
