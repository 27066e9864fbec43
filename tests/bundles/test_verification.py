import json
import re
import shutil
from zipfile import ZipFile

import numpy as np
import pytest
from click.testing import CliRunner

from netspectra.bundles.archive import CHECKSUMS, list_files, write_archive
from netspectra.bundles.comparison import compare_cells
from netspectra.bundles.verification import verify_bundle
from netspectra.cli.main import main

ROW = "transfer/planted_partition/node_classification/{}"


@pytest.fixture
def directory(bundle_path, tmp_path):
    """The extracted bundle."""
    shutil.unpack_archive(bundle_path, tmp_path / "members")
    return tmp_path / "members"


def repack(directory):
    """Zip `directory` with new checksums, so that only recomputation can detect an edit."""
    (directory / CHECKSUMS).unlink()
    write_archive(list_files(directory), path := directory.with_suffix(".zip"))
    return path


def run_verify(path):
    return CliRunner().invoke(main, ["verify", str(path)], catch_exceptions=False)


def substitute_once(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1)
    assert count == 1
    path.write_text(text)


def test_unchanged_bundle_passes_and_lists_unchecked_rows(bundle_path):
    result = run_verify(bundle_path)
    assert result.exit_code == 0 and "Passed: 2 rows rescored, 2 unchecked" in result.stdout
    assert "UNCHECKED transfer/own/node_classification/supervised/mine" in result.stdout


def test_changed_prediction_fails_with_its_row_seed_and_cells(directory):
    path = next(directory.glob("predict/*label_propagation*/*/predictions.npz"))
    arrays = dict(np.load(path))
    labels = np.load(next(directory.glob("split/*/*/answers.npz")))["1/labels"]
    index = np.flatnonzero(arrays["1/predictions"].argmax(axis=1) == labels)[0]
    arrays["1/predictions"][index] = np.roll(arrays["1/predictions"][index], 1)
    np.savez(path, **arrays)
    result, row = run_verify(repack(directory)), ROW.format("zero_shot/label_propagation")
    assert result.exit_code == 1 and f"{row}: accuracy at seed 1 has value=" in result.stdout
    assert f"leaderboard.csv, {row}/accuracy, column mean: is" in result.stdout
    assert "seed 0" not in result.stdout and "checksum" not in result.stdout


def test_changed_figure_is_named_in_each_form(directory):
    latex_path = next(directory.glob("tables/transfer/*/on-planted*.tex"))
    substitute_once(directory / "leaderboard.csv", r"(,mine,accuracy,)0\.\d+", r"\g<1>0.99")
    substitute_once(directory / "leaderboard.md", r"\*\*0\.\d{4}\*\*", "**0.9999**")
    substitute_once(directory / "leaderboard.html", r'(data-value="[^"]*">)0\.\d+', r"\g<1>0.999")
    substitute_once(directory / "leaderboard.html", r'("mean":)0\.\d+', r"\g<1>0.98765")
    substitute_once(latex_path, r"0\.\d{3}", "0.999")
    differences = verify_bundle(repack(directory)).differences
    names = [difference.partition(",")[0] for difference in differences]
    latex_name = str(latex_path.relative_to(directory))
    assert names == ["leaderboard.csv", "leaderboard.html", "leaderboard.html", "leaderboard.md", latex_name]
    assert f"{ROW.format('supervised/mine')}/accuracy, column mean: is '0.99'" in differences[0]


def test_changed_records_fail(directory):
    index = json.loads((directory / "bundle.json").read_text())
    first, second, withheld, _ = sorted(index["rows"], key=lambda row: not row["inputs"])
    first["entry"]["records"][0]["value"] += 0.01
    first["entry"]["records"][1]["overlap"] = 0
    removed = first["entry"]["records"].pop()
    second["inputs"] = {}
    withheld["entry"]["status"] = "failed"
    (directory / "bundle.json").write_text(json.dumps(index))
    report = verify_bundle(repack(directory)).format_report()
    assert "mine: accuracy at seed 0 has value=" in report and "has overlap=0" in report
    assert f"{removed['metric']} at seed 1 has no record" in report
    assert "label_propagation: has no predictions, although its graph is in the catalog" in report
    assert "has status='failed' and" in report


def test_checksums_name_changed_missing_and_added_files(directory, tmp_path):
    (directory / "CITATIONS.md").write_text("changed")
    (directory / "leaderboard.md").unlink()
    (directory / "tables/extra.tex").write_text("0.99")
    path = shutil.make_archive(tmp_path / "edited", "zip", directory)
    assert run_verify(path).stdout.splitlines()[:5] == [
        "DIFFERS CITATIONS.md: does not match its checksum",
        "DIFFERS leaderboard.md: missing",
        "DIFFERS tables/extra.tex: not listed in SHA256SUMS",
        "DIFFERS leaderboard.md: the table is missing",
        "DIFFERS tables/extra.tex: does not follow from the records",
    ]


def test_no_code_from_the_bundle_runs(directory, tmp_path, monkeypatch):
    marker = tmp_path / "executed"
    for path in *directory.glob("methods/**/*.py"), tmp_path / "named_scorer.py":
        path.write_text(f"open({str(marker)!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    substitute_once(directory / "bundle.json", '"node_classification"', '"named_scorer:score"')
    path = next(directory.glob("predict/*label_propagation*/*/predictions.npz"))
    np.savez(path, **{"0/predictions": np.array([{}], dtype=object)})
    result = run_verify(repack(directory))
    assert result.exit_code == 1 and not marker.exists()
    assert "unknown task 'named_scorer:score'" in result.stdout and "allow_pickle=False" in result.stdout


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("bundle.json", None, "has no bundle.json"),
        ("bundle.json", "{", "not valid JSON"),
        ("bundle.json", '{"format": 2}', "Upgrade netspectra"),
        ("bundle.json", '{"format": 1}', "malformed at version"),
        ("config.yaml", "[]", "config.yaml is malformed"),
        ("../outside.txt", "", "not a normalised relative path"),
        ("leaderboard.csv/child", "", "not a valid zip file"),
    ],
)
def test_malformed_bundle_gets_one_error_line(directory, tmp_path, name, text, message):
    members = {name: path.read_bytes() for name, path in list_files(directory).items()} | {name: text}
    with ZipFile(tmp_path / "malformed.zip", "w") as archive:
        for member_name, content in members.items():
            if content is not None:
                archive.writestr(member_name, content)
    result = run_verify(tmp_path / "malformed.zip")
    assert result.exit_code == 1 and message in result.stderr and result.stderr.count("\n") == 1


def test_truncated_zip_and_repeated_member_are_refused(bundle_path, tmp_path):
    (path := tmp_path / "invalid.zip").write_bytes(bundle_path.read_bytes()[:5000])
    assert "not a valid zip file" in run_verify(path).stderr
    with ZipFile(shutil.copy(bundle_path, path), "a") as archive, pytest.warns(UserWarning):
        archive.writestr("leaderboard.csv", "")
    assert "2 members named 'leaderboard.csv'" in run_verify(path).stderr


def test_only_rounding_error_is_tolerated():
    expected = "mean\n0.30000000000000004\n"
    assert not list(compare_cells("a.csv", "mean\n0.3\n", expected))
    assert list(compare_cells("a.csv", "mean\n0.3000001\n", expected))
    assert list(compare_cells("a.csv", f"{expected}0.9\n", expected)) == ["a.csv: has 3 cells, expected 2"]
