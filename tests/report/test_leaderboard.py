import numpy as np
import pandas as pd
import pytest
from results import make_contents, make_entry, make_leaderboard

from netspectra.report.leaderboard import LeaderboardEntry
from netspectra.report.writers import write_tables

BEST_SCORES, SIMILAR_SCORES, LOW_SCORES = (
    [0.90, 0.92, 0.88, 0.91, 0.89],
    [0.91, 0.90, 0.88, 0.89, 0.90],
    [0.50, 0.53, 0.47, 0.52, 0.48],
)


def test_mean_std_interval_and_ties():
    table = make_leaderboard(
        [make_entry("far", LOW_SCORES), make_entry("best", BEST_SCORES), make_entry("close", SIMILAR_SCORES)]
    ).set_index("method")
    margin = 2.776445 * np.sqrt(0.00025 * (1 / 5 + 0.25))
    assert table.loc["best", ["mean", "std", "ci_low", "ci_high", "runs"]].tolist() == pytest.approx(
        [0.9, 0.00025**0.5, 0.9 - margin, 0.9 + margin, 5]
    )
    assert table["rank"].to_dict() == {"best": 1, "close": 2, "far": 3}
    assert table.ties_best.to_dict() == {"best": True, "close": True, "far": False}


def test_ranks_are_per_protocol_and_respect_metric_direction():
    error_entries = [
        make_entry(name, values, metric="calibration_error")
        for name, values in (("high", BEST_SCORES), ("low", LOW_SCORES))
    ]
    table = make_leaderboard(
        [make_entry("best", BEST_SCORES), make_entry("few", LOW_SCORES, "10-shot"), *error_entries]
    )
    assert table["rank"].tolist() == [1, 1, 2, 1]


def test_single_run_has_no_interval_or_test():
    table = make_leaderboard([make_entry("best", BEST_SCORES[:1]), make_entry("far", LOW_SCORES[:1])])
    assert table[["std", "ci_low", "ties_best"]].isna().all().all()


def test_constant_difference_on_one_test_set_is_untested(tmp_path):
    entries = [make_entry(name, [value] * 3, split=[0] * 3) for name, value in (("a", 0.9), ("b", 0.8))]
    assert make_leaderboard(entries).ties_best.isna().tolist() == [False, True]
    write_tables(make_contents(entries), tmp_path)
    assert "0.8000 ?" in (tmp_path / "leaderboard.md").read_text()


def test_means_differing_by_rounding_error_share_a_rank():
    table = make_leaderboard([make_entry("a", [0.1 + 0.2, 0.3]), make_entry("b", [0.3, 0.3 - 1e-15])])
    assert table["rank"].tolist() == [1, 1]


def test_nan_score_is_not_ranked():
    table = make_leaderboard([make_entry("a", BEST_SCORES), make_entry("b", [np.nan, *LOW_SCORES[1:]])])
    assert table["rank"].isna().tolist() == [False, True]


def test_seeds_of_one_split_count_as_one_run():
    (line,) = make_leaderboard([make_entry("m", [0.5, 0.9, 0.7], split=[0, 1, 0])]).itertuples()
    assert (line.runs, line.mean) == (2, pytest.approx(0.75))


def test_time_includes_preprocessing_and_is_not_pooled_across_hardware():
    timing_fields = {
        "seconds": [1, 3, 90],
        "upstream_seconds": [10, 10, 10],
        "hardware": ["new", "new", "old"],
    }
    (line,) = make_leaderboard([make_entry("m", BEST_SCORES[:3], **timing_fields)]).itertuples()
    assert (line.seconds, line.hardware) == (12, "new")


def test_failed_row_is_reported_with_escaped_reason(tmp_path):
    failed = LeaderboardEntry(
        make_entry("broken", BEST_SCORES).row, "failed", reason="=cmd() | <b>", log="a.log"
    )
    write_tables(make_contents([make_entry("best", BEST_SCORES), failed]), tmp_path)
    markdown_path = tmp_path / "leaderboard.md"
    table = pd.read_csv(tmp_path / "leaderboard.csv")
    assert ",".join(table.columns[:13]) == (
        "study,dataset,task,setting,method,metric,mean,std,ci_low,ci_high,runs,seconds,status"
    )
    assert table.status.tolist() == ["ok", "failed"] and table.reason[1] == "'=cmd() | <b>"
    assert r"=cmd() \| \<b\> | a.log | broken" in markdown_path.read_text()
    assert "**0.9000** ± 0.0158" in markdown_path.read_text()
