"""The winners table and the summaries, which may claim significance only if a test found it."""

from dataclasses import replace

import pytest
from results import make_contents, make_entry, make_group_entries

from netspectra.report.summary import summarise_studies, summarise_task
from netspectra.report.winners_table import build_winners_table


def render_overview(entries, base_methods=None):
    """Return the only row of the winners table, and the concatenated study and task summaries."""
    group_results = make_contents(entries, base_methods).group_results
    (row,) = build_winners_table(group_results).frame.to_dict("records")
    return row, f"{summarise_studies(group_results)['transfer']} {summarise_task(group_results[0])}"


def test_winners_row_has_winner_lead_significance_and_time():
    entries = make_group_entries({"slow": [0.9, 0.8, 0.7]}, seconds=30) + make_group_entries(
        {"fast": [0.8, 0.78, 0.6]}, seconds=2, noise=0
    )
    row, text = render_overview(entries)
    assert list(row.values())[2:] == [
        "slow",
        "fast",
        "+10.0 points accuracy",
        "Yes, on all 3",
        "30 s against 2.0 s",
        "0 against 0",
    ]
    assert "significant on every graph" in text and "the rank test separates it from no other" in text


@pytest.mark.parametrize(
    "entries, expected_cell, expected_text",
    [
        (
            make_group_entries({"a": [0.81, 0.81], "b": [0.8, 0.8]}, noise=0.05),
            "No",
            "significant on no graph",
        ),
        (
            make_group_entries({"a": [0.9, 0.9, 0.5], "b": [0.8, 0.8, 0.8]}),
            "On 2 of 3; worse on 1",
            "runner-up is significantly better",
        ),
        (make_group_entries({"a": [0.9], "b": [0.8]}, split=0), "Yes*", "only the choice of seed"),
        (make_group_entries({"a": [0.9], "b": [0.8]}, noise=0), "No test: a constant gap", "No test applies"),
        ([make_entry("a", [0.9]), make_entry("b", [0.1])], "No test: one run", "No test applies"),
        (
            make_group_entries({"a": [0.9, 0.5], "b": [0.8, 0.5]}, noise=0),
            "No; 1 untested",
            "no graph that can be tested",
        ),
        ([make_entry("a", [0.9, 0.8])], "", "nothing to compare"),
    ],
)
def test_significance_is_claimed_only_if_a_test_finds_it(entries, expected_cell, expected_text):
    row, text = render_overview(entries)
    assert (row["Winner"], row["Significant?"]) == ("a", expected_cell) and expected_text in text
    assert ("significantly better on" in text) == expected_cell.startswith(("Yes", "On"))


def test_tied_mean_rank_names_both_methods():
    row, text = render_overview(make_group_entries({"a": [0.9, 0.5], "b": [0.8, 0.55]}))
    assert row["Winner"] == "a (level)" and "First by mean rank: a and b" in text


def test_first_rank_without_positive_lead_has_no_clear_winner():
    row, _ = render_overview(
        make_group_entries(
            {"a": [0.8, 0.8, 0.9], "b": [0.81, 0.81, 0.1], "c": [0.1, 0.1, 0.5], "d": [0.1, 0.1, 0.4]}
        )
    )
    assert row["Winner"] == "a (no clear winner)"


def test_studies_are_grouped_by_their_seeds():
    entries = [make_entry("a", [0.9] * 2), make_entry("a", [0.9] * 3, study="halfhop")]
    assert make_contents(entries).studies_by_seeds == {(0, 1): ["transfer"], (0, 1, 2): ["halfhop"]}


def test_smaller_cut_ranks_first_and_different_k_share_a_group():
    cuts = [
        make_entry(method, [cut * k] * 2, f"k={k} ratio", "ratio_cut", dataset="g", task="partition")
        for method, cut in (("large", 4), ("small", 1))
        for k in (2, 5)
    ]
    row, text = render_overview(cuts)
    assert (row["Task"], row["Winner"], row["Lead"]) == ("Partition, ratio", "small", "75.0% lower ratio cut")
    assert "of 2 methods on 2 graphs" in text


def test_runner_up_excludes_variants_and_sweep_points_are_unranked():
    means = {"net": [0.9], "untrained": [0.89], "ablated[without=x]": [0.93], "other": [0.7]}
    row, text = render_overview(make_group_entries(means), {"untrained": "net", "ablated": "net"})
    assert (row["Winner"], row["Runner-up"]) == ("net", "other")
    assert row["Lead"] == "+20.0 points accuracy; +1.0 points vs untrained"
    assert "variant untrained, which ranks second, it is 1.0 points higher" in text
    assert "ablated[without=x], selected on the test scores, leads net by 3.0 points" in text


def test_grid_without_parent_is_ranked():
    row, text = render_overview(make_group_entries({"mine[r=1]": [0.8], "mine[r=4]": [0.9], "other": [0.7]}))
    assert "biases its lead upwards" in text
    assert (row["Winner"], row["Runner-up"]) == ("mine[r=4]§", "other")


def test_protocols_are_ranked_separately_and_overview_excludes_sweeps():
    contents = make_contents(
        make_group_entries({"a": [0.9], "b": [0.8]})
        + make_group_entries({"a": [0.3], "b": [0.4]}, protocol="10-shot")
        + make_group_entries({"a[n=1]": [0.95], "a[n=2]": [0.99]}, protocol="depth")
    )
    assert [result.winner for result in contents.group_results] == ["a", "b", "a[n=2]"]
    assert [result.group.protocol for result in contents.overview_results] == ["full", "10-shot"]


def test_method_in_two_settings_has_two_labels():
    row, _ = render_overview(
        make_group_entries({"a": [0.8]}) + make_group_entries({"a": [0.9]}, setting="supervised")
    )
    assert (row["Winner"], row["Runner-up"]) == ("a (supervised)", "a (zero shot)")


def test_times_from_different_hardware_are_neither_pooled_nor_compared():
    entries = make_group_entries({"a": [0.9, 0.9, 0.9]}, seconds=1, hardware="gpu") + make_group_entries(
        {"b": [0.8, 0.8, 0.8]}, seconds=50
    )
    entries[0] = make_entry("a", [0.9] * 5, dataset="g0", seconds=9000)
    entries[1] = replace(entries[1], records=[replace(record, seconds=3) for record in entries[1].records])
    row, text = render_overview(entries)
    assert row["Time"] == "2.0 s against 50 s‡ (2 of 3 graphs)"
    assert "2.0 s on gpu; b takes 50 s on cpu (over the 2 graphs timed there)" in text


def test_missing_results_and_pretraining_graphs_are_reported():
    entries = make_group_entries({"a": [0.9] * 3}, seen_in_pretraining=True) + make_group_entries(
        {"b": [0.8] * 3, "c": [0.99, None, None]}
    )
    row, text = render_overview(entries)
    assert row["Task"].endswith("(incomplete)") and row["Winner"] == "a†"
    assert "a saw g0, g1 and g2 in pretraining" in text and "incomplete results: c." in text
    assert "With 2 results missing" in text


def test_metrics_with_another_reference_are_excluded_from_ranking():
    entries = make_group_entries({"a": [0.9], "b": [0.8]}, metric="nmi")
    entries += [
        make_entry(name, [value] * 2, metric="nmi/louvain", dataset="x")
        for name, value in (("a", 0.1), ("b", 1))
    ]
    row, text = render_overview(entries)
    assert row["Lead"] == "+10.0 points NMI" and "lack of that metric: x" in text
