"""Build a plan's leaderboard and exports from whatever has finished."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import yaml

from netspectra.report.claims import PublishedResults, build_published_tables
from netspectra.report.contents import ReportContents
from netspectra.report.export import OVERVIEW, export_study
from netspectra.report.findings import Findings
from netspectra.report.leaderboard import LeaderboardEntry, build_lines
from netspectra.report.page import write_page
from netspectra.report.redaction import PathRedactor
from netspectra.report.results import StudyResults
from netspectra.report.writers import write_tables
from netspectra.runs.provenance import load_provenance
from netspectra.runs.row_status import load_entry
from netspectra.runs.run_metadata import describe_checkpoints, describe_datasets
from netspectra.store import load_json
from netspectra.studies.table import import_findings
from netspectra.workflow.files import PUBLISHED_FIGURES
from netspectra.workflow.plan import Plan
from netspectra.workflow.publishing import publish_export, publish_files

LOG_LINES, LOG_BYTES = 40, 8000
"""How much of a log's end the page shows."""

type FigureData = dict[str, list[dict[str, Any]]]
"""Each figure's records, by its name."""


def collect_contents(plan: Plan, is_running: bool = False) -> ReportContents:
    """Return what the report of `plan` shows. While the run `is_running`, started jobs are pending."""
    datasets, redactor = describe_datasets(plan), PathRedactor(plan.config)
    attributed = {dataset.name for dataset in datasets if dataset.counts["Attributes"]}
    attributed |= {name for name, graph in plan.config["graphs"].items() if graph["attributes"]}
    entries = [load_entry(plan, row, row.row["dataset"] in attributed, is_running) for row in plan.rows]
    logs = {entry.log: _read_tail(Path(entry.log)) for entry in entries if entry.log}
    config, entries = redactor.redact(plan.config), redactor.redact(entries)
    metadata: list[Any] = redactor.redact([datasets, describe_checkpoints(plan), load_provenance(plan), logs])
    findings = [
        build_findings(study, entries, redactor.redact(load_figure_data(plan, study)))
        for study in dict.fromkeys(config["studies"])
    ]
    return ReportContents(config, entries, findings, *metadata)


def build_leaderboard(plan: Plan, exports: bool = False, is_running: bool = False) -> Path:
    """Write the leaderboard's three files, and return the page. With `exports`, write each study's too."""
    contents = collect_contents(plan, is_running)
    publish_files(plan)
    write_tables(contents, plan.run_directory)
    write_page(contents, page := plan.run_directory / "leaderboard.html")
    for study in dict.fromkeys([OVERVIEW, *plan.config["studies"]] * exports):
        with TemporaryDirectory() as directory:
            export_study(contents, Path(directory, study))
            publish_export(plan, Path(directory, study))
    return page


def load_figure_data(plan: Plan, study: str) -> FigureData:
    """Return the data of the figures of `study` that is not among its records."""
    figure_data: FigureData = {}
    for name, (job, source) in plan.published.items():
        if Path(name).is_relative_to(plan.run_directory / "results" / study / "exhibits"):
            path = Path(source if plan.jobs[job].is_finished() else name)  # the copy outlives the cache
            for record in load_json(path).get("rows", []) if path.exists() else []:
                figure_data.setdefault(Path(name).parent.name, []).append(
                    record | {"dataset": Path(name).stem}
                )
    return figure_data


def build_findings(study: str, entries: Sequence[LeaderboardEntry], figure_data: FigureData) -> Findings:
    """Return the tables and figures of `study`, with its comparison against the published figures."""
    lines = build_lines([entry for entry in entries if entry.row.study == study and entry.records])
    results = StudyResults(
        study, lines, {name: pd.DataFrame(records) for name, records in figure_data.items()}
    )
    findings: Findings = (
        module.build_findings(results) if (module := import_findings(study)) else Findings(study)
    )
    if (path := PUBLISHED_FIGURES / f"{study}.yaml").exists():
        published = PublishedResults(**yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader))
        findings.tables.extend(build_published_tables(published, results))
    return findings


def _read_tail(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - LOG_BYTES))
        return "\n".join(file.read().decode(errors="replace").splitlines()[-LOG_LINES:])
