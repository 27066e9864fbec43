"""Marks, trial counts and statistical caveats that every output format must include."""

import runpy
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from results import make_contents, make_entry, make_group_entries, make_leaderboard

from netspectra.report.charts.style import serialise_chart
from netspectra.report.claims import (
    FAILS,
    UNTESTED,
    Claim,
    PublishedResults,
    build_published_tables,
    evaluate_claim,
)
from netspectra.report.contents import build_task_view
from netspectra.report.leaderboard import build_lines
from netspectra.report.markup import render_latex, render_markdown
from netspectra.report.results import StudyResults, compute_gain
from netspectra.report.summary import summarise_studies
from netspectra.report.winners_table import build_winners_table
from netspectra.report.writers import write_tables
from netspectra.studies.eigenspace import findings as eigenspace
from netspectra.studies.geometry import findings as geometry
from netspectra.studies.halfhop import findings as halfhop

ROOT = Path(__file__).parents[2]
NOISY_SCORES = [0.99, 0.6, 0.9]


def mark_records_as_seen(entry):
    return replace(entry, records=[replace(record, seen_in_pretraining=True) for record in entry.records])


def mark_attributes_as_ignored(entry):
    return replace(entry, row=replace(entry.row, ignores="weights attributes"), attributes_given=True)


FOR_EACH_MARK = pytest.mark.parametrize(
    "apply_mark, mark, latex_command",
    [(mark_records_as_seen, "†", r"\dagger"), (mark_attributes_as_ignored, "°", r"\circ")],
)


@FOR_EACH_MARK
@pytest.mark.parametrize("means", [[0.9, 0.9], [0.5, 0.5]], ids=["winner", "runner-up"])
def test_mark_appears_in_every_table_chart_and_summary(tmp_path, apply_mark, mark, latex_command, means):
    contents = make_contents(
        [*map(apply_mark, make_group_entries({"marked": means})), *make_group_entries({"other": [0.7, 0.7]})]
    )
    view = build_task_view(contents.group_results[0])
    for table in (
        build_winners_table(contents.group_results),
        *view.tables.values(),
        view.datasets["g0"].table,
    ):
        assert latex_command in render_latex(table, "transfer").partition("midrule")[2]
        assert f"{mark} marks" in table.caption and render_markdown(table).count(mark) > 1
    for figure in view.rank_figure, *view.datasets["g0"].figures:
        assert mark in str(serialise_chart(figure.chart)) and f"{mark} marks" in figure.caption
    assert f"marked{mark}" in view.summary
    assert (f"marked{mark}" in summarise_studies(contents.group_results)["transfer"]) == (means[0] > 0.7)
    write_tables(contents, tmp_path)
    assert f"| marked{mark} | zero_shot" in (tmp_path / "leaderboard.md").read_text()


@FOR_EACH_MARK
@pytest.mark.parametrize("study", [eigenspace, geometry, halfhop])
def test_study_tables_include_marks_and_trial_counts(study, apply_mark, mark, latex_command):
    method_params = {"layer": "gcn", "halfhop": True, "space": "hyperbolic", "tuning_trials": 16}
    baseline_params = {"layer": "gcn", "halfhop": study is halfhop, "space": "euclidean", "tuning_trials": 40}
    entries = [
        apply_mark(make_entry("eigenspace", NOISY_SCORES, "tuned", params=method_params)),
        make_entry("mlp", [0.5, 0.4, 0.6], "tuned", params=baseline_params),
        make_entry("untuned_method", NOISY_SCORES, "untuned"),
    ]
    results = StudyResults("study", build_lines(entries))
    published = PublishedResults(
        source="",
        tables=[{"title": "", "difference": "", "tolerance": 1, "figures": {"graph": {"eigenspace": 80}}}],
        claims=[{"says": "", "datasets": ["graph"], "subject": {"method": "eigenspace"}, "at_least": 0.5}],
    )
    tables = [*study.build_findings(results).tables, *build_published_tables(published, results)]
    for table in tables:
        assert (
            latex_command in render_latex(table, "study").partition("midrule")[2]
            and f"{mark} marks" in table.caption
        )
        assert (
            table.frame.trials[0].startswith("16") and "equally tuned" not in render_markdown(table).lower()
        )
    accuracy = next(table for table in tables if table.name == "accuracy")
    assert accuracy.frame.trials.tolist() == ["16", "40", "0"]


def test_absent_attributes_are_not_marked_as_ignored():
    assert build_lines([make_entry("a", NOISY_SCORES, ignores="attributes")])[0].marks == ""


def test_leaderboard_tables_include_trial_counts(tmp_path):
    entries = make_group_entries({"plain": [0.5, 0.5]}) + [
        make_entry("searched", [0.9, 0.8, 0.9, 0.8, 0.9], dataset=dataset, params={"tuning_trials": trials})
        for dataset, trials in (("g0", 40), ("g1", 8))
    ]
    view = build_task_view((contents := make_contents(entries)).group_results[0])
    assert make_leaderboard(entries).trials.tolist() == [0, 0, 40, 8]
    assert build_winners_table(contents.group_results).frame.Trials.tolist() == ["8 to 40 against 0"]
    assert view.tables["accuracy"].frame.Trials.tolist() == ["40 / 8", "0"]
    assert [cell.text for cell in view.datasets["g1"].table.frame.Trials] == ["8", "0"]
    write_tables(contents, tmp_path)
    assert "] | 40 | " in (tmp_path / "leaderboard.md").read_text()


