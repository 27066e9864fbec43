"""A graph of a pretraining corpus is marked, whatever its name, node names and row order."""

import json
import shutil
import sys
from itertools import chain
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from pipeline_runs import create_config, run_in_process
from safetensors.numpy import load_file, save_file

import netspectra
from netspectra.cli.main import main
from netspectra.data.catalog import catalog
from netspectra.data.load import load_dataset
from netspectra.errors import UserError
from netspectra.models.checkpoint import read_card
from netspectra.registry import RELEASED
from netspectra.workflow.files import PACKAGE
from netspectra.workflow.planning import create_plan

METHOD_SOURCE = """
PARAMS = {"weights": None}

def links(view, context):
    return view.graph.degrees[view.queries].prod(axis=1)
"""
STUDY = {
    "seeds": [0],
    "graphs": {name: {"edges": f"{name}.csv"} for name in ("copy", "private", "private_copy")},
    "transfer": {"datasets": ["copy", "private_copy"], "tasks": ["link_prediction"], "trials": 0},
}


def write_renamed_copy(path, edges):
    rng = np.random.default_rng(list(path.name.encode()))
    renamed = rng.permutation(np.max(edges) + 1)[rng.permutation(edges)]
    pd.DataFrame(np.char.add("n", renamed.astype(str)), columns=["source", "target"]).to_csv(
        path, index=False
    )


def write_released_checkpoint(path, corpus):
    """Write a checkpoint in the first release's format, whose card has corpus names but no fingerprints."""
    save_file(load_file(RELEASED), path, {"card": json.dumps(read_card(RELEASED) | {"corpus": corpus})})


def read_marked_rows(plan):
    """Return the method and dataset of each row whose records are marked."""
    paths = [Path(plan.published[planned.result][1]) for planned in plan.rows]
    records = [record for path in paths for record in json.loads(path.read_text())["records"]]
    return {(record["method"], record["dataset"]) for record in records if record["seen_in_pretraining"]}


def configure_methods(**methods):
    return {"methods": methods, "transfer": {"methods": list(methods)}}


@pytest.fixture
def study(tmp_path, monkeypatch):
    """`copy` is the catalog's power_law, and `private_copy` is `private`, which is in no catalog."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # with sys.modules below: other tests have their own mine.py
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    write_renamed_copy(tmp_path / "copy.csv", load_dataset(catalog()["power_law"], tmp_path).edges())
    for name in "private", "private_copy":
        write_renamed_copy(tmp_path / f"{name}.csv", np.array(nx.gnm_random_graph(100, 400, seed=0).edges))
    write_released_checkpoint(tmp_path / "old.safetensors", ["power_law", "no_longer_configured"])
    (tmp_path / "mine.py").write_text(METHOD_SOURCE)
    yield tmp_path
    sys.modules.pop("mine", None)


def test_every_method_that_reads_a_released_checkpoint_is_marked(study):
    (study / "external.bin").write_bytes(b"another framework's weights")
    methods = configure_methods(
        variant={"base": "netfm", "checkpoint": "old.safetensors"},
        own={"file": "mine.py", "checkpoint": "old.safetensors"},
        parameter={"file": "mine.py", "params": {"weights": "old.safetensors"}},
        external={"file": "mine.py", "checkpoint": "external.bin"},
        untrained={"file": "mine.py"},
    )
    marked = read_marked_rows(run_in_process(study, STUDY, methods))
    assert marked == {("variant", "copy"), ("own", "copy"), ("parameter", "copy")}


@pytest.mark.parametrize(
    "entry",
    [
        {"command": [sys.executable], "checkpoint": str(RELEASED)},
        {"command": [sys.executable, str(RELEASED)]},
        {"command": [sys.executable, f"--weights={RELEASED}"]},
    ],
)
def test_a_command_that_is_given_the_shipped_checkpoint_is_marked(entry):
    methods = configure_methods(mine=entry | {"does": ["embed"]})
    plan = create_plan(create_config(methods, {"transfer": {"datasets": ["pubmed", "polblogs"]}}))
    assert [planned.row["seen_in_pretraining"] for planned in plan.rows] == [True, False]


def test_a_declared_corpus_is_matched_by_content_and_reruns_no_prediction(study):
    entry = {"file": "mine.py", "grid": {"weights": [1]}, "zero_shot": True}
    before = run_in_process(study, STUDY, configure_methods(mine=entry))
    assert read_marked_rows(before) == set()
    for name, expected in ("power_law", "copy"), ("private", "private_copy"):
        after = run_in_process(study, STUDY, configure_methods(mine=entry | {"corpus": [name, "ogbn_mag"]}))
        assert read_marked_rows(after) == {("mine[weights=1]", expected)}
        new_stages = {after.artifacts[key].stage for key in after.artifacts.keys() - before.artifacts.keys()}
        assert new_stages <= {"graph", "fingerprints", "score"}


def test_an_unknown_name_in_a_declared_corpus_is_an_error(study):
    with pytest.raises(UserError, match="unknown dataset 'corra'"):
        create_plan(create_config(STUDY, configure_methods(mine={"file": "mine.py", "corpus": ["corra"]})))


def test_a_copy_in_the_runs_corpus_is_marked_and_the_checkpoint_records_it(study):
    pretraining = {"pretrain": {"netfm_sage": {"corpus": ["private"], "epochs": 1}}}
    plan = run_in_process(study, STUDY, pretraining, {"transfer": {"methods": ["netfm_sage"]}})
    assert read_marked_rows(plan) == {("netfm_sage", "private_copy")}

    _, checkpoint = plan.published["outputs/small/pretrain/netfm_sage/model.safetensors"]
    shutil.copy(checkpoint, "new.safetensors")
    (study / "private.csv").unlink()
    methods = configure_methods(mine={"file": "mine.py", "checkpoint": "new.safetensors"})
    assert read_marked_rows(run_in_process(study, STUDY, methods)) == {("mine", "private_copy")}


def test_only_scores_depend_on_the_matching_code():
    plan = create_plan(create_config({"transfer": {"methods": ["netfm", "netfm_sage", "netfm_released"]}}))
    source = str(PACKAGE / "report/contamination.py")
    dependents = {key for key, artifact in plan.artifacts.items() if source in plan.sources[artifact.code]}
    readers = [a for a in plan.artifacts.values() if dependents.intersection(chain(*a.inputs.values()))]
    assert {artifact.stage for artifact in readers} == {"score"}


@pytest.mark.parametrize(("file_name", "expected"), [("copy.csv", {"netfm"}), ("private.csv", set())])
def test_evaluate_marks_the_method_and_warns(study, file_name, expected):
    arguments = f"evaluate {file_name} --method netfm --checkpoint old.safetensors --splits 1 -o table.csv"
    result = CliRunner().invoke(main, arguments.split(), catch_exceptions=False)
    table = pd.read_csv("table.csv")
    assert list(table)[:7] == ["task", "setting", "method", "metric", "mean", "std", "runs"]
    assert set(table["method"][table["seen_in_pretraining"]]) == expected
    assert ("was pretrained on this graph (as 'power_law')" in result.stderr) == bool(expected)


def test_evaluate_recognises_a_graph_of_the_shipped_corpus(mirror):
    table = netspectra.evaluate(mirror / "airports_brazil/brazil-airports.edgelist", splits=1)
    assert set(table["method"][table["seen_in_pretraining"]]) == {"netfm_released"}
