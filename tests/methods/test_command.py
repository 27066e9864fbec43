import sys

import numpy as np
import pytest
from pipeline_runs import (
    generate_own_graph,
)

from netspectra.errors import UserError
from netspectra.failures import KILLED
from netspectra.graph import Graph
from netspectra.methods import command
from netspectra.tasks.context import Context
from netspectra.tasks.evaluation import make_view
from netspectra.tasks.table import LINKS, NODES

AMBIGUOUS_NAME_GRAPH = Graph.from_edges(
    [[0, 1], [1, 2], [2, 3]], 4, names=np.array(["007", "NA", "Zoë, B", "7"])
)


def create_output_context(text):
    return Context(
        params={"command": [sys.executable, "-c", f"import sys; open(sys.argv[3], 'w').write({text!r})"]}
    )


def test_output_rows_are_matched_by_node_name():
    embedding = command.embed(
        AMBIGUOUS_NAME_GRAPH, create_output_context('node,x\n7,4\n"Zoë, B",3\nNA,2\n007,1\n')
    )
    assert embedding.tolist() == [[1], [2], [3], [4]]


@pytest.mark.parametrize(
    "text, message",
    [
        ("node,x\n7,4\nNA,2\n007,1\n", "has no row for 1 of 4 queries, such as 'Zoë, B'"),
        (
            'node,x\n7,4\n"Zoë, B",3\nNA,nan\n007,\n',
            "has non-finite or non-numeric values for 2 of 4 queries, such as '007'",
        ),
        ('node,x\n7,4\n7,5\n"Zoë, B",3\nNA,2\n007,1\n', "has conflicting rows for 1 of 4"),
        ("id,x\n7,4\n", "has no column 'node'"),
        ("", "is missing or empty"),
    ],
)
def test_invalid_output_raises_specific_error(text, message):
    with pytest.raises(UserError, match=message):
        command.embed(AMBIGUOUS_NAME_GRAPH, create_output_context(text))


@pytest.mark.parametrize("task, header", [(NODES, "node"), (LINKS, "source,target")])
def test_exported_view_has_queries_without_answers(tmp_path, task, header):
    view, _ = make_view(generate_own_graph(), task, 0)
    command.export_view(view, Context(), tmp_path)
    lines = {path.stem: path.read_text().splitlines() for path in tmp_path.glob("*.csv")}
    assert (lines["queries"][0], lines["train"][0], lines["valid"][0]) == (header, *[f"{header},label"] * 2)
    assert (len(lines["queries"]), len(lines["edges"])) == (1 + len(view.queries), 1 + view.graph.edge_count)


def test_a_killed_command_has_the_cause_that_grows_its_memory():
    with pytest.raises(UserError, match=f"^{KILLED}"):
        command.embed(generate_own_graph(), Context(params={"command": ["sh", "-c", "kill -KILL $$"]}))
