"""The result record, which every study writes and the leaderboard reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Row:
    """The identity of one experiment: a method on a dataset, task and protocol."""

    study: str
    dataset: str
    task: str
    setting: str
    method: str
    params: dict[str, Any]
    protocol: str
    """Only rows with the same protocol, and therefore the same view, are ranked against each other."""
    ignores: str = ""
    """The graph inputs that the method does not use: `weights` and `attributes`, space-separated."""
    seen_in_pretraining: bool = False


@dataclass(frozen=True)
class Record(Row):
    """The value of one metric in one run of a row."""

    split: int = 0
    """Runs with the same split index have the same test set."""
    seed: int = 0
    overlap: float = 0
    """Test set size divided by the size of the remaining data, if the splits sample the same data."""
    metric: str = ""
    value: float = 0
    seconds: float = 0
    upstream_seconds: float = 0
    """Wall time of the features and the embedding that the run used. Excludes pretraining."""
    cpu_seconds: float = 0
    """CPU time of the run and its upstream jobs. Independent of other load on the machine."""
    peak_memory_mb: float = 0
    hardware: str = ""
    artifacts: Sequence[str] = ()
    """The cache directories of the run's artifacts. Each name ends in the artifact's fingerprint."""
