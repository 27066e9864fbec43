"""The plan of a run: its jobs and its leaderboard rows. Jobs read a snapshot of it, never the config."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from netspectra.failures import get_failure_path

SNAPSHOT_VARIABLE = "NETSPECTRA_PLAN"
LATEST_PLAN, PLAN_FORMAT = "plan.json", 2
MANIFEST, RESUME = "manifest.json", "resume.safetensors"
OUTPUTS = {
    "download": [],
    "graph": ["graph.npz"],
    "largest_component": ["component.npz"],
    "visible_graph": ["visible.npz"],
    "split": ["view.npz", "answers.npz"],
    "fingerprints": ["fingerprints.npz"],
    "structural_features": ["structural.npz"],
    "svd": ["svd.npz"],
    "eigenpairs": ["eigenpairs.npz"],
    "cut_eigenpairs": ["eigenpairs.npz"],
    "eigenspace_features": ["eigenspace.npz"],
    "pretrain": ["model.safetensors"],
    "curves": ["curves.png", "metrics.json"],
    "tune": ["settings.json"],
    "embed": ["embedding.npz"],
    "predict": ["predictions.npz"],
    "score": ["result.json"],
    "figure_data": ["figure_data.json"],
}
"""The files that each stage's rule declares before MANIFEST."""


@dataclass(frozen=True)
class Artifact:
    """Something computed once, in a directory whose name ends in a digest of all that it depends on."""

    stage: str
    name: str
    directory: str
    options: dict[str, Any]
    locations: dict[str, str | None] = field(default_factory=dict)
    """Options that are paths. The digest covers only their content, so that the files can move."""
    functions: dict[str, str] = field(default_factory=dict)
    """What the script calls, as `module:function`, by role."""
    inputs: dict[str, list[str]] = field(default_factory=dict)
    """The directories of other artifacts, by the name of the rule's input."""
    per_seed: bool = False
    input_seeds: list[int] | None = None
    """The seeds at which it reads its inputs, if not at its own."""
    code: str = ""
    """Its key in Plan.sources."""
    user_files: list[str] = field(default_factory=list)
    downloads: list[str] = field(default_factory=list)
    gpu: bool = False
    """Whether it can use a GPU. Job.gpu says whether one is worth its queue."""
    uses_numba: bool = False
    size: tuple[int, ...] = ()
    """The fields of its graph's `methods.memory.Size`."""


@dataclass(frozen=True)
class Job:
    """One process, which computes an artifact for a batch of seeds."""

    directory: str
    artifact: str
    seeds: list[int]
    inputs: dict[str, list[str]]
    outputs: list[str]
    """The last is the manifest."""
    gpu: bool = False

    @property
    def log(self) -> Path:
        return Path(f"{self.directory}.log")

    @property
    def error_file(self) -> Path:
        return get_failure_path(self.log)

    def is_finished(self) -> bool:
        """Return whether all its outputs exist."""
        return all(map(os.path.exists, self.outputs))

    def has_failed(self) -> bool:
        """Return whether it started and wrote no manifest. A running job looks the same."""
        return self.log.exists() and not Path(self.outputs[-1]).exists()


@dataclass(frozen=True)
class PlannedRow:
    """A leaderboard row, and what the report says about its inputs."""

    row: dict[str, Any]
    """The fields of a `report.record.Row`."""
    result: str | None
    """Its key in Plan.published, unless it is skipped."""
    skip_reason: str = ""
    attributes: bool = False
    evaluator: str | None = None


@dataclass(frozen=True)
class Search:
    """The tuning of one method on one dataset."""

    study: str
    name: str
    saved: dict[str, dict[str, Any]]
    """The settings that an earlier run found, by seed."""
    artifact: str | None
    """The artifact that searches or verifies them, unless they suffice."""
    seeds: list[int]


@dataclass
class Plan:
    """All that the rules, the jobs and the report know about a run."""

    config: dict[str, Any]
    artifacts: dict[str, Artifact] = field(default_factory=dict)
    """By directory, each after its inputs."""
    jobs: dict[str, Job] = field(default_factory=dict)
    """By directory, each after its inputs."""
    rows: list[PlannedRow] = field(default_factory=list)
    published: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each file with a fixed path in the run's directory: its job, and its path in the cache."""
    searches: dict[str, Search] = field(default_factory=dict)
    """By the digest of each SearchKey."""
    sources: dict[str, list[str]] = field(default_factory=dict)
    """The files behind each code fingerprint."""
    digests: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    """For each source file and user's file: the digest of its bytes, and of its syntax if it is code."""
    damaged: list[str] = field(default_factory=list)
    """The directories of jobs whose files are damaged, which the run removes when it starts."""
    isolated_nodes: dict[str, list[str]] = field(default_factory=dict)
    """What planning read from users' graphs, by the cache file in which the run saves it when it starts."""
    version: str = ""
    """Changes whenever the leaderboard must be built again."""

    @property
    def run_directory(self) -> Path:
        return Path("outputs", self.config["name"])

    def list_jobs(self, *stages: str) -> list[Job]:
        """Return the jobs of `stages`."""
        return [job for job in self.jobs.values() if self.artifacts[job.artifact].stage in stages]
