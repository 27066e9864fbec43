"""The overview table, with one row per comparison group. The page reuses its cell formatters."""

from collections.abc import Sequence

import pandas as pd

from netspectra.report.findings import Table
from netspectra.report.formatting import MINUS, format_duration, format_metric_name, join_names
from netspectra.report.group_formatting import (
    MIN_DISPLAYED_LEAD,
    describe_lead,
    explain_untested_pairs,
    format_lead_magnitude,
    format_trial_counts,
    format_winner,
)
from netspectra.report.group_results import GroupResult
from netspectra.report.leaderboard import explain_marks
from netspectra.report.tables import TEST_DESCRIPTION

COLUMNS = ["Study", "Task", "Winner", "Runner-up", "Lead", "Significant?", "Time", "Trials"]


def build_winners_table(results: Sequence[GroupResult]) -> Table:
    """Tabulate the winner of each comparison group.

    Parameters
    ----------
    results
        One result per table row.

    Returns
    -------
    Table
        The table `winners`, with `COLUMNS`.
    """
    frame = pd.DataFrame(list(map(_format_row, results)), columns=COLUMNS)
    return Table("winners", "The winner of each task", _build_caption(results), frame)


def find_winner_qualifier(result: GroupResult) -> tuple[str, str] | None:
    """Return a tag and its description if the winner is tied or has no positive lead, otherwise None."""
    if tied := result.tied_with_winner:
        return "level", f"The same mean rank as {join_names(map(result.format_label, tied))}"
    if result.runner_up and result.compute_lead() <= 0:
        return "no clear winner", f"First by mean rank, but not ahead of {result.runner_up} by the median"
    return None


def format_lead(result: GroupResult, other_label: str | None = None) -> str:
    """Format the winner's median lead.

    Parameters
    ----------
    result
        The group result.
    other_label
        The method to compare with. Defaults to the runner-up.

    Returns
    -------
    str
        One lead per primary metric. The metric names are included only if there are several.
    """
    if len(result.metrics) == 1:
        return _format_signed_lead(result, result.compute_lead(other_label))
    leads = {metric: result.compute_lead(other_label, metric) for metric in result.metrics}
    return ", ".join(
        f"{_format_signed_lead(result, lead)} {format_metric_name(metric)}" for metric, lead in leads.items()
    )


def format_lead_metric(result: GroupResult) -> str:
    """Return the name of the primary metric, or an empty string if `format_lead` includes the names."""
    return format_metric_name(result.metrics[0]) if len(result.metrics) == 1 else ""


def format_variant_lead(result: GroupResult) -> str:
    """Format the winner's lead over its own variant, such as an ablation, if that variant ranks second."""
    variant = result.second_ranked_variant
    return f"{format_lead(result, variant)} vs {result.format_label(variant)}" if variant else ""


def format_significance(result: GroupResult) -> str:
    """Format the numbers of datasets on which the winner is significantly better, worse or untested."""
    counts, dataset_count = result.outcome_counts, len(result.ranking.datasets)
    if counts["untested"] == dataset_count:
        return f"No test: {explain_untested_pairs([result])}"
    if counts["better"] == dataset_count:
        text = "Yes" + f", on all {dataset_count}" * (dataset_count > 1)
    else:
        text = f"On {counts['better']} of {dataset_count}" if counts["better"] else "No"
    text += f"; worse on {counts['worse']}" * bool(counts["worse"])
    text += f"; {counts['untested']} untested" * bool(counts["untested"])
    return text + "*" * result.is_significant_over_seeds_only


def format_timing_note(result: GroupResult) -> str:
    """Format the runner-up's run time, and the number of timed datasets if it is not all of them."""
    timing, dataset_count = result.timing, len(result.ranking.datasets)
    text = ""
    if result.runner_up:
        text = f"against {format_duration(timing.seconds[1])}" + "‡" * (not timing.is_same_hardware)
    if timing.dataset_count < dataset_count:
        text += f" ({timing.dataset_count} of {dataset_count} graphs)"
    return text.strip()


def _format_row(result: GroupResult) -> list[str]:
    qualifier, comparison_cells = find_winner_qualifier(result), ["", "", ""]
    if result.runner_up:
        leads = [f"{format_lead(result)} {format_lead_metric(result)}".strip(), format_variant_lead(result)]
        comparison_cells = [
            result.format_label(result.runner_up),
            "; ".join(filter(None, leads)),
            format_significance(result),
        ]
    return [
        result.group.study,
        result.group.title + " (incomplete)" * bool(result.group.missing_count),
        format_winner(result) + (f" ({qualifier[0]})" if qualifier else ""),
        *comparison_cells,
        f"{format_duration(result.timing.seconds[0])} {format_timing_note(result)}".strip(),
        format_trial_counts(result),
    ]


def _format_signed_lead(result: GroupResult, lead: float) -> str:
    if abs(lead) < MIN_DISPLAYED_LEAD or not result.is_lead_in_points:
        return describe_lead(result, lead)
    return ("+" if lead > 0 else MINUS) + format_lead_magnitude(result, lead)


def _build_caption(results: Sequence[GroupResult]) -> str:
    sentences = ["The winner has the best mean rank; the runner-up is the next that is not a variant of it."]
    if any(result.second_ranked_variant for result in results):
        sentences.append("Its lead over a variant that ranks second is given too.")
    sentences += [
        "Lead and time are medians over graphs, the lead separately for each metric.",
        "Time excludes pretraining and tuning. Trials are hyperparameter search trials.",
        f"Each graph has its own {TEST_DESCRIPTION}.",
    ]
    if any(result.is_significant_over_seeds_only for result in results):
        sentences.append("* Over seeds, on fixed test data.")
    if any(result.is_selected_on_test_scores for result in results):
        sentences.append("§ The best of a grid by the test scores.")
    if not all(result.timing.is_same_hardware for result in results):
        sentences.append("‡ On other hardware.")
    return " ".join(sentences) + explain_marks([line for result in results for line in result.reported_lines])
