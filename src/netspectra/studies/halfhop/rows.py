"""The Half-Hop study's rows: each GNN with and without slow nodes, equally tuned."""

from collections.abc import Iterator, Sequence

from netspectra.studies.comparison import ComparisonSection, declare_node_rows
from netspectra.studies.config import SharedConfig
from netspectra.studies.declarations import Declaration, FigureSpec, RowSpec
from netspectra.tasks.table import SUPERVISED

Section = ComparisonSection
RECEPTIVE_FIELD = f"{__package__}.receptive_field:measure_receptive_field"
HOMOPHILY = f"{__package__}.homophily:count_correct_by_homophily"


def declare_rows(section: Section, config: SharedConfig) -> Iterator[Declaration]:
    """Return the node classification rows and the sweeps."""
    return declare_node_rows("halfhop", section, config)


def declare_figure_data(rows: Sequence[RowSpec]) -> Iterator[FigureSpec]:
    """Yield the first dataset's receptive field, and each dataset's accuracy by homophily."""
    main = [spec for spec in rows if spec.row.setting == SUPERVISED]
    if main:
        yield FigureSpec("reach", RECEPTIVE_FIELD, main[:1], ("graph",))
    for dataset in dict.fromkeys(spec.row.dataset for spec in main):
        specs = [spec for spec in main if spec.row.dataset == dataset]
        yield FigureSpec(
            "homophily", HOMOPHILY, specs, ("graph", "view", "answers", "predictions"), specs[0].seeds
        )
