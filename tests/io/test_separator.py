import pytest

from netspectra.errors import UserError
from netspectra.io.graphs import read_graph


def test_semicolon_in_a_name_makes_the_separator_ambiguous(tmp_path):
    (path := tmp_path / "graph.csv").write_text("0,a;b,1.5\n")
    with pytest.raises(UserError, match="could be ';' or ','"):
        read_graph(path)
    assert read_graph(path, separator=",").graph.names.tolist() == ["0", "a;b"]
