"""Recompute a bundled row's records with this installation's scorers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from netspectra.bundles.comparison import are_close
from netspectra.bundles.index import BundledRow
from netspectra.errors import UserError, make_unknown_name_error
from netspectra.jobs.scoring import score_predictions
from netspectra.report.record import Record
from netspectra.tasks.table import TASKS
from netspectra.workflow.rows import OGB_SCORES
from netspectra.workflow.stage import Stage

RECOMPUTED_FIELDS = "value", "split", "overlap"


def rescore_row(row: BundledRow, files: Mapping[str, Path]) -> list[Record]:
    """Return the records that the predictions of `row` give. `files` are the bundle's, by member name."""
    if (task := row.entry.row.task) not in TASKS:
        raise make_unknown_name_error("task", task, TASKS)
    for name in (name for names in row.inputs.values() for name in names if name not in files):
        raise UserError(f"{name} is missing")
    inputs: dict[str, list[Path]] = {role: [files[name] for name in row.inputs[role]] for role in row.inputs}
    # The bundle only selects a key of TASKS. It names no function.
    functions = {"score": TASKS[task].score, "official": OGB_SCORES}
    options = {"row": vars(row.entry.row), "evaluator": row.evaluator}
    records = []
    for seed in row.seeds:
        stage = Stage(inputs, {}, options, functions, seed)
        if "visible" in inputs:  # compiled code does not check its indices
            stage.load_graph("visible").adjacency.check_format(full_check=True)
        records += score_predictions(stage)
    return records


def compare_records(stored: Sequence[Record], recomputed: Sequence[Record]) -> Iterator[str]:
    """Yield a message for each record of one row that is repeated, missing, unexpected or different."""
    stored_by_key, recomputed_by_key = _index_records(stored), _index_records(recomputed)
    if len(stored_by_key) < len(stored):
        yield "has several records for one seed and metric"
    for key in stored_by_key | recomputed_by_key:
        location = f"{key[1]} at seed {key[0]}"
        if key not in stored_by_key:
            yield f"{location} has no record"
        elif key not in recomputed_by_key:
            yield f"{location} does not follow from any predictions"
        else:
            for field in RECOMPUTED_FIELDS:
                actual, expected = getattr(stored_by_key[key], field), getattr(recomputed_by_key[key], field)
                if not are_close(actual, expected):
                    yield f"{location} has {field}={actual!r}; rescoring gives {expected!r}"


def correct_records(stored: Sequence[Record], recomputed: Sequence[Record]) -> list[Record]:
    """Return `stored` with the recomputed value wherever it differs by more than the tolerance.

    The other values stay as they are, so that a last digit cannot change a tie or a rounded figure.
    """
    values = {key: record.value for key, record in _index_records(recomputed).items()}
    pairs = ((record, values.get((record.seed, record.metric), record.value)) for record in stored)
    return [each if are_close(each.value, value) else replace(each, value=value) for each, value in pairs]


def _index_records(records: Sequence[Record]) -> dict[tuple[int, str], Record]:
    return {(record.seed, record.metric): record for record in records}
