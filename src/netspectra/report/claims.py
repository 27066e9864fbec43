"""The schema of configs/published/<study>.yaml, and the comparison of its values and claims with a run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isnan
from statistics import fmean
from typing import Any, NamedTuple

import pandas as pd
from pydantic import BaseModel, ConfigDict

from netspectra.report.directions import get_direction
from netspectra.report.findings import Table
from netspectra.report.formatting import MINUS, format_metric_name, format_p_value
from netspectra.report.leaderboard import LeaderboardLine, explain_marks, format_marks, format_trials
from netspectra.report.results import StudyResults, adjust_p_values, compute_gain
from netspectra.report.statistics import SIGNIFICANCE_LEVEL

HOLDS, FAILS, UNTESTED = "holds", "does not hold", "not tested"


class _StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ResultSelector(_StrictModel):
    """Filters that select one of a method's lines on a dataset. `metric` defaults to the primary metric."""

    protocol: str | None = None
    task: str | None = None
    setting: str | None = None
    metric: str | None = None

    def get_filters(self) -> dict[str, Any]:
        """Return the filters that are set, as keyword arguments of `StudyResults.find_line`."""
        return self.model_dump(include=set(ResultSelector.model_fields), exclude_none=True)


class PublishedTable(ResultSelector):
    """A table of published scores, with the tolerance within which a measured score reproduces one."""

    title: str
    difference: str
    """How this project's protocol differs from the published one."""
    percent: bool = True
    """Whether `figures` and an absolute `tolerance` are in percent."""
    tolerance: float
    """The maximum absolute difference. A larger published standard deviation replaces it."""
    relative: bool = False
    """Whether `tolerance` is a fraction of the published value."""
    or_better: bool = False
    """Whether a measured score that is better by more than the tolerance also holds."""
    protocols: dict[str, str] = {}
    """The protocol of each dataset, if they differ."""
    figures: dict[str, dict[str, float | tuple[float, float]]]
    """By dataset, then by method: the value, or the value and its standard deviation."""


class MethodSelector(ResultSelector):
    """A method of a claim. Its filters override those of the claim."""

    method: str


class Claim(ResultSelector):
    """A statement about `subject` relative to `rivals`. It holds if every check that it sets passes."""

    says: str
    """The statement, for display."""
    difference: str = ""
    """How this project's protocol differs from the published one."""
    datasets: list[str]
    subject: MethodSelector
    rivals: list[MethodSelector] = []
    at_least: float | None = None
    """The subject's minimum score on each dataset."""
    gains: float | None = None
    """The exclusive minimum gain over each rival on each dataset, as a score: -0.02 is "within 2 points"."""
    significantly: bool = False
    """Whether each gain must be positive in a paired test at 5%, with Holm's correction within the claim."""
    score_share: float | None = None
    """The minimum ratio of the subject's mean score over the datasets to that of the best rival."""
    time_share: float | None = None
    """The maximum ratio of CPU seconds to each rival's, with preprocessing, summed over the datasets."""


class PublishedResults(_StrictModel):
    """The contents of one file in configs/published/."""

    source: str
    runs: int = 1
    """The minimum number of splits or seeds. Lines with fewer are ignored."""
    tables: list[PublishedTable] = []
    claims: list[Claim] = []


class ClaimEvaluation(NamedTuple):
    """The verdict on a claim, with the measurements that it is based on."""

    verdict: str
    """`HOLDS`, `FAILS` or `UNTESTED`."""
    evidence: str
    lines: Sequence[Sequence[LeaderboardLine]] = ()
    """One line per dataset for the subject, then for each rival."""


class _CheckResult(NamedTuple):
    passed: bool | None
    """None if the results cannot decide the check."""
    evidence: str


