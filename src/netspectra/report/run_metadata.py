"""The datasets table and the pretraining figures of a report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from netspectra.report.charts.curves import plot_training_curves
from netspectra.report.findings import Figure, Table
from netspectra.report.formatting import format_count, format_duration, join_names, make_slug
from netspectra.report.tables import Cell


@dataclass(frozen=True)
class DatasetInfo:
    """One row of the datasets table."""

    name: str
    uses: Sequence[str]
    """The studies that use the dataset, and `pretraining` if it is in a corpus."""
    credit: str
    counts: Mapping[str, float | None]
    """Graph statistics by column name. None if not yet known."""


@dataclass(frozen=True)
class CheckpointInfo:
    """A checkpoint that a run trains or loads."""

    name: str
    card: Mapping[str, Any]
    origin: str
    """Where it was trained, as a clause that ends a sentence: `on <hardware>`."""


def build_datasets_table(datasets: Sequence[DatasetInfo]) -> Table:
    """Tabulate the statistics, uses and credits of datasets.

    Parameters
    ----------
    datasets
        One item per table row.

    Returns
    -------
    Table
        The table `datasets`.
    """
    rows = [
        {"Graph": dataset.name}
        | {column: _build_count_cell(value) for column, value in dataset.counts.items()}
        | {"Used in": ", ".join(dataset.uses), "Credit": dataset.credit}
        for dataset in datasets
    ]
    caption = (
        "Edges are undirected, without self-loops or duplicates. "
        "Please cite the authors of the graphs you use."
    )
    return Table("datasets", "The graphs of this run", caption, pd.DataFrame(rows))


def describe_pretraining(checkpoint: CheckpointInfo) -> str:
    """Describe the length, duration and corpus of a pretraining run.

    Parameters
    ----------
    checkpoint
        Its card is the only source, since the config may define pretraining that did not run.

    Returns
    -------
    str
        Two sentences.
    """
    card, history = checkpoint.card, checkpoint.card["history"]
    epochs, steps = (
        format_count(len(history), "epoch"),
        format_count(card["config"]["steps_per_epoch"], "step"),
    )
    duration = format_duration(sum(epoch["seconds"] for epoch in history))
    return (
        f"{epochs} of {steps} in {duration}, {checkpoint.origin}. Its corpus: {join_names(card['corpus'])}."
    )


def build_pretraining_figure(checkpoint: CheckpointInfo) -> Figure:
    """Plot the training curves of a checkpoint.

    Parameters
    ----------
    checkpoint
        Its card must have a non-empty `history`.

    Returns
    -------
    Figure
        The figure `pretraining-<name>`.
    """
    return Figure(
        make_slug("pretraining", checkpoint.name),
        f"Pretraining of {checkpoint.name}",
        describe_pretraining(checkpoint),
        plot_training_curves(checkpoint.card["history"]),
    )


def _build_count_cell(value: float | None) -> Cell:
    if value is None:
        return Cell("")
    return Cell(f"{value:,.1f}" if isinstance(value, float) else f"{value:,}", value)
