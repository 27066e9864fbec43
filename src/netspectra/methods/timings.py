"""The times that a site's finished jobs took, from which its later jobs' times are predicted."""

import math
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from netspectra.errors import UserError
from netspectra.sharing.records import save_record
from netspectra.store import load_json

NEIGHBOUR_COUNT = 3
MAX_SCALE_RATIO = 4
"""A job predicts only those whose estimate, node count and edge count are within this factor of its own."""


class Workload(NamedTuple):
    """What a job computes."""

    kind: str
    """A digest of its stage, its functions, its categorical parameters and its device."""
    estimate: float
    """In seconds, from `durations`."""
    nodes: int
    edges: int


class TimingHistory:
    """Reads the records in `directory`, a child of the cache, once for each kind of job."""

    def __init__(self, directory: Path) -> None:
        self._directory, self._load_records = directory, cache(self._read_records)

    def add_record(self, name: str, workload: Workload, seconds: float) -> None:
        """Save that the job `name` took `seconds`."""
        path = self._directory / workload.kind / f"{name}.json"
        with suppress(OSError, UserError):  # a finished job must not fail for this
            save_record(self._directory.parent, path, workload._asdict() | {"seconds": seconds})

    def predict_seconds(self, workload: Workload) -> float | None:
        """Return the longest time of the most similar jobs, each scaled by its largest ratio; or None."""
        similar = []
        for finished, seconds in self._load_records(workload.kind):
            pairs = zip(workload[1:], finished[1:], strict=True)
            ratios = [max(own, 1) / max(other, 1) for own, other in pairs]
            if max(distances := [abs(math.log(ratio)) for ratio in ratios]) <= math.log(MAX_SCALE_RATIO):
                similar.append((sum(distances), seconds * max(ratios)))
        # Jobs on the same graph with the same estimate hide any others.
        closest = [each for each in similar if not each[0]] or sorted(similar)[:NEIGHBOUR_COUNT]
        return max((seconds for _, seconds in closest), default=None)

    def _read_records(self, kind: str) -> list[tuple[Workload, float]]:
        records = []
        for path in self._directory.glob(f"{kind}/[!.]*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError, UserError):  # damaged
                record = load_json(path)
                workload = Workload(
                    kind, float(record["estimate"]), int(record["nodes"]), int(record["edges"])
                )
                records.append((workload, float(record["seconds"])))
        return records
