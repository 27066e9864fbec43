"""Prose summaries of a run, a study and a task. A sentence claims significance only if a test found it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from netspectra.report.formatting import (
    capitalise_first,
    format_count,
    format_duration,
    format_metric_name,
    join_names,
    replace_underscores,
)
from netspectra.report.group_formatting import (
    describe_lead,
    explain_untested_pairs,
    format_lead_magnitude,
    format_trial_counts,
    format_winner,
)
from netspectra.report.group_results import GroupResult
from netspectra.report.leaderboard import LeaderboardEntry, LeaderboardLine, explain_marks, group_by
from netspectra.report.tables import describe_exclusions


def summarise_progress(entries: Sequence[LeaderboardEntry]) -> str:
    """Count the rows of each status.

    Parameters
    ----------
    entries
        The rows of a run or a study.

    Returns
    -------
    str
        For example `6 results of 2 methods on 3 graphs; 1 pending`.
    """
    text = "No results yet"
    if finished := [entry.row for entry in entries if entry.status == "ok"]:
        methods = format_count(len({row.method for row in finished}), "method")
        graphs = format_count(len({row.dataset for row in finished}), "graph")
        text = f"{format_count(len(finished), 'result')} of {methods} on {graphs}"
    if status_counts := Counter(entry.status for entry in entries if entry.status != "ok"):
        text += "; " + ", ".join(f"{count:,} {status}" for status, count in status_counts.items())
    return text


def summarise_studies(results: Sequence[GroupResult]) -> dict[str, str]:
    """Summarise the winners of each study and the significance of their leads.

    Parameters
    ----------
    results
        The group results of one or more studies.

    Returns
    -------
    dict
        One paragraph per study name.
    """
    return {
        study: " ".join(_describe_study(members)) + explain_marks(_list_first_ranked_lines(members))
        for study, members in group_by(results, lambda result: result.group.study).items()
    }


def summarise_task(result: GroupResult) -> str:
    """Summarise one comparison group.

    Parameters
    ----------
    result
        The group result.

    Returns
    -------
    str
        One paragraph with the winner, its lead, the test outcomes, the run times and the caveats.
    """
    sentences = [*_describe_winner(result), *_describe_caveats(result)]
    return " ".join(sentences) + explain_marks(result.reported_lines)


def _list_first_ranked_lines(results: Sequence[GroupResult]) -> list[LeaderboardLine]:
    return [
        line
        for result in results
        if result.runner_up
        for label in (result.winner, *result.tied_with_winner)
        for line in result.get_lines(label)
    ]


def _describe_study(results: list[GroupResult]) -> Iterator[str]:
    if not (compared := [result for result in results if result.runner_up]):
        yield "No task has results of two methods, so there is nothing to compare."
        return

    def format_scope(subset: list[GroupResult]) -> str:
        return "" if len(subset) == len(compared) else f" in {_format_tasks(subset)}"

    by_winner = group_by(compared, _format_first_ranked)
    if len(by_winner) == 1 and len(compared) > 2:
        yield f"First by mean rank in all {len(compared)} tasks: {join_names(by_winner)}."
    else:
        clauses = [f"{winner} in {_format_tasks(subset)}" for winner, subset in by_winner.items()]
        yield f"First by mean rank: {'; '.join(clauses)}."
    untested = [result for result in compared if set(result.outcome_counts) == {"untested"}]
    tested = [result for result in compared if result not in untested]
    tested.sort(key=_compute_significant_fraction, reverse=True)
    by_extent = group_by(tested, _describe_significant_fraction)
    if clauses := [f"on {extent}{format_scope(subset)}" for extent, subset in by_extent.items()]:
        yield f"The lead over the runner-up is significant {'; '.join(clauses)}."
    if partly_worse := [result for result in compared if result.outcome_counts["worse"]]:
        yield f"On at least one graph the runner-up is significantly better{format_scope(partly_worse)}."
    if untested:
        yield f"No test applies{format_scope(untested)}, given {explain_untested_pairs(untested)}."
    if seeds_only := [result for result in compared if result.is_significant_over_seeds_only]:
        yield f"The tests cover only the choice of seed{format_scope(seeds_only)}."
    if missing_count := sum(result.group.missing_count for result in results):
        yield f"With {format_count(missing_count, 'result')} missing, this may change."


def _format_first_ranked(result: GroupResult) -> str:
    return join_names([format_winner(result), *map(result.format_label, result.tied_with_winner)])


def _format_tasks(results: list[GroupResult]) -> str:
    by_task = group_by(results, lambda result: replace_underscores(result.group.task))
    return join_names(
        f"{task} ({', '.join(result.group.protocol for result in subset)})"
        for task, subset in by_task.items()
    )


def _compute_significant_fraction(result: GroupResult) -> float:
    """Return the fraction of ranked datasets on which the winner is significantly better."""
    return result.outcome_counts["better"] / len(result.ranking.datasets)


def _describe_significant_fraction(result: GroupResult) -> str:
    fraction = _compute_significant_fraction(result)
    if fraction == 1:
        return "every graph" if len(result.ranking.datasets) > 1 else "the one graph"
    if fraction:
        return "most graphs" if fraction > 0.5 else "some graphs"
    return "no graph" + " that can be tested" * ("untested" in result.outcome_counts)


def _describe_winner(result: GroupResult) -> Iterator[str]:
    ranking, winner = result.ranking, result.format_label(result.winner)
    graphs = format_count(len(ranking.datasets), "graph")
    if not result.runner_up:
        yield f"Only {winner} has results on {graphs}, so there is nothing to compare."
        return
    runner_up, tied = result.format_label(result.runner_up), result.tied_with_winner
    tie_clause = f", tied with {join_names(map(result.format_label, tied))}" if tied else ""
    yield f"{winner} ranks first of {len(ranking.labels)} methods on {graphs}{tie_clause}."
    leads = (
        f"its {format_metric_name(metric)} is {describe_lead(result, result.compute_lead(metric=metric))}"
        for metric in result.metrics
    )
    yield f"Against {runner_up}, {join_names(leads)} by the median."
    if any(pair.winner.trials != pair.other.trials for pair in result.compare_winner()):
        yield f"Their tuning trials differ: {format_trial_counts(result)}."
    yield from _describe_paired_tests(result)
    if variant := result.second_ranked_variant:
        lead = describe_lead(result, result.compute_lead(variant)) + _format_metric_suffix(result)
        yield f"Against its own variant {result.format_label(variant)}, which ranks second, it is {lead}."
    if ranking.is_testable:
        count = sum(ranking.differ_significantly(result.winner, label) for label in ranking.labels)
        others = f"{count} of the {len(ranking.labels) - 1} others" if count else "no other"
        yield f"Across graphs, the rank test separates it from {others}."
    yield _describe_timing(result, runner_up)


def _describe_paired_tests(result: GroupResult) -> Iterator[str]:
    counts = result.outcome_counts
    descriptions = {
        "better": "it is significantly better",
        "worse": "it is significantly worse",
        "inconclusive": "the difference is not significant",
        "untested": f"no test applies ({explain_untested_pairs([result])})",
    }
    clauses = [
        f"{description} on {format_count(counts[outcome], 'graph')}"
        for outcome, description in descriptions.items()
        if counts[outcome]
    ]
    yield capitalise_first("; ".join(clauses)) + "."
    if len(result.non_variants) > 1 and counts["better"]:
        pairs_per_dataset = zip(*map(result.compare_winner, result.non_variants), strict=True)
        dataset_count = sum(all(pair.outcome == "better" for pair in pairs) for pairs in pairs_per_dataset)
        graphs = format_count(dataset_count, "graph") if dataset_count else "no graph"
        yield f"On {graphs} it is significantly better than every method that is not its variant."


def _describe_timing(result: GroupResult, runner_up: str) -> str:
    timing, scope = result.timing, ""
    winner_time, other_time = map(format_duration, timing.seconds)
    hardware, other_hardware = timing.hardware
    if timing.dataset_count < len(result.ranking.datasets):
        scope = f" (over the {format_count(timing.dataset_count, 'graph')} timed there)"
    if timing.is_same_hardware:
        return f"A run takes {winner_time} against {other_time}, on {hardware}{scope}."
    return (
        f"A run takes {winner_time} on {hardware}; {runner_up} takes {other_time} on {other_hardware}{scope}."
    )


def _describe_caveats(result: GroupResult) -> Iterator[str]:
    group, ranking = result.group, result.ranking
    if result.is_significant_over_seeds_only:
        yield "Its runs share their test data, so the tests cover only the choice of seed."
    if seen_datasets := result.datasets_seen_in_pretraining:
        yield f"{result.winner} saw {join_names(seen_datasets)} in pretraining."
    if result.is_selected_on_test_scores:
        yield "It is the best point of its grid by the test scores, which biases its lead upwards."
    if sweep_points := result.find_better_sweep_points():
        lead = format_lead_magnitude(result, result.compute_lead(sweep_points[0])) + _format_metric_suffix(
            result
        )
        point, winner = map(result.format_label, (sweep_points[0], result.winner))
        yield f"The grid point {point}, selected on the test scores, leads {winner} by {lead}."
    if ranking.excluded:
        yield describe_exclusions(ranking)
    if unranked := [name for name in group.comparisons if name not in (*ranking.datasets, *ranking.excluded)]:
        yield f"Excluded for lack of that metric: {join_names(unranked)}."
    if group.missing_count:
        yield f"With {format_count(group.missing_count, 'result')} missing, this may change."


def _format_metric_suffix(result: GroupResult) -> str:
    """Name the metric of a default `compute_lead`, if the group has several primary metrics."""
    return f" in {format_metric_name(result.metrics[0])}" * (len(result.metrics) > 1)
