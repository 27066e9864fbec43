import csv
import gzip
import io

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netspectra.errors import UserError
from netspectra.io.graphs import read_graph

TRIANGLE = {("1", "2"): 1, ("1", "3"): 1, ("2", "3"): 1}
WEIGHTED = {("1", "2"): 0.5, ("1", "3"): 4, ("2", "3"): 2}


def get_edge_weights(graph):
    return dict(zip(map(tuple, graph.names[graph.edges()].tolist()), graph.weights().tolist(), strict=True))


@pytest.fixture
def read_content(tmp_path):
    def write_and_read(content, name="graph.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_graph(tmp_path / name, **options)

    return write_and_read


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n2,3\n3,1",
        "1 2\n2   3\n  3\t1 \n",
        "\ufeffsource;target\r\n1;2\r\n\r\n2;3\r\n;\r\n3;1\r\n",
        "1\t2\r2\t3\r3\t1\r",
        "1|2\n2|3\n3|1\n",
        '"1", "2"\n"2", "3"\n"3", "1"\n',
        "# Nodes: 3, Edges: 3\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n# more\n3\t1\n",
        "% sym unweighted\n% 3 3 3\n1 2 1 1300000000\n2 3 1 1300000001\n3 1 1 1300000002\n",
        "#made by hand\n1 2\n2 3\n3 1\n",
        "# source target time\n1 2 5\n2 3 6\n3 1 7\n",
        "My small graph\n\n1 2\n2 3\n3 1\n",
        "Friendships,,\nRows,3,\n\nFrom,To,\n1,2,\n2,3,\n3,1,\n",
        "sep=;\na;b\n1;2\n2;3\n3;1\n",
        "source,target\n1,2\n2,3\nsource,target\n3,1\n",
        ",0,1\n0,1,2\n1,2,3\n2,3,1\n",
        ",,\n,1,2\n,2,3\n,3,1\n",
        "year,Target ID,note,Source ID\n1999,2,x,1\n2001,3,,2\n2003,1,y,3\n",
        "id,node_1,node_2\n7,1,2\n8,2,3\n9,3,1\n",
        "1,2,friend\n2,3,colleague\n3,1,friend\n",
        "1 2 {}\n2 3 {'colour': 'dark red'}\n3 1 {}\n",
        "```csv\n1,2\n2,3\n3,1\n```\n",
    ],
)
def test_common_file_variants(read_content, text):
    assert get_edge_weights(read_content(text).graph) == TRIANGLE


@pytest.mark.parametrize(
    "text",
    [
        "1 2 0.5\n2 3 2\n3 1 4e0\n",
        "1;2;0,5\n2;3;2\n3;1;4,0\n",
        "1 2 0,5\n2 3 2,0\n3 1 4,0\n",
        "Weight,to,from\n.5,1,2\n2,2,3\n4,3,1\n",
        "weight,x,y\n.5,1,2\n2,2,3\n4,3,1\n",
        "1 2 {'weight': 0.5}\n2 3 {'a': 1, 'weight': 2, 'b': 3}\n3 1 {'weight': 4}\n",
    ],
)
def test_weights(read_content, text):
    assert get_edge_weights(read_content(text).graph) == WEIGHTED


def test_names_are_preserved_and_sorted_numerically(read_content):
    text = (
        'source,target\n007,7\nNA,nan\n"Smith, Zoë",1000000000000\n9223372036854775807,9223372036854775806\n'
    )
    assert read_content(text).nodes.tolist() == [
        *["7", "007", "1000000000000", "9223372036854775806", "9223372036854775807"],
        *["NA", "Smith, Zoë", "nan"],
    ]


def test_names_are_unicode_normalised(read_content):
    assert read_content("source,target\nZoe\u0308,ann\nZo\u00eb,bob\n").nodes.tolist() == [
        "Zoe\u0308",
        "ann",
        "bob",
    ]


def test_hashtags_are_names(read_content):
    assert read_content("# tags\n#python,#rust\n#rust,#go\n").nodes.tolist() == ["#go", "#python", "#rust"]


@pytest.mark.parametrize(
    ("text", "node_count"),
    [
        ("person,friend\nann,bob\nbob,cy\n", 3),
        ("geneA,geneB\nTP53,MDM2\nMDM2,ATM\n", 3),
        ("ann,bob\nbob,cy\n", 3),
        ("n1,n2\nn3,n4\n", 4),
        ("user,friend\nfriend,foe\n", 3),
        ("New York,Boston\nBoston,San Jose\n", 3),
    ],
)
def test_header_detection(read_content, text, node_count):
    assert read_content(text).graph.node_count == node_count


