"""Export of each table as LaTeX and Markdown, and of each figure as PNG and PDF, with an index."""

from collections.abc import Iterator
from pathlib import Path

from netspectra.report.charts.style import save_chart
from netspectra.report.contents import ReportContents, build_task_view
from netspectra.report.findings import Figure, Table
from netspectra.report.formatting import capitalise_first
from netspectra.report.markup import escape_markdown, render_latex, render_markdown
from netspectra.report.run_metadata import build_datasets_table, build_pretraining_figure
from netspectra.report.summary import summarise_progress, summarise_studies
from netspectra.report.winners_table import build_winners_table

OVERVIEW = "overview"
"""The name of the export that covers the whole run."""
INDEX_FILE_NAME = "index.md"


def export_study(contents: ReportContents, output_directory: Path) -> None:
    """Write the tables, figures and index of one study.

    Parameters
    ----------
    contents
        The contents of the whole run's report.
    output_directory
        Created if necessary. Its name selects what is exported: a study's name, or `overview`.
    """
    study = output_directory.name
    entries = [entry for entry in contents.entries if study in (entry.row.study, OVERVIEW)]
    index_blocks = [
        f"# {capitalise_first(study)}\n",
        f"Run {escape_markdown(contents.config['name'])}. {summarise_progress(entries)}.\n",
    ]
    output_directory.mkdir(parents=True, exist_ok=True)
    for item in build_export_items(contents, study):
        index_blocks.append(item if isinstance(item, str) else _write_item(item, output_directory))
    (output_directory / INDEX_FILE_NAME).write_text("\n".join(index_blocks), encoding="utf-8")


def build_export_items(contents: ReportContents, study: str) -> Iterator[str | Table | Figure]:
    """Yield the Markdown paragraphs, tables and figures of `study`, which may be `overview`."""
    return _build_overview_items(contents) if study == OVERVIEW else _build_study_items(contents, study)


def _build_overview_items(contents: ReportContents) -> Iterator[Table | Figure]:
    if contents.overview_results:
        yield build_winners_table(contents.overview_results)
    if contents.datasets:
        yield build_datasets_table(contents.datasets)
    yield from map(build_pretraining_figure, contents.checkpoints)


def _build_study_items(contents: ReportContents, study: str) -> Iterator[str | Table | Figure]:
    results = [result for result in contents.group_results if result.group.study == study]
    if overview_results := [result for result in results if result in contents.overview_results]:
        yield escape_markdown(summarise_studies(overview_results)[study]) + "\n"
        yield build_winners_table(overview_results)
    for findings in contents.findings:
        if findings.study == study:
            yield from findings.tables
            yield from findings.figures
    for result in results:
        view = build_task_view(result)
        yield f"## {escape_markdown(result.group.title)}\n\n{escape_markdown(view.summary)}\n"
        yield from filter(None, [view.rank_figure, *view.grid_figures])
        yield from view.tables.values()
        for dataset_view in view.datasets.values():
            yield dataset_view.table
            yield from dataset_view.figures


def _write_item(item: Table | Figure, output_directory: Path) -> str:
    """Write the item's files and return its Markdown for the index: only links if it is in a subdirectory."""
    (stem := output_directory / item.name).parent.mkdir(exist_ok=True)
    title = escape_markdown(item.title)
    if isinstance(item, Table):
        markdown, suffixes = render_markdown(item), ("md", "tex")
        Path(f"{stem}.md").write_text(markdown, encoding="utf-8")
        Path(f"{stem}.tex").write_text(render_latex(item, output_directory.name), encoding="utf-8")
    else:
        markdown = f"### {title}\n\n![{title}]({item.name}.png)\n\n{escape_markdown(item.caption)}\n"
        suffixes = "png", "pdf"
        save_chart(item.chart, *(Path(f"{stem}.{suffix}") for suffix in suffixes))
    links = ", ".join(f"[{suffix}]({item.name}.{suffix})" for suffix in suffixes)
    return markdown if stem.parent == output_directory else f"- {title}: {links}\n"
