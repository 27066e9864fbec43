"""Render a bundle's tables from its index. `bundle` stores the result, and `verify` compares against it."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from netspectra.bundles.index import BundleIndex
from netspectra.report.contents import ReportContents
from netspectra.report.export import OVERVIEW, build_export_items
from netspectra.report.findings import Table
from netspectra.report.markup import render_latex
from netspectra.report.page import write_page
from netspectra.report.run_metadata import CheckpointInfo, DatasetInfo
from netspectra.report.writers import write_tables
from netspectra.runs.reporting import build_findings

TABLES = "tables"


def render_tables(index: BundleIndex, config: Mapping[str, Any]) -> dict[str, str]:
    """Return the leaderboard's three files and each table as LaTeX, by member name."""
    entries, studies = [row.entry for row in index.rows], list(dict.fromkeys(config["studies"]))
    contents = ReportContents(
        config,
        entries,
        [build_findings(study, entries, index.figure_data[study]) for study in studies],
        [DatasetInfo(**fields) for fields in index.datasets],
        [CheckpointInfo(**fields) for fields in index.checkpoints],
        index.provenance,
        index.logs,
    )
    with TemporaryDirectory() as directory:
        write_tables(contents, Path(directory))
        write_page(contents, Path(directory, "leaderboard.html"))
        texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(directory).iterdir())}
    return texts | {
        f"{TABLES}/{study}/{item.name}.tex": render_latex(item, study)
        for study in (OVERVIEW, *studies)
        for item in build_export_items(contents, study)
        if isinstance(item, Table)
    }
