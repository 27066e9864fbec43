import pytest
from click.testing import CliRunner

from netspectra.cli.main import main
from netspectra.explorer import server
from netspectra.explorer.options import InitialView


@pytest.fixture
def serve_calls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edges.txt").write_text("9;a;b\n9;b;c\n")
    (tmp_path / "labels.csv").write_text("node,label\na,x\nb,y\n")
    (tmp_path / "broken.yaml").write_text("seeds: [")
    calls = []
    monkeypatch.setattr(server, "serve_explorer", lambda *arguments: calls.append(arguments))
    return calls


def test_flags_set_the_initial_view(serve_calls):
    flags = "--separator ; --columns 2,3 --no-header --labels labels.csv --dim 3 --layout circular"
    result = CliRunner().invoke(
        main, f"explore edges.txt {flags} --sample walk --size 9 --mode model --port 8123"
    )
    assert result.exit_code == 0, result.output
    ((workspace, initial_view, port, _),) = serve_calls
    assert initial_view == InitialView("edges", 3, "circular", "walk", 9, "model") and port == 8123
    graph = workspace.open_dataset("edges").graph
    assert graph.names.tolist() == ["a", "b", "c"] and graph.labels.tolist() == [0, 1, -1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--dataset karat", "Did you mean 'karate'?"),
        ("edges.txt --dataset karate", "either a GRAPH file or --dataset"),
        ("--labels labels.csv", "require a GRAPH file"),
        ("--configfile broken.yaml", "broken.yaml is not YAML"),
    ],
)
def test_invalid_arguments_exit_with_an_error(serve_calls, arguments, message):
    result = CliRunner().invoke(main, f"explore {arguments}")
    assert result.exit_code == 1 and message in result.output and not serve_calls
