import pytest
import yaml
from pipeline_runs import ROOT

from netspectra.report.claims import (
    FAILS,
    HOLDS,
    UNTESTED,
    Claim,
    PublishedResults,
    build_published_tables,
    evaluate_claim,
)
from netspectra.report.leaderboard import LeaderboardEntry, build_lines
from netspectra.report.record import Record, Row
from netspectra.report.results import StudyResults, compute_gain
from netspectra.workflow.files import PUBLISHED_FIGURES
from netspectra.workflow.planning import create_plan


def make_timed_entry(method, values, seconds=1.0, hardware="cpu"):
    row = Row("study", "graph", "node_classification", "supervised", method, {}, "tuned")
    fields = vars(row) | {"metric": "accuracy", "overlap": 0.25, "cpu_seconds": seconds, "hardware": hardware}
    return LeaderboardEntry(
        row,
        "ok",
        [Record(**fields, split=index, seed=index, value=value) for index, value in enumerate(values)],
    )


RESULTS = StudyResults(
    "study",
    build_lines(
        [
            make_timed_entry("good", [0.80, 0.82, 0.81, 0.83]),
            make_timed_entry("bad", [0.60, 0.63, 0.60, 0.62], seconds=3),
            make_timed_entry("noisy", [0.70, 0.90, 0.75, 0.85], hardware="gpu"),
            make_timed_entry("short", [0.5, 0.6]),
        ]
    ),
)


@pytest.mark.parametrize(
    ("subject", "rival", "checks", "expected"),
    [
        ("good", "bad", {"significantly": True}, HOLDS),
        ("bad", "good", {"significantly": True}, FAILS),
        ("good", "noisy", {"significantly": True}, FAILS),
        ("good", "noisy", {"gains": 0}, HOLDS),
        ("noisy", "good", {"gains": -0.02}, HOLDS),
        ("noisy", "good", {"gains": -0.01}, FAILS),
        ("good", "good", {"gains": 0}, FAILS),
        ("good", "absent", {"gains": 0}, UNTESTED),
        ("good", "short", {"gains": 0}, UNTESTED),
        ("good", "bad", {"at_least": 0.82}, FAILS),
        ("bad", "good", {"score_share": 0.75}, HOLDS),
        ("bad", "good", {"score_share": 0.76}, FAILS),
        ("good", "bad", {"time_share": 0.5}, HOLDS),
        ("good", "bad", {"time_share": 0.3}, FAILS),
        ("good", "noisy", {"time_share": 5}, UNTESTED),
    ],
)
def test_evaluate_claim_returns_expected_verdict(subject, rival, checks, expected):
    claim = Claim(
        says="", datasets=["graph"], subject={"method": subject}, rivals=[{"method": rival}], **checks
    )
    assert evaluate_claim(claim, RESULTS).verdict == expected


@pytest.mark.parametrize(
    ("published_score", "or_better", "expected"),
    [(83, False, HOLDS), (84, True, FAILS), ([84, 3], False, HOLDS), (70, False, FAILS), (70, True, HOLDS)],
)
def test_published_score_holds_within_tolerance(published_score, or_better, expected):
    figures = {"graph": {"good": published_score, "absent": 50}}
    table = {"title": "", "difference": "", "tolerance": 2, "or_better": or_better, "figures": figures}
    (built_table,) = build_published_tables(PublishedResults(source="", tables=[table]), RESULTS)
    assert built_table.frame.verdict.tolist() == [expected, UNTESTED]
    assert list(build_published_tables(PublishedResults(source="", runs=5, tables=[table]), RESULTS)) == []


def test_gain_has_nadeau_bengio_interval():
    gain = compute_gain(RESULTS.find_line("graph", "good"), RESULTS.find_line("graph", "bad"))
    # The t(3) quantile, the standard deviation of the differences, and the Nadeau-Bengio correction.
    margin = 3.18245 * 0.0095743 * (1 / 4 + 0.25) ** 0.5
    assert gain[:3] == pytest.approx((0.2025, 0.2025 - margin, 0.2025 + margin), abs=1e-5)


def test_published_tables_and_claims_reference_planned_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    studies = ["eigenspace", "halfhop", "geometry"]
    plan = create_plan(yaml.safe_load((ROOT / "config.yaml").read_text()) | {"studies": studies})
    planned_rows = {
        (planned.row["study"], planned.row["dataset"], planned.row["method"]) for planned in plan.rows
    }
    for study in studies:
        published = PublishedResults(**yaml.safe_load((PUBLISHED_FIGURES / f"{study}.yaml").read_text()))
        referenced = {
            (dataset, method)
            for table in published.tables
            for dataset, methods in table.figures.items()
            for method in methods
        }
        referenced |= {
            (dataset, selector.method)
            for claim in published.claims
            for dataset in claim.datasets
            for selector in (claim.subject, *claim.rivals)
        }
        assert referenced and not {(study, *key) for key in referenced} - planned_rows
