"""What a study declares: its leaderboard rows and the data of its figures. The workflow plans the jobs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from netspectra.registry import Step
from netspectra.report.record import Row
from netspectra.studies.variants import Variant


@dataclass(frozen=True, eq=False)
class RowSpec:
    """A leaderboard row, and how to compute it."""

    row: Row
    variant: Variant
    step: Step
    seeds: list[int]
    attributes: bool = False
    """Whether the method's view has the node attributes."""
    shots: int | None = None
    trials: int = 0
    """The tuner's budget for each split."""
    refit: bool = False
    """Whether the tuned method trains on the validation examples too."""
    largest_component: bool = False
    split_options: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments of the task's split."""
    feature_options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Keyword arguments of each feature that takes any."""
    score_features: tuple[str, ...] = ()
    """If given, the task's score also takes the visible graph and the arrays of these features."""


@dataclass(frozen=True)
class SkippedRow:
    """A leaderboard row that is not computed."""

    row: Row
    reason: str


type Declaration = RowSpec | SkippedRow


@dataclass(frozen=True)
class FigureSpec:
    """The data behind a study's figure, on the dataset of `rows`."""

    name: str
    function: str
    """`module:function`, from FilesByMethod to the records of a table."""
    rows: Sequence[RowSpec]
    inputs: tuple[str, ...]
    """Of each row: `graph`, `answers`, `predictions`, or an input of the rule `predict`."""
    seeds: Sequence[int] = ()
    """Empty if no input depends on the seed."""


def skip_unused_methods(
    study: str, variants: Sequence[Variant], rows: Sequence[Declaration]
) -> Iterator[SkippedRow]:
    """Yield a row for each of `variants` that is absent from `rows`, so that the leaderboard reports it."""
    used = {declaration.row.method for declaration in rows}
    for name in (variant.name for variant in variants if variant.name not in used):
        yield SkippedRow(
            Row(study, "", "", "", name, {}, ""), "it does none of the study's tasks and settings"
        )
