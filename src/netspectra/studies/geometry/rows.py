"""The geometry study's rows: one network in Euclidean, spherical and hyperbolic space, equally tuned."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator

from netspectra.studies.comparison import ComparisonSection, declare_node_rows, declare_task_rows
from netspectra.studies.config import Names, SharedConfig, check_distinct
from netspectra.studies.declarations import Declaration, FigureSpec, RowSpec
from netspectra.tasks.table import LINKS, NODES, SUPERVISED

CLASSIFIER = f"{__package__}.classifier:classify"
PROJECTION = f"{__package__}.embedding_projection:project_embeddings"


class Section(ComparisonSection):
    """The config section `geometry`."""

    tasks: Annotated[list[Literal["node_classification", "link_prediction"]], AfterValidator(check_distinct)]
    link_datasets: Names
    link_methods: Names


def declare_rows(section: Section, config: SharedConfig) -> Iterator[Declaration]:
    """Yield the rows of each of the section's tasks."""
    if NODES in section.tasks:
        yield from declare_node_rows("geometry", section, config)
    if LINKS in section.tasks:
        yield from declare_task_rows(
            "geometry", section, config, LINKS, section.link_datasets, section.link_methods
        )


def declare_figure_data(rows: Sequence[RowSpec]) -> Iterator[FigureSpec]:
    """Yield each dataset's embeddings, from the first classifier in each space, on the first split."""
    by_dataset: dict[str, dict[str, RowSpec]] = {}
    for spec in rows:
        if spec.row.setting == SUPERVISED and spec.step.function == CLASSIFIER:
            by_dataset.setdefault(spec.row.dataset, {}).setdefault(spec.row.params["space"], spec)
    for specs in (list(by_space.values()) for by_space in by_dataset.values()):
        yield FigureSpec("embeddings", PROJECTION, specs, ("visible", "view", "settings"), specs[0].seeds[:1])