@pytest.mark.parametrize(
    "metric, values, expected",
    [("auc/hard", [0.95, 0.7], (0, 1)), ("ari", [-0.1, 0.4], (-0.5, 1)), ("ratio_cut", [1, 9], (0, 67.247))],
)
def test_interval_is_clipped_to_metric_bounds(metric, values, expected):
    (line,) = build_lines([make_entry("a", values, metric=metric)])
    assert (line.ci_low, line.ci_high) == pytest.approx(expected, abs=1e-3)


def test_tables_and_gains_use_clipped_interval():
    contents = make_contents([make_entry("a", [0.95, 0.7]), make_entry("b", [0.2, 0.9])])
    assert "**0.825** [0.000, 1.000]" in render_markdown(
        build_task_view(contents.group_results[0]).tables["accuracy"]
    )
    assert compute_gain(*contents.lines)[1:3] == (-1, 1)


def make_mixed_metric_entries(metric):
    multi_label = [
        make_entry(name, [mean] * 5, metric=metric, dataset="g2") for name, mean in (("a", 0.2), ("b", 0.6))
    ]
    return make_group_entries({"a": [0.9, 0.8], "b": [0.8, 0.78]}) + multi_label


def test_lead_is_reported_per_metric():
    contents = make_contents(make_mixed_metric_entries("roc_auc"))
    assert (
        build_winners_table(contents.group_results).frame.Lead[0]
        == "+6.0 points accuracy, \N{MINUS SIGN}40.0 points ROC-AUC"
    )


def test_default_metric_is_accuracy_in_a_row_that_also_has_auc():
    accuracy, auc = (make_entry("a", [0.8, 0.9], metric=metric) for metric in ("accuracy", "roc_auc"))
    two_class = replace(accuracy, records=accuracy.records + auc.records)
    multi_label = make_entry("a", [0.8, 0.9], metric="roc_auc", dataset="other")
    results = StudyResults("study", build_lines([two_class, multi_label]))
    assert [line.metric for line in results.select_lines()] == ["accuracy", "roc_auc"]
    assert results.find_line("graph", "a", "full", metric="roc_auc").metric == "roc_auc"


def test_claim_does_not_average_different_metrics():
    claim = Claim(
        says="", datasets=["g0", "g2"], subject={"method": "a"}, rivals=[{"method": "b"}], score_share=0.1
    )
    assert (
        evaluate_claim(
            claim, StudyResults("study", build_lines(make_mixed_metric_entries("roc_auc")))
        ).verdict
        == UNTESTED
    )


def test_results_tables_do_not_average_different_metrics(tmp_path, capsys):
    write_tables(make_contents(make_mixed_metric_entries("micro_f1")), tmp_path)
    runpy.run_path(str(ROOT / "benchmarks/results_tables.py"))["main"](tmp_path / "leaderboard.csv")
    output = capsys.readouterr().out
    assert "| a | **0.900** | **0.800** | 0.850 |" in output and "| a | 0.200 | 0.200 |" in output


def test_propagated_eigenspace_is_compared_with_best_gcn():
    means = [
        ("propagated_eigenspace", "tuned", 0.8),
        ("gnn_gcn", "tuned", 0.79),
        ("gnn_gcn", "original", 0.78),
    ]
    entries = [
        make_entry(method, [mean] * 10, protocol, dataset=dataset)
        for method, protocol, mean in (*means, ("gnn_gcn", "original_epochs", 0.85))
        for dataset in ("cora", "citeseer", "pubmed")
    ]
    results = StudyResults("eigenspace", build_lines(entries))
    published = PublishedResults(**yaml.safe_load((ROOT / "configs/published/eigenspace.yaml").read_text()))
    (claim,) = (claim for claim in published.claims if claim.score_share and claim.says.startswith("Ours"))
    assert evaluate_claim(claim, results)[:2] == (FAILS, "94.1% of gnn_gcn's mean score (original_epochs)")
    gains = next(table for table in eigenspace.build_findings(results).tables if table.name == "gains")
    assert set(gains.frame.against) == {"gnn_gcn (original_epochs)"}


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/published/*.yaml")), ids=lambda path: path.stem)
def test_published_table_without_measured_result_is_omitted(path):
    results = StudyResults(path.stem, build_lines([make_entry("other", NOISY_SCORES)]))
    assert list(build_published_tables(PublishedResults(**yaml.safe_load(path.read_text())), results)) == []


def test_configured_pretraining_without_checkpoint_is_not_reported(tmp_path):
    contents = make_contents([make_entry("a", NOISY_SCORES)])
    contents.config["pretrain"]["netfm"] = {
        "epochs": 2,
        "steps_per_epoch": 3,
        "corpus": ["cora"],
        "checkpoint": None,
    }
    write_tables(contents, tmp_path)
    assert "Pretraining of" not in (tmp_path / "leaderboard.md").read_text()


def test_p_value_is_independent_of_lower_ranked_methods():
    best, second = [0.90, 0.92, 0.88, 0.91, 0.89], [0.85, 0.85, 0.84, 0.83, 0.86]
    weak_entries = [make_entry(f"weak{index}", [0.5, 0.4, 0.6, 0.5, 0.01 * index]) for index in range(13)]
    without_others, with_others = (
        make_leaderboard([make_entry("a", best), make_entry("b", second), *extra_entries])
        for extra_entries in ([], weak_entries)
    )
    assert with_others.p_value[1] == without_others.p_value[1] < 0.05


def test_ties_respect_metric_direction():
    entries = [
        make_entry("low", [1, 1.2, 1.1], metric="ratio_cut"),
        make_entry("high", [9, 9.1, 9.3], metric="ratio_cut"),
    ]
    assert make_leaderboard(entries).ties_best.tolist() == [True, False]
