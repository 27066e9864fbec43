"""How far a plan has got: each row's records, or why it has none."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from netspectra.errors import UserError
from netspectra.failures import read_failure
from netspectra.report.leaderboard import LeaderboardEntry
from netspectra.report.record import Record, Row
from netspectra.store import load_json
from netspectra.workflow.manifest import verify_file
from netspectra.workflow.plan import MANIFEST, Job, Plan, PlannedRow

METHOD_STAGES = ("tune", "embed", "predict", "score")
"""A row has failed if one of these did. After an earlier failure, it is skipped."""
OGB_CAVEAT = (
    "Scores on {dataset} come from OGB's evaluator, but are not comparable with its leaderboard, whose "
    "inputs differ: ours are an undirected graph of one node type, without edge attributes and {attributes} "
    "node attributes."
)


def load_entry(plan: Plan, planned: PlannedRow, has_attributes: bool, is_running: bool) -> LeaderboardEntry:
    """Return the leaderboard entry of a row.

    Parameters
    ----------
    plan, planned
        The plan, and one of its rows.
    has_attributes
        Whether the row's dataset has node attributes.
    is_running
        Whether the run is alive, so that a job which has started and not ended is pending.
    """
    row, given = Row(**planned.row), planned.attributes and has_attributes
    if planned.result is None:
        return LeaderboardEntry(row, "skipped", reason=planned.skip_reason)
    caveat = OGB_CAVEAT.format(dataset=row.dataset, attributes="with" if given else "without")
    entry = _load_status(plan, row, planned.result, is_running)
    return replace(entry, attributes_given=given, caveat=caveat if planned.evaluator else "")


def describe_failure(plan: Plan, job: Job) -> str:
    """Return the name of a failed `job`, and its error message."""
    return f"{_format_job_name(plan, job)} failed: {_read_error(job)}"


def _load_status(plan: Plan, row: Row, result: str, is_running: bool) -> LeaderboardEntry:
    directory, source = plan.published[result]
    if (score := plan.jobs[directory]).is_finished():
        try:
            if score.outputs[-1].endswith(MANIFEST):  # a plan of format 1 has none
                verify_file(Path(source))
        except UserError as error:
            return LeaderboardEntry(row, "failed", reason=str(error))
        return _load_records(row, Path(source))
    if (job := next(filter(Job.has_failed, _walk_unfinished(plan, score)), None)) is None:
        if Path(result).exists():  # the published copy outlives the cache
            return _load_records(row, Path(result))
        return LeaderboardEntry(row, "pending", reason="it has not run yet")
    if is_running and not job.error_file.exists():
        return LeaderboardEntry(
            row, "pending", reason=f"{_format_job_name(plan, job)} has started", log=str(job.log)
        )
    if plan.artifacts[job.artifact].stage in METHOD_STAGES:
        return LeaderboardEntry(row, "failed", reason=_read_error(job), log=str(job.log))
    return LeaderboardEntry(row, "skipped", reason=describe_failure(plan, job), log=str(job.log))


def _load_records(row: Row, path: Path) -> LeaderboardEntry:
    # A tuple, which redaction skips: a report takes no text from records but the metric and the hardware.
    return LeaderboardEntry(row, "ok", tuple(Record(**record) for record in load_json(path)["records"]))


def _walk_unfinished(plan: Plan, job: Job) -> Iterator[Job]:
    """Yield the unfinished jobs that `job` waits for, earliest first, and then `job`."""
    if not job.is_finished():
        for directory in dict.fromkeys(
            path.rpartition("/")[0] for paths in job.inputs.values() for path in paths
        ):
            yield from _walk_unfinished(plan, plan.jobs[directory])
        yield job


def _format_job_name(plan: Plan, job: Job) -> str:
    return f"{plan.artifacts[job.artifact].stage} {plan.artifacts[job.artifact].name}"


def _read_error(job: Job) -> str:
    return read_failure(job.log) or "it stopped without a recorded cause, as when Snakemake is killed"