def build_published_tables(published: PublishedResults, results: StudyResults) -> Iterator[Table]:
    """Compare published claims and scores with those of a run.

    Parameters
    ----------
    published
        The published results of a study.
    results
        The measured results of the same study.

    Returns
    -------
    Iterator
        The claims table and one table per published table, except those in which nothing was tested.
    """
    results = replace(results, lines=[line for line in results.lines if line.runs >= published.runs])
    run_note = f" A verdict needs {published.runs} runs." * (published.runs > 1)
    tables = [_build_claims_table(published, results, run_note)] if published.claims else []
    tables += [
        _build_scores_table(f"published-{number}", table, results, run_note)
        for number, table in enumerate(published.tables, 1)
    ]
    return (table for table in tables if (table.frame.verdict != UNTESTED).any())


def evaluate_claim(claim: Claim, results: StudyResults) -> ClaimEvaluation:
    """Run every check of a claim.

    Parameters
    ----------
    claim
        The claim.
    results
        The measured results of its study.

    Returns
    -------
    ClaimEvaluation
        `UNTESTED` if a result is missing. Otherwise `FAILS` if any check fails, `HOLDS` if there are checks
        and all pass, and `UNTESTED` in the remaining cases.
    """

    def find_lines(selector: MethodSelector) -> list[LeaderboardLine]:
        filters = {"protocol": None} | claim.get_filters() | selector.get_filters()
        matches = (results.find_line(dataset, selector.method, **filters) for dataset in claim.datasets)
        return list(filter(None, matches))

    subject, *rivals = lines_per_method = list(map(find_lines, (claim.subject, *claim.rivals)))
    if any(len(lines) < len(claim.datasets) for lines in lines_per_method):
        return ClaimEvaluation(UNTESTED, "this run lacks some of its results, or has too few runs")
    checks = [
        *_check_minimum_score(claim, subject),
        *_check_gains(claim, subject, rivals),
        *_check_score_ratio(claim, subject, rivals),
        *_check_time_ratios(claim, subject, rivals),
    ]
    outcomes = [check.passed for check in checks]
    verdict = FAILS if False in outcomes else UNTESTED if None in outcomes or not outcomes else HOLDS
    return ClaimEvaluation(verdict, "; ".join(check.evidence for check in checks), lines_per_method)


def _check_minimum_score(claim: Claim, subject: list[LeaderboardLine]) -> Iterator[_CheckResult]:
    if claim.at_least is not None:
        for line in subject:
            yield _CheckResult(line.mean >= claim.at_least, f"{line.dataset} {line.mean:.3f}")


def _check_gains(
    claim: Claim, subject: list[LeaderboardLine], rivals: list[list[LeaderboardLine]]
) -> Iterator[_CheckResult]:
    if claim.gains is None and not claim.significantly:
        return
    pairs = [pair for rival in rivals for pair in zip(subject, rival, strict=True)]
    gains = list(filter(None, (compute_gain(*pair) for pair in pairs)))
    if len(gains) < len(pairs):
        yield _CheckResult(None, "the methods did not finish the same runs")
        return
    for (line, rival_line), gain in zip(pairs, adjust_p_values(gains), strict=True):
        passed: bool | None = claim.gains is None or gain.mean > claim.gains + 1e-12
        evidence = f"{line.dataset} {gain}" + f" over {rival_line.method}" * (len(rivals) > 1)
        if claim.significantly:
            is_significant = None if isnan(gain.p_value) else gain.p_value < SIGNIFICANCE_LEVEL
            passed = passed and gain.mean > 0 and is_significant
            evidence += f" (p {format_p_value(gain.p_value) or 'unknown'})"
        yield _CheckResult(passed, evidence)


def _check_score_ratio(
    claim: Claim, subject: list[LeaderboardLine], rivals: list[list[LeaderboardLine]]
) -> Iterator[_CheckResult]:
    if claim.score_share is None or not rivals:
        return
    if len({line.metric for lines in (subject, *rivals) for line in lines}) > 1:
        yield _CheckResult(None, "the scores are of different metrics, which have no common mean")
        return
    best = max(rivals, key=lambda lines: fmean(line.signed_mean for line in lines))
    ratio = fmean(line.mean for line in subject) / fmean(line.mean for line in best)
    protocol = f" ({best[0].protocol})" * (len(rivals) > 1)
    yield _CheckResult(ratio >= claim.score_share, f"{ratio:.1%} of {best[0].method}'s mean score{protocol}")


