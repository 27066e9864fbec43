import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from netspectra.cli.main import main

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "commands.md").read_text(encoding="utf-8")


@pytest.fixture
def run_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("graph.csv").write_text('source,target\n007,NA\nNA,"Smith, J"\n"Smith, J",007\n007,7\n')
    return lambda line: CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


def test_help_imports_no_numerical_library():
    code = "import sys, netspectra.cli.main; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_names_are_preserved_and_logs_go_to_stderr(run_command):
    result = run_command("links graph.csv --top 5 --for 7,new --method resource_allocation")
    assert result.stdout.startswith("source,target,score\n")
    assert "read graph.csv: 4 nodes, 4 edges" in result.stderr and result.stderr.count("Warning") == 1
    run_command("embed graph.csv --method structural -o out/vectors.csv.gz")
    table = pd.read_csv("out/vectors.csv.gz", dtype=str, keep_default_na=False)
    assert table["node"].tolist() == ["7", "007", "NA", "Smith, J"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("communities graph.csv --method liden -o existing.csv", "Did you mean 'leiden'"),
        ("embed graph.csv --method random -o graph.csv", "also an input"),
        ("embed graph.csv --method random -o existing.csv/child.csv", "existing.csv"),
    ],
)
def test_error_is_one_line_and_modifies_no_file(run_command, line, message):
    Path("existing.csv").write_text("before")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run_command(line)
    assert result.exit_code == 1 and re.match(f"Error: .*{message}", result.stderr.splitlines()[-1])
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_manual_examples_run(run_command):
    for language, block in re.findall(r"```(python|sh)\n(.*?)```", MANUAL, re.DOTALL):
        if language == "python":
            exec(block, {})
            continue
        for line in block.splitlines():
            result = run_command(line.removeprefix("netspectra "))
            assert result.exit_code == 0, (line, result.stderr)
    assert pd.read_csv("scores.csv")[["source", "target"]].equals(pd.read_csv("pairs.csv"))
    assert len(pd.read_csv("likely.csv")) == 20
    assert pd.read_csv("groups.csv")["community"].nunique() == 2
    assert pd.read_csv("vectors.csv").shape[0] == 34
    clubs = pd.read_csv("clubs.csv").set_index("node")["label"]
    assert (clubs[[1, 3, 7]] == "Mr. Hi").all() and (clubs[[23, 29, 32]] == "Officer").all()
    assert "calibration_error" in set(pd.read_csv("report.csv")["metric"])