def test_summary_lists_every_change(read_content, caplog):
    parsed = read_content("u,v,weight,year\n1,2,1,0\n1,2,3,0\n2,1,2,0\n2,3,1,0\n3,3,1,0\n3,4,0,0\n")
    assert get_edge_weights(parsed.graph) == {("1", "2"): 3, ("2", "3"): 1}
    assert caplog.messages == [f"read {parsed.summary}"]
    assert parsed.summary.endswith(
        "4 nodes, 2 edges, weights 1 to 3 (the largest, where merged); dropped 1 loop; dropped 1 edge of "
        "weight 0; merged 1 repeat; merged the two directions of 1 edge; made 1 directed edge undirected; "
        "kept 1 isolated node; header on line 1; ignored column 'year'"
    )


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1,2\n2,3\nn/a,3\n", "1 other name such as 'n/a'"),
        ("ann,bob\nbob,Ann\n", "'ann' and 'Ann'"),
        ("from,to,count\n1,2,5\n", "ignored column 'count' (--columns"),
        ("# toy 9 2 4\n0 1\n1 2\n", "its first line declares 9 nodes"),
    ],
)
def test_summary_reports_anomalies(read_content, text, note):
    assert note in read_content(text).summary


def test_benchmark_header_is_parsed(read_content):
    assert read_content("# toy 3 2 4\n0 1\n1 2\n").benchmark_header == ("toy", 3, 2, 4)
    assert read_content("# Nodes: 3 Edges: 2\n0 1\n1 2\n").benchmark_header is None


RING = "".join(f"{node} {(node + 1) % 6}\n" for node in range(6))
INDEXED = "".join(f"{row},{100 + row % 12},{100 + (row + 1 + row // 12) % 12}\n" for row in range(24))


@pytest.mark.parametrize(
    ("text", "option", "options", "edge_count"),
    [
        ("owl,elk\nann,bob\nbob,cy\n", "--no-header", {"header": False}, 3),
        ("owl,elk\nann,bob\nbob,cy\n", "--header", {"header": True}, 2),
        ("6 6\n" + RING, "--header", {"header": True}, 6),
        ("1 2 1300000000\n2 3 1300000500\n", "--columns", {"columns": "1,2"}, 2),
        ("ann likes bob\nbob knows cy\ncy likes ann\n", "--columns", {"columns": [1, 3]}, 3),
        (INDEXED, "--columns", {"columns": "2,3"}, 24),
        ("day,x,y\nmon,ann,bob\nmon,bob,cy\ntue,cy,ann\n", "--header", {"header": True, "columns": "x,y"}, 3),
        ("1 2\n#2 3\n3 1\n", "--comments", {"comments": "#"}, 2),
        ("1 2\n#2 3\n3 1\n", "--comments", {"comments": ""}, 3),
        ("1,2,-1\n2,3,1\n", "--no-weights", {"weights": False}, 2),
        ("1,2,1\n2,3,\n3,1,2\n", "--no-weights", {"weights": False}, 3),
        ("1:2\n2:3\n", "--separator", {"separator": ":"}, 2),
        ("Zoë,ann\nann,bob\n".encode("cp1252"), "--encoding", {"encoding": "cp1252"}, 2),
        ("1,2\n2,3\n".encode("utf-16"), "--encoding", {"encoding": "utf-16"}, 2),
    ],
)
def test_ambiguity_error_names_the_resolving_option(read_content, text, option, options, edge_count):
    with pytest.raises(UserError, match=option):
        read_content(text)
    assert read_content(text, **options).graph.edge_count == edge_count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        (",,\n", "no rows"),
        ("# nothing\n", "no rows"),
        ("source,target\n", "no edges"),
        ("1,1\n2,2\n", "no edges"),
        ("# c\n1,2\n\n3,\n", "line 4, column 2"),
        ("1,,0.5\n2,,0.7\n", "line 1, column 2"),
        ("source,target\nann,bob\nSmith, J,bob\n", "line 3.*beyond the header"),
        ("1 2\n" * 300 + "1 2 3\n", "line 301"),
        ("1 2 3\n" + "1 2\n" * 300, "line 1, column 3"),
        ("1 2 3 4\n2 3\n3 4\n", "most rows omit"),
        ('ann,bob\n"bob,cy\ncy,dee\n', "Close each quote"),
        ('ann,bob\n"bob,cy\ncy",dee\nann,cy\n', "spans multiple lines"),
        ("1,2,inf\n2,3,1\n", "weight inf"),
        ("1,2,1e-60\n2,3,1\n", "weight 1e-60"),
        ("1;2;1,500\n2;3;12\n", "decimal or thousands"),
        ("1.23457E+18,2\n2,3\n", "rounded to scientific"),
        ("1,2.0\n2,3.0\n3,1.0\n", "both as"),
        ("0,1,0,0,1\n1,0,1,0,0\n0,1,0,1,0\n0,0,1,0,1\n1,0,0,1,0\n", "looks like a matrix"),
    ],
)
def test_invalid_files_raise_user_error(read_content, text, message):
    with pytest.raises(UserError, match=message):
        read_content(text)


