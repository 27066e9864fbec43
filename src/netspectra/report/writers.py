"""leaderboard.csv and leaderboard.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from netspectra.io.spreadsheet import escape_formulas
from netspectra.report.contents import ReportContents
from netspectra.report.formatting import capitalise_first, replace_underscores
from netspectra.report.leaderboard import COMPARISON_COLUMNS, build_leaderboard_frame, explain_marks
from netspectra.report.markup import escape_markdown, render_markdown, render_markdown_rows
from netspectra.report.run_metadata import describe_pretraining
from netspectra.report.summary import summarise_progress, summarise_studies
from netspectra.report.winners_table import build_winners_table
from netspectra.store import write_atomically

CSV_ONLY_METRIC_PATTERN = re.compile(r"(ap|hits@\d+|mrr)/|hits@100|weighted_f1")
LEGEND = """\
Each cell gives the mean ± standard deviation, and the 95% interval. The best mean is **bold**; ≈ marks
a method that paired tests cannot rule out as the best at 5% (Nadeau-Bengio, with Bonferroni's correction
over the methods ahead of it). That does not show that two methods are equal. ? marks a constant gap,
to which no test applies. Trials are hyperparameter search trials. Seconds are for one run, with
its features and embedding, without pretraining. leaderboard.csv holds every metric, and the hardware.
"""


def write_tables(contents: ReportContents, output_directory: Path) -> None:
    """Write leaderboard.csv and leaderboard.md, each atomically.

    Parameters
    ----------
    contents
        The contents of the report.
    output_directory
        The directory of both files.
    """
    frame = build_leaderboard_frame(contents.lines)
    with write_atomically(output_directory / "leaderboard.csv") as temporary_path:
        escape_formulas(frame).to_csv(temporary_path, index=False)
    blocks = _render_document(contents, frame.assign(marks=[line.marks for line in contents.lines]))
    with write_atomically(output_directory / "leaderboard.md") as temporary_path:
        temporary_path.write_text("\n".join(blocks), encoding="utf-8")


def _render_document(contents: ReportContents, frame: pd.DataFrame) -> Iterator[str]:
    yield f"# Leaderboard: {contents.config['name']}\n\n{summarise_progress(contents.entries)}.\n"
    for study, summary in summarise_studies(contents.overview_results).items():
        yield f"**{capitalise_first(study)}.** {escape_markdown(summary)}\n"
    if contents.overview_results:
        yield render_markdown(build_winners_table(contents.overview_results))
    yield "## The tables below\n"
    yield LEGEND
    for checkpoint in contents.checkpoints:
        yield "- " + escape_markdown(f"Pretraining of {checkpoint.name}: {describe_pretraining(checkpoint)}")
    finished, unfinished = frame[frame.status == "ok"], frame[frame.status != "ok"]
    if len(unfinished):
        yield "\n## Rows without a result\n"
        yield from _render_unfinished_table(unfinished)
    for (study, dataset, task, protocol), lines in finished.groupby(COMPARISON_COLUMNS[:-1]):
        yield "\n## " + escape_markdown(f"{study}: {dataset}, {replace_underscores(task)}, {protocol}") + "\n"
        run_count = lines.runs.iloc[0]
        if lines.varies.iloc[0] == "split":
            yield f"{run_count} splits.\n"
        else:
            yield f"Seeds: {run_count}, on the same data, so intervals cover only the seed.\n"
        yield from _render_score_table(lines[~lines.metric.str.match(CSV_ONLY_METRIC_PATTERN)])
        if footnotes := explain_marks([contents.lines[index] for index in lines.index]):
            yield "\n" + escape_markdown(footnotes)
    yield ""


def _render_unfinished_table(lines: pd.DataFrame) -> Iterator[str]:
    columns = ["status", "dataset", "task", "reason", "log"]
    groups = lines.assign(label=lines.method + " (" + lines.setting + ")").groupby(columns, sort=False)
    rows = ([*map(escape_markdown, (*key, ", ".join(group.label)))] for key, group in groups)
    return render_markdown_rows([*columns, "methods"], rows)


def _render_score_table(lines: pd.DataFrame) -> Iterator[str]:
    metrics = list(lines.metric.unique())
    cells = {
        (line.method, line.setting, line.metric): _format_score_cell(line) for line in lines.itertuples()
    }
    rows = (
        [
            escape_markdown(line.method) + line.marks,
            line.setting,
            *(cells.get((line.method, line.setting, metric), "") for metric in metrics),
            str(line.trials),
            f"{line.seconds:.2f}",
            f"{line.cpu_seconds:.2f}",
        ]
        for line in lines[lines.metric == metrics[0]].sort_values("rank", kind="stable").itertuples()
    )
    return render_markdown_rows(["method", "setting", *metrics, "trials", "seconds", "CPU seconds"], rows)


def _format_score_cell(line: Any) -> str:
    if pd.isna(line.rank):
        return f"{line.mean:.6g}"
    mean = f"**{line.mean:.4f}**" if line.rank == 1 else f"{line.mean:.4f}"
    if line.runs < 2:
        return mean
    tie_mark = "" if line.rank == 1 else " ?" if pd.isna(line.ties_best) else " ≈" * bool(line.ties_best)
    return f"{mean}{tie_mark} ± {line.std:.4f} [{line.ci_low:.3f}, {line.ci_high:.3f}]"
