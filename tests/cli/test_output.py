import gzip
import os
import shlex
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import netspectra
from netspectra.cli.main import main
from netspectra.store import write_atomically

FORMULAS = ["=1+1", "@SUM(1)", "+A1", "-2+3", "-cmd|x"]
LITERALS = ["-1", "+1.5", "-1e-3", "@alice", "-", "a=b", "'tis", "007"]
NAMES = FORMULAS + LITERALS
COMMUNITIES_COMMAND = "communities graph.csv --method leiden"
METHOD_TEMPLATE = (
    "import numpy as np\n{}\ndef embed(graph, context):\n    return np.ones((graph.node_count, 2))\n"
)


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    write_path_graph(NAMES)


def write_path_graph(names):
    pd.DataFrame({"source": names[:-1], "target": names[1:]}).to_csv("graph.csv", index=False)


def run_command(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


def read_files():
    return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def read_text_table(path, **options):
    return pd.read_csv(path, dtype=str, keep_default_na=False, **options)


@pytest.mark.parametrize("create_link", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    ("line", "input_path"),
    [
        ("partition graph.csv -k 2", "graph.csv"),
        ("links graph.csv --top 2 --for input.txt", "input.txt"),
        ("links graph.csv --pairs input.txt", "input.txt"),
        ("classify graph.csv --labels input.txt", "input.txt"),
        ("communities graph.csv --features input.txt", "input.txt"),
        ("evaluate graph.csv --checkpoint input.txt", "input.txt"),
        ("embed graph.csv --method own_embedder.py", "own_embedder.py"),
        ("embed graph.csv --method own_embedder.py", "indirect_import.py"),
    ],
)
def test_input_is_rejected_as_output_before_reading(line, input_path, create_link):
    Path("input.txt").write_text("007\n")
    Path("own_embedder.py").write_text(METHOD_TEMPLATE.format("import direct_import"))
    Path("direct_import.py").write_text("import indirect_import\n")
    Path("indirect_import.py").write_text("WIDTH = 2\n")
    if create_link:
        create_link(input_path, "alias.csv")
    before = read_files()
    result = run_command(f"{line} -o {'alias.csv' if create_link else input_path}")
    assert result.exit_code == 1 and "also an input" in result.stderr and "read graph" not in result.stderr
    assert read_files() == before


def test_a_dynamically_imported_module_is_not_overwritten():
    Path("dynamic_embedder.py").write_text(METHOD_TEMPLATE.format("__import__('dynamic_import')"))
    Path("dynamic_import.py").write_text("WIDTH = 2\n")
    assert (
        "also an input"
        in run_command("embed graph.csv --method dynamic_embedder.py -o dynamic_import.py").stderr
    )
    assert Path("dynamic_import.py").read_text() == "WIDTH = 2\n"


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
@pytest.mark.parametrize("name", ["out.csv", "out.csv.gz", "out.parquet", "out.xlsx"])
def test_an_overwritten_file_keeps_its_mode(name, mode):
    (output := Path(name)).touch()
    output.chmod(mode)
    os.utime(output, (0, 0))
    assert run_command(f"{COMMUNITIES_COMMAND} -o {name}").exit_code == 0
    status = output.stat()
    assert status.st_mode & 0o777 == mode and status.st_size and status.st_mtime


def test_the_temporary_file_is_no_more_readable_than_its_target():
    (target := Path("private.csv")).touch(0o600)
    with write_atomically(target) as temporary_path:
        temporary_path.write_text("secret")
        assert temporary_path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("out.txt", ","), ("OUT.TSV", "\t")])
def test_delimited_text_escapes_formulas_only(name, separator):
    run_command(f"{COMMUNITIES_COMMAND} -o {name}")
    assert set(read_text_table(name, sep=separator)["node"]) == {*(f"'{f}" for f in FORMULAS), *LITERALS}


def test_labels_are_escaped_on_standard_output():
    Path("labels.csv").write_text("node,label\n007,=2+2\n+A1,-1\n")
    rows = run_command("classify graph.csv --labels labels.csv --method label_propagation").stdout.split()
    assert {"007,'=2+2,1", "'+A1,-1,1"} <= set(rows)


@pytest.mark.parametrize("names", [NAMES, [*NAMES, "'=1+1", "'@f(x)"]])
def test_escaped_names_round_trip(names):
    write_path_graph(names)
    run_command(f"{COMMUNITIES_COMMAND} -o labels.csv")
    table = netspectra.classify("graph.csv", "labels.csv", method="label_propagation")
    assert sorted(table["node"]) == sorted(names) and (table["confidence"] == 1).all()
    run_command("links graph.csv --top 200 --method resource_allocation -o links.csv")
    pairs = netspectra.links("graph.csv", "links.csv", method="resource_allocation")
    assert {*pairs["source"], *pairs["target"]} == set(names)


@pytest.mark.parametrize(
    ("name", "read_output"),
    [
        ("out.parquet", pd.read_parquet),
        ("out.xlsx", lambda path: pd.read_excel(path, dtype={"node": object})),
    ],
)
def test_typed_formats_store_the_unescaped_table(name, read_output):
    run_command(f"embed graph.csv --method random -o {name}")
    expected = netspectra.embed("graph.csv", method="random")
    pd.testing.assert_frame_equal(read_output(name), expected, check_dtype=False)


def test_compression_follows_the_last_suffix():
    run_command(f"{COMMUNITIES_COMMAND} -o out.tsv.GZ")
    assert gzip.decompress(Path("out.tsv.GZ").read_bytes()).startswith(b"node\tcommunity\n")


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"{COMMUNITIES_COMMAND} -o out.{suffix}"
            for suffix in ("json", "xls", "npy.gz", "xlsx.gz", "csv.zip")
        ),
        "partition graph.csv -k 2 --format header -o out.parquet",
    ],
)
def test_unsupported_format_is_rejected_before_reading(line):
    result = run_command(line)
    assert result.exit_code == 1 and result.stderr.startswith("Error") and len(read_files()) == 1


def test_xlsx_is_never_truncated(monkeypatch):
    monkeypatch.setattr("netspectra.io.table_writers.XLSX_MAX_ROWS", len(NAMES))
    assert "sheet holds 13 rows" in run_command(f"{COMMUNITIES_COMMAND} -o out.xlsx").stderr
    write_path_graph(["a\x01b", "c", "a\x01b"])
    assert "control character" in run_command(f"{COMMUNITIES_COMMAND} -o out.xlsx").stderr
    assert len(read_files()) == 1