def test_gzip(read_content):
    compressed = gzip.compress(b"1 2\n2 3\n3 1\n")
    assert get_edge_weights(read_content(compressed, "graph.TXT.GZ").graph) == TRIANGLE
    with pytest.raises(UserError, match="cannot read"):
        read_content(compressed[:-5], "graph.txt.gz")


def test_misspelt_options_and_columns(read_content):
    with pytest.raises(UserError, match="Did you mean 'header'"):
        read_content("1,2\n", headers=True)
    with pytest.raises(UserError, match="Did you mean 'count'"):
        read_content("from,to,count\n1,2,3\n", columns="from,to,cont")


def test_parquet_keeps_19_digit_ids(tmp_path):
    large_id = 2**62 + 1
    pd.DataFrame({"dst": [large_id, 5], "src": [5, large_id + 1], "weight": [2, 3]}).to_parquet(
        tmp_path / "g.parquet"
    )
    assert get_edge_weights(read_graph(tmp_path / "g.parquet").graph) == {
        ("5", str(large_id)): 2,
        ("5", str(large_id + 1)): 3,
    }


def test_networkx_edgelist_round_trips(tmp_path):
    source = nx.les_miserables_graph()
    nx.write_edgelist(source, tmp_path / "graph.edgelist")
    assert get_edge_weights(read_graph(tmp_path / "graph.edgelist").graph) == get_edge_weights(
        read_graph(source).graph
    )


NAMES = st.one_of(
    st.integers(0, 10**19).map(str),
    st.sampled_from(["007", "NA", "null", "None", "1e5", "#tag", "50%"]),
    st.text("abzé李 ,;|\"'-", min_size=1, max_size=6).filter(lambda name: name == name.strip()),
)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    pairs=st.lists(st.lists(NAMES, min_size=2, max_size=2, unique=True), min_size=1, max_size=12),
    separator=st.sampled_from(",;\t"),
    line_end=st.sampled_from(["\n", "\r\n"]),
    has_header=st.booleans(),
    columns=st.permutations(range(4)),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_saved_graph_round_trips_or_is_rejected(
    tmp_path_factory, pairs, separator, line_end, has_header, columns, quoting
):
    rows = [[*pair, 1.5 + row, "note"] for row, pair in enumerate(pairs)]
    if has_header:
        rows = [[row[column] for column in columns] for row in [["source", "target", "weight", "x"], *rows]]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows(rows if has_header else [row[:3] for row in rows])
    path = tmp_path_factory.getbasetemp() / "property.csv"
    path.write_bytes(text.getvalue().encode("utf-8-sig"))
    try:
        graph = read_graph(path, comments="").graph
    except UserError:
        assert not has_header
        graph = read_graph(path, comments="", header=False, separator=separator, columns="1,2,3").graph
    expected = {frozenset(pair): 1.5 + row for row, pair in enumerate(pairs)}
    assert {frozenset(pair): weight for pair, weight in get_edge_weights(graph).items()} == expected


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*'12a,,; \t"#%\n\n\n', "source,target\n", "0.5", "{}"]), max_size=24))
def test_arbitrary_text_returns_a_graph_or_raises_user_error(tmp_path_factory, tokens):
    path = tmp_path_factory.getbasetemp() / "noise.csv"
    path.write_text("".join(tokens))
    try:
        assert read_graph(path).graph.edge_count
    except UserError as error:
        assert "noise.csv" in str(error)
