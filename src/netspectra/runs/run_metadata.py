"""The graphs and the checkpoints behind a plan, as far as they exist yet."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from netspectra.data.catalog import catalog
from netspectra.digests import compute_file_digest
from netspectra.errors import UserError
from netspectra.models.checkpoint import read_card
from netspectra.report.graph_counts import count_graph_elements
from netspectra.report.run_metadata import CheckpointInfo, DatasetInfo
from netspectra.workflow.plan import RESUME, Plan
from netspectra.workflow.stage import COSTS, load_costs


def describe_datasets(plan: Plan) -> list[DatasetInfo]:
    """Return the datasets of `plan`, those that are evaluated on first."""
    uses: dict[str, dict[str, None]] = {}
    for planned in plan.rows:
        uses.setdefault(planned.row["dataset"], {})[planned.row["study"]] = None
    for job in plan.list_jobs("pretrain"):
        for name in plan.config["pretrain"][plan.artifacts[job.artifact].name]["corpus"]:
            uses.setdefault(name, {})["pretraining"] = None
    # A user's graph may be read several times, with fewer of its files. The fullest comes last.
    graphs = {}
    for job in sorted(plan.list_jobs("graph"), key=lambda job: len(plan.artifacts[job.artifact].user_files)):
        artifact = plan.artifacts[job.artifact]
        graphs[artifact.name] = Path(job.directory, "graph.npz"), artifact.options["dataset"]
    credits = {name: dataset.credit for name, dataset in catalog().items()}
    credits |= {
        name: entry["credit"] for name, entry in (plan.config["datasets"] | plan.config["graphs"]).items()
    }
    return [
        DatasetInfo(name, list(uses[name]), credits.get(name, ""), count_graph_elements(*graphs[name]))
        for name in uses
        if name in graphs
    ]


def describe_checkpoints(plan: Plan) -> list[CheckpointInfo]:
    """Return the checkpoints of `plan` that have training curves."""
    return [checkpoint for checkpoint in _find_checkpoints(plan) if checkpoint.card.get("history")]


def _find_checkpoints(plan: Plan) -> Iterator[CheckpointInfo]:
    """Yield those that the run trains, finished or not, and the unchanged saved ones that it reads."""
    for job in plan.list_jobs("pretrain"):
        name, path = plan.artifacts[job.artifact].name, Path(job.directory, "model.safetensors")
        copy = plan.run_directory / "pretrain" / name / path.name
        with suppress(UserError, OSError, ValueError):  # not started, or damaged, which its readers report
            if job.is_finished() and path.with_name(COSTS).exists():
                *_, cost = load_costs([path], 0).values()
                yield CheckpointInfo(name, read_card(path), f"on {cost['hardware']}")
            elif copy.exists():
                yield CheckpointInfo(name, read_card(copy), "on unrecorded hardware")
            else:
                yield CheckpointInfo(name, read_card(Path(job.artifact, RESUME)), "and not finished")
    saved = {artifact.locations.get("checkpoint") for artifact in plan.artifacts.values()}
    for path in map(Path, sorted(filter(None, saved))):
        with suppress(UserError, OSError):  # moved since, or a checkpoint of the user's own method
            if compute_file_digest(path) in (digest for digest, _ in plan.digests.values()):
                yield CheckpointInfo(str(path), read_card(path), "before this run")