def _check_time_ratios(
    claim: Claim, subject: list[LeaderboardLine], rivals: list[list[LeaderboardLine]]
) -> Iterator[_CheckResult]:
    if claim.time_share is None:
        return
    for rival in rivals:
        if len({line.hardware for line in (*subject, *rival)}) > 1:
            yield _CheckResult(None, "the times are from different hardware")
        else:
            ratio = sum(line.cpu_seconds for line in subject) / sum(line.cpu_seconds for line in rival)
            yield _CheckResult(ratio <= claim.time_share, f"{ratio:.2f} times {rival[0].method}'s time")


def _build_claims_table(published: PublishedResults, results: StudyResults, run_note: str) -> Table:
    rows, evaluated_lines = [], list[LeaderboardLine]()
    for claim in published.claims:
        verdict, evidence, lines_per_method = evaluate_claim(claim, results)
        claim_lines = [line for lines in lines_per_method for line in lines]
        evaluated_lines += claim_lines
        trials = " against ".join(map(format_trials, lines_per_method))
        rows.append((claim.says, verdict, evidence + format_marks(claim_lines), claim.difference, trials))
    frame = pd.DataFrame(rows, columns=["claim", "verdict", "measured", "protocol", "trials"])
    caption = f"Source: {published.source}.{run_note} {_format_verdict_counts(frame)}"
    return Table("published-claims", "Claims", caption + explain_marks(evaluated_lines), frame)


def _build_scores_table(name: str, table: PublishedTable, results: StudyResults, run_note: str) -> Table:
    rows, measured_lines = [], []
    for dataset, by_method in table.figures.items():
        filters = {"protocol": table.protocols.get(dataset)} | table.get_filters()
        for method, published_score in by_method.items():
            if line := results.find_line(dataset, method, **filters):
                measured_lines.append(line)
            rows.append([dataset, method, *_compare_score(table, published_score, line)])
    columns = ["dataset", "method", "metric", "published", "measured", "difference", "verdict", "trials"]
    frame = pd.DataFrame(rows, columns=columns)
    margin = f"{100 * table.tolerance:g}%" if table.relative else f"{table.tolerance:g}"
    caption = (
        f"{table.difference} A published value holds if the measured one is within "
        f"{margin}{' points' * table.percent} of it (or its deviation){', or better' * table.or_better}."
        f"{run_note} {_format_verdict_counts(frame)}{explain_marks(measured_lines)}"
    )
    return Table(name, table.title, caption, frame)


def _compare_score(
    table: PublishedTable, published_score: float | tuple[float, float], line: LeaderboardLine | None
) -> list[str]:
    """Return the cells from `metric` to `trials` of one row of a scores table."""
    value, deviation = published_score if isinstance(published_score, tuple) else (published_score, 0)
    published_text = f"{value:g}" + f" ± {deviation:g}" * bool(deviation)
    if line is None:
        return [format_metric_name(table.metric or ""), published_text, "", "", UNTESTED, ""]
    scale, digits = (100, 2) if table.percent else (1, 4)
    difference = scale * line.mean - value
    tolerance = max(table.tolerance * (value if table.relative else 1), deviation)
    holds = abs(difference) <= tolerance or (table.or_better and difference * get_direction(line.metric) > 0)
    measured_text = f"{scale * line.mean:.{digits}f}" + f" ± {scale * line.std:.{digits}f}" * (line.runs > 1)
    return [
        format_metric_name(line.metric),
        published_text,
        measured_text + line.marks,
        f"{difference:+.{digits}f}".replace("-", MINUS),
        HOLDS if holds else FAILS,
        str(line.trials),
    ]


def _format_verdict_counts(frame: pd.DataFrame) -> str:
    counts = frame.verdict.value_counts()
    return " ".join(
        f"{verdict.capitalize()}: {counts.get(verdict, 0)}." for verdict in (HOLDS, FAILS, UNTESTED)
    )
