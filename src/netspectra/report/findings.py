"""Format-independent tables and figures, which both the page and the export render."""

from dataclasses import dataclass, field

import altair as alt
import pandas as pd


@dataclass(frozen=True)
class Figure:
    """A chart with its title and caption."""

    name: str
    """The stem of the exported files."""
    title: str
    caption: str
    chart: alt.TopLevelMixin


@dataclass(frozen=True)
class Table:
    """A table with its title and caption."""

    name: str
    """The stem of the exported files."""
    title: str
    caption: str
    frame: pd.DataFrame
    """The formatted values: strings or `Cell` objects."""


@dataclass(frozen=True)
class Findings:
    """The tables and figures that are specific to one study."""

    study: str
    tables: list[Table] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
