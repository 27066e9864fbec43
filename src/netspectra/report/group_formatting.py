"""Text fragments about group results that the winners table and the summaries share."""

from collections.abc import Sequence

from netspectra.report.group_results import GroupResult

MIN_DISPLAYED_LEAD = 0.05
"""A smaller lead would round to 0.0."""


def format_winner(result: GroupResult) -> str:
    """Format the winner of `result` with its marks, and with `§` if it was selected on the test scores."""
    return result.format_label(result.winner) + "§" * result.is_selected_on_test_scores


def format_trial_counts(result: GroupResult) -> str:
    """Format the tuning trial counts of the winner and the runner-up, as ranges if they differ by dataset."""
    counts_per_method = (
        sorted({line.trials for line in result.get_lines(label)})
        for label in (result.winner, result.runner_up)
        if label
    )
    return " against ".join(
        f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0]) for counts in counts_per_method
    )


def format_lead_magnitude(result: GroupResult, lead: float) -> str:
    """Format the absolute value of `lead` in the unit of `result`, as in `1.5 points` or `1.5%`."""
    magnitude = "<0.1" if abs(lead) < MIN_DISPLAYED_LEAD else f"{abs(lead):.1f}"
    return magnitude + (" points" if result.is_lead_in_points else "%")


def describe_lead(result: GroupResult, lead: float) -> str:
    """Describe the winner's score relative to another, as in `1.5 points higher` or `the same`."""
    if lead == 0:
        return "the same"
    comparative = "higher" if (lead > 0) == result.is_lead_in_points else "lower"
    return f"{format_lead_magnitude(result, lead)} {comparative}"


def explain_untested_pairs(results: Sequence[GroupResult]) -> str:
    """State why paired comparisons of `results` have no p-value: a constant difference, or one run."""
    pairs = (pair for result in results for pair in result.compare_winner() if pair.outcome == "untested")
    return " or ".join(sorted({"a constant gap" if pair.winner.runs > 1 else "one run" for pair in pairs}))
