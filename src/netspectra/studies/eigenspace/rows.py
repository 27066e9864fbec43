"""The eigenspace study's rows: MLPs on spectral features of the attributes, against GNNs."""

from collections.abc import Iterator, Sequence

from netspectra.studies.comparison import ComparisonSection, declare_node_rows
from netspectra.studies.config import SharedConfig
from netspectra.studies.declarations import Declaration, FigureSpec, RowSpec

Section = ComparisonSection


def declare_rows(section: Section, config: SharedConfig) -> Iterator[Declaration]:
    """Return the node classification rows and the sweeps."""
    return declare_node_rows("eigenspace", section, config)


def declare_figure_data(rows: Sequence[RowSpec]) -> Iterator[FigureSpec]:
    """Yield the spectrum of each dataset whose eigenspace a row uses."""
    for spec in {
        spec.row.dataset: spec for spec in reversed(rows) if "eigenspace" in spec.step.needs
    }.values():
        yield FigureSpec("spectrum", f"{__package__}.spectrum:sample_spectrum", [spec], ("features",))
