import json
import logging
from zipfile import ZipFile

import numpy as np
import pytest
import yaml
from click.testing import CliRunner

from netspectra.bundles.anonymisation import Anonymiser
from netspectra.bundles.citations import load_method_citations
from netspectra.bundles.creation import create_bundle
from netspectra.bundles.verification import verify_bundle
from netspectra.cli.main import main
from netspectra.digests import compute_file_digest
from netspectra.errors import UserError
from netspectra.registry import METHODS
from netspectra.workflow.snapshot import load_plan


def read_members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_bundle_has_methods_versions_hashes_and_citations(study, bundle_path):
    members = read_members(bundle_path)
    sources = {name.rpartition("/")[2] for name in members if name.startswith("methods/")}
    assert sources == {"bundled_method.py", "bundled_helper.py"}
    assert members["leaderboard.csv"] == (study / "outputs/small/leaderboard.csv").read_bytes()
    assert f"numpy=={np.__version__}\n" in members["requirements.txt"].decode()
    hashes = json.loads(members["hashes.json"])["datasets"]
    assert hashes["own"]["files"]["edges.csv"] == compute_file_digest(study / "edges.csv")
    assert "Zhu, Ghahramani 2002" in members["CITATIONS.md"].decode()
    assert yaml.safe_load(members["config.yaml"])["transfer"]["methods"] == ["mine", "label_propagation"]


def test_bundle_has_no_user_name_or_absolute_path(study, bundle_path):
    for name, content in read_members(bundle_path).items():
        for private_text in "jsmith", str(study.parents[1]):
            assert private_text not in name and private_text.encode() not in content, name


def test_own_graph_is_included_only_on_request(study, bundle_path, tmp_path):
    assert not [name for name in read_members(bundle_path) if "/own-" in name or name.startswith("graphs/")]
    arguments = [str(study / "outputs/small"), "-o", str(path := tmp_path / "full.zip")]
    result = CliRunner().invoke(main, ["bundle", *arguments, "--include-own-graphs"])
    assert result.exit_code == 0 and "bundled_method.py had absolute paths" in result.stderr
    assert read_members(path)["graphs/edges.csv"] == (study / "edges.csv").read_bytes()
    verification = verify_bundle(path)
    assert (verification.differences, verification.unchecked_rows, verification.rescored_count) == ([], [], 4)


def test_edited_method_is_refused_and_output_is_preserved(study, tmp_path):
    helper, output_path = study.parent / "bundled_helper.py", tmp_path / "existing.zip"
    output_path.write_text("previous")
    helper.write_text((source := helper.read_text()) + "SCALE = 2\n")
    try:
        with pytest.raises(UserError, match=r"bundled_helper\.py changed after the run"):
            create_bundle(study / "outputs/small", output_path)
    finally:
        helper.write_text(source)
    assert output_path.read_text() == "previous"


def test_pruned_predictions_are_refused(study, tmp_path):
    path = next(study.parent.glob("cache/predict/planted*/*/predictions.npz"))
    moved_path = path.rename(path.with_suffix(".moved"))
    try:
        with pytest.raises(UserError, match="no longer in the cache"):
            create_bundle(study / "outputs/small", tmp_path / "small.zip")
    finally:
        moved_path.rename(path)


def test_failed_rows_remain_and_errors_on_own_graphs_are_withheld(study, tmp_path, caplog):
    plan = load_plan(study / "outputs/small/plan.json")
    jobs = {plan.artifacts[job.artifact].name: job for job in plan.list_jobs("score")}
    failed_jobs = {name.partition("-")[0]: job for name, job in jobs.items() if name.endswith("mine")}
    manifests = {}
    for dataset, job in failed_jobs.items():
        path = study / job.outputs[-1]
        manifests[path] = path.read_bytes()
        path.unlink()
        for file in job.log, job.error_file:
            file.write_text(f"KeyError: node of {dataset}")
    try:
        with caplog.at_level(logging.WARNING):
            create_bundle(study / "outputs/small", tmp_path / "small.zip")
    finally:
        for path, content in manifests.items():
            path.write_bytes(content)
    content = b"".join(read_members(tmp_path / "small.zip").values())
    assert b"node of planted_partition" in content and b"node of own" not in content
    assert "predictions of own are withheld" in caplog.text
    verification = verify_bundle(tmp_path / "small.zip")
    assert (verification.differences, verification.unfinished_count) == ([], 2)


@pytest.mark.parametrize(
    ("run", "output", "message"),
    [("outputs", "a.zip", "no run has started"), ("outputs/small", "edges.csv", "must end in .zip")],
)
def test_invalid_arguments_are_refused(study, run, output, message):
    with pytest.raises(UserError, match=message):
        create_bundle(study / run, study / output)


def test_every_built_in_method_has_a_citation_entry():
    assert set(load_method_citations()) == set(METHODS)


def test_anonymiser_preserves_code_and_removes_credentials(monkeypatch):
    monkeypatch.setenv("LOGNAME", "jsmith")
    anonymiser, code = Anonymiser({}), "#!/usr/bin/env python\nx = a /b + c/d/e  # https://example.org/a/b\n"
    assert anonymiser.anonymise_source(code) == code
    assert anonymiser.anonymise_source("open('/data/my lab/x.csv')") == "open('<dir1>/x.csv')"
    paths = anonymiser.anonymise_paths(["https://bob:token@example.org/g.zip", "runs/jsmith/x", "a/ajsmith"])
    assert paths == ["https://example.org/g.zip", "runs/<user>/x", "a/ajsmith"]


@pytest.mark.slow
def test_links_communities_and_partitions_are_rescored(run_study, tmp_path):
    changes = {
        "studies": ["transfer", "partition"],
        "transfer": {"tasks": ["link_prediction", "communities"]},
        "partition": {
            "graphs": [{"dataset": "karate", "k": 2}],
            "goals": [{"objective": "ratio"}],
            "methods": ["metis"],
        },
    }
    run_study(tmp_path, changes)
    create_bundle(tmp_path / "outputs/small", tmp_path / "small.zip")
    verification = verify_bundle(tmp_path / "small.zip")
    assert (verification.differences, verification.rescored_count) == ([], 3)


def test_paths_in_a_grid_and_a_withheld_datasets_urls_are_not_published(run_study, tmp_path):
    (tmp_path / "mirror/far").mkdir(parents=True)
    (tmp_path / "mirror/far/e.txt").write_text("1 2\n2 3\n3 1\n4 5\n")
    (tmp_path / "gridded.py").write_text(
        "PARAMS = {'weights': None}\ndef communities(view, context):\n    return view.graph.degrees\n"
    )
    files = [{"name": "e.txt", "urls": ["https://example.org/SECRET/e.txt?token=SECRET"]}]
    changes = {
        "mirror": "mirror",
        "datasets": {
            "far": {"loader": "netspectra.io.own_graph:load", "options": {"edges": "e.txt"}, "files": files}
        },
        "methods": {"own": {"file": "gridded.py", "grid": {"weights": ["/home/jdoe/a.pt"]}}},
        "transfer": {"datasets": ["far", "karate"], "tasks": ["communities"], "methods": ["own"]},
    }
    run_study(tmp_path, changes)
    assert "token=" not in (tmp_path / "outputs/small/leaderboard.html").read_text()
    create_bundle(tmp_path / "outputs/small", tmp_path / "small.zip")
    for name, content in read_members(tmp_path / "small.zip").items():
        assert "jdoe" not in name and b"jdoe" not in content and b"SECRET" not in content, name
    assert verify_bundle(tmp_path / "small.zip").differences == []
