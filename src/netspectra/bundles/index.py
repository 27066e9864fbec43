"""The schema of `bundle.json`, which holds every input of a bundle's tables except the config."""

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from netspectra.errors import UserError
from netspectra.report.leaderboard import LeaderboardEntry
from netspectra.runs.reporting import FigureData
from netspectra.store import check_format_version

BUNDLE_FORMAT = 1
INDEX, CONFIG = "bundle.json", "config.yaml"
ScoredInput = Literal["predictions", "answers", "visible", "features"]


class BundledRow(BaseModel):
    """A leaderboard row with its records, and the files from which they can be recomputed."""

    model_config = ConfigDict(extra="forbid")

    entry: LeaderboardEntry
    seeds: list[int] = []
    evaluator: str | None = None
    inputs: dict[ScoredInput, list[str]] = {}
    """Member names, by the name of the score rule's input. Empty if the row is unfinished or withheld."""

    @property
    def label(self) -> str:
        row = self.entry.row
        return "/".join([row.study, row.dataset, row.task, row.setting, row.method])


class BundleIndex(BaseModel):
    """The content of INDEX. `datasets`, `checkpoints`, `provenance` and `logs` are as in ReportContents."""

    model_config = ConfigDict(extra="forbid")

    version: str
    """Of the netspectra that rendered the tables."""
    rows: list[BundledRow]
    datasets: list[dict[str, Any]]
    checkpoints: list[dict[str, Any]]
    provenance: list[dict[str, Any]]
    logs: dict[str, str]
    figure_data: dict[str, FigureData]
    """By study."""


def serialise_index(index: BundleIndex) -> str:
    """Return the text of INDEX."""
    return json.dumps({"format": BUNDLE_FORMAT, **index.model_dump()}, indent=1)  # json preserves NaN


def load_index(directory: Path) -> BundleIndex:
    """Read INDEX in `directory`. Raise UserError if it is malformed or has a newer format."""
    try:
        content = json.loads((directory / INDEX).read_bytes())
    except ValueError as error:
        raise UserError(f"{INDEX} is not valid JSON: {error}.") from None
    version = content.pop("format", None) if isinstance(content, dict) else None
    check_format_version(Path(INDEX), version, BUNDLE_FORMAT)
    try:
        return BundleIndex.model_validate(content)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise UserError(
            f"{INDEX} is malformed at {'.'.join(map(str, first['loc']))}: {first['msg']}."
        ) from None
