"""The finished trials of one search, on disk, so that a restart or a larger budget repeats none."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from netspectra.digests import compute_digest
from netspectra.store import load_json, save_json


class TrialLog:
    """Scores by settings, in a file whose `path` must identify the method's code, the data and the seed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._scores: dict[str, list[float]] = {}
        self._finished_budget: int | None = None
        with suppress(OSError, ValueError, KeyError, TypeError):  # absent or damaged
            content = load_json(path)
            if content["checksum"] == compute_digest(content["scores"]):
                self._scores, self._finished_budget = content["scores"], content["finished_budget"]

    def start_search(self, budget: int) -> None:
        """Discard the trials if a job has already finished this `budget`: then the user forced a rerun."""
        if self._finished_budget == budget:
            self._scores = {}
        self._finished_budget = None

    def finish_search(self, budget: int) -> None:
        """Record that a job has finished this `budget`, on all its seeds."""
        self._finished_budget = budget
        if self._scores:
            self._save()

    def find_scores(self, settings: dict[str, Any]) -> list[float] | None:
        """Return the scores of an earlier trial of `settings`."""
        return self._scores.get(compute_digest(settings))

    def add_scores(self, settings: dict[str, Any], scores: list[float]) -> None:
        """Save the `scores` of a trial of `settings`."""
        self._scores[compute_digest(settings)] = scores
        self._save()

    def _save(self) -> None:
        checksum, budget = compute_digest(self._scores), self._finished_budget
        save_json(self._path, {"scores": self._scores, "checksum": checksum, "finished_budget": budget})
