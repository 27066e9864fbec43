"""Verify a bundle: its checksums, its records against its predictions, and its tables against its records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from netspectra.bundles.archive import compare_checksums, extract_archive, list_files
from netspectra.bundles.comparison import compare_cells
from netspectra.bundles.index import CONFIG, INDEX, BundledRow, BundleIndex, load_index
from netspectra.bundles.rendering import TABLES, render_tables
from netspectra.bundles.rescoring import compare_records, correct_records, rescore_row
from netspectra.data.catalog import catalog
from netspectra.errors import UserError
from netspectra.report.formatting import format_count

NOT_RECOMPUTED = (
    "Not recomputed, only compared across files: seconds, cpu_seconds, peak_memory_mb, hardware, protocol, "
    "params, trials, ignores, ignored_attributes, seen_in_pretraining, caveat, why a row has no result, "
    "graph statistics, pretraining curves and figure data that is not a score."
)


@dataclass
class Verification:
    """The outcome of `verify_bundle`. It passed if there are no `differences`."""

    bundle_version: str
    differences: list[str] = field(default_factory=list)
    unchecked_rows: list[str] = field(default_factory=list)
    """The labels of finished rows whose predictions were withheld."""
    rescored_count: int = 0
    unfinished_count: int = 0
    table_file_count: int = 0

    def format_report(self) -> str:
        """Return the differences, the unchecked rows, the scope of the check and the verdict."""
        lines = [f"DIFFERS {difference}" for difference in self.differences]
        lines += [
            f"UNCHECKED {label}: its graph and predictions are withheld" for label in self.unchecked_rows
        ]
        lines.append(NOT_RECOMPUTED)
        if self.bundle_version != (installed := version("netspectra")):
            lines.append(
                f"netspectra {self.bundle_version} wrote this bundle, and {installed} checked it. "
                "Their scorers and tables may differ."
            )
        verdict = "Passed" if self.rescored_count else "No score was verified"
        if self.differences:
            verdict = f"Failed with {format_count(len(self.differences), 'difference')}"
        lines.append(
            f"{verdict}: {format_count(self.rescored_count, 'row')} rescored, {len(self.unchecked_rows)} "
            f"unchecked, {self.unfinished_count} without a result; "
            f"{format_count(self.table_file_count, 'file')} of tables compared."
        )
        # Labels come from the bundle, and must not write escape sequences to the terminal.
        return "\n".join(line if line.isprintable() else ascii(line) for line in lines)


def verify_bundle(path: Path) -> Verification:
    """Verify a bundle, offline and without importing or running anything from it.

    Parameters
    ----------
    path
        A zip file from `create_bundle`.

    Returns
    -------
    Verification
        What differs, and what could not be checked.

    Raises
    ------
    UserError
        If the file is not a well-formed bundle.
    """
    with TemporaryDirectory() as temporary_directory:
        extract_archive(path, directory := Path(temporary_directory))
        index, files = load_index(directory), list_files(directory)
        verification = Verification(index.version, list(compare_checksums(directory)))
        for row in index.rows:
            verification.differences += [
                f"{row.label}: {text}" for text in _check_row(row, files, verification)
            ]
        tables = _render_expected_tables(index, files[CONFIG])
        verification.differences += _compare_tables(tables, files)
        verification.table_file_count = len(tables)
    return verification


def _check_row(row: BundledRow, files: Mapping[str, Path], verification: Verification) -> Iterator[str]:
    """Yield the differences of `row`, count it in `verification`, and correct its records' values."""
    entry = row.entry
    if (entry.status == "ok") != bool(entry.records):
        yield f"has status={entry.status!r} and {format_count(len(entry.records), 'record')}"
    if not entry.records and not row.inputs:
        verification.unfinished_count += 1
    elif not row.inputs and entry.row.dataset in catalog():
        yield "has no predictions, although its graph is in the catalog"
    elif not row.inputs:
        verification.unchecked_rows.append(row.label)
    else:
        try:
            recomputed = rescore_row(row, files)
        except Exception as error:  # malformed arrays can raise any error in a scorer
            yield f"cannot be rescored ({type(error).__name__}: {error})"
            return
        verification.rescored_count += 1
        yield from compare_records(entry.records, recomputed)
        row.entry = replace(entry, records=correct_records(entry.records, recomputed))


def _render_expected_tables(index: BundleIndex, config_path: Path) -> dict[str, str]:
    try:
        return render_tables(index, yaml.safe_load(config_path.read_bytes()))
    except OSError:
        raise
    except Exception as error:  # the report's code assumes a valid config and consistent rows
        raise UserError(
            f"{INDEX} or {CONFIG} is malformed: no tables can be built ({type(error).__name__}: {error})."
        ) from error


def _compare_tables(tables: Mapping[str, str], files: Mapping[str, Path]) -> Iterator[str]:
    for name, expected_text in tables.items():
        if name in files:
            stored_text = files[name].read_text(encoding="utf-8", errors="replace")
            yield from compare_cells(name, stored_text, expected_text)
        else:
            yield f"{name}: the table is missing"
    for name in files:
        if name.startswith((f"{TABLES}/", "leaderboard.")) and name not in tables:
            yield f"{name}: does not follow from the records"
