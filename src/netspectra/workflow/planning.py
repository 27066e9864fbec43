"""Create the plan of a config from what its studies declare."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from netspectra.errors import UserError
from netspectra.studies.declarations import FigureSpec, SkippedRow
from netspectra.studies.saved_settings import SavedSettings
from netspectra.studies.table import import_rows
from netspectra.workflow.batching import plan_jobs
from netspectra.workflow.builder import get_artifact_id
from netspectra.workflow.config import validate_config
from netspectra.workflow.files import COMMITTED_SETTINGS
from netspectra.workflow.plan import Artifact, Plan, PlannedRow
from netspectra.workflow.planner import Planner, list_own_files
from netspectra.workflow.publishing import compute_version
from netspectra.workflow.rows import RowPlanner


def create_plan(values: Mapping[str, Any], environment: str = "") -> Plan:
    """Return the plan of the config `values`, without writing any file. `environment` is the Builder's."""
    planner = Planner(config := validate_config(values), environment)
    if config.mirror and not Path(config.mirror).is_dir():
        raise UserError(f"mirror '{config.mirror}' is not a directory. Correct it, or omit it to download.")
    committed = sorted(COMMITTED_SETTINGS.glob("*.yaml")) if config.tuning.committed else []
    saved = SavedSettings([*committed, *map(Path, config.tuning.saved)])
    for study in dict.fromkeys(config.studies):
        module, planned = import_rows(study), {}
        for declaration in module.declare_rows(getattr(config, study), config):
            if isinstance(declaration, SkippedRow):
                planner.plan.rows.append(PlannedRow(asdict(declaration.row), None, declaration.reason))
                if dataset := declaration.row.dataset:
                    for path in list_own_files(config.get_dataset(dataset)):
                        planner.watch_file(path)  # raises if it is unreadable
            else:
                planned[declaration] = RowPlanner(planner, declaration, saved)
                planned[declaration].plan_score()
        for figure in getattr(module, "declare_figure_data", lambda _: [])(list(planned)):
            _plan_figure_data(planner, figure, [planned[spec] for spec in figure.rows])
    plan_jobs(planner.plan)
    planner.plan.version = compute_version(planner.plan)
    return planner.plan


def _plan_figure_data(planner: Planner, figure: FigureSpec, rows: list[RowPlanner]) -> None:
    inputs: dict[str, list[Artifact]] = {name: [] for name in figure.inputs}
    described = []
    for row in rows:
        available = {"graph": [row.graph], "answers": [row.split], "predictions": [row.predictions]}
        available |= {
            name: [planner.plan.artifacts[at] for at in each] for name, each in row.predictions.inputs.items()
        }
        for name, artifacts in inputs.items():
            artifacts += [artifact for artifact in available.get(name, []) if artifact not in artifacts]
        ids = [get_artifact_id(artifact) for name in inputs for artifact in available.get(name, [])]
        described.append([row.row.method, ids, row.predictions.options if "visible" in inputs else {}])
    study, dataset, seeds = rows[0].row.study, rows[0].row.dataset, list(figure.seeds) or [0]
    options, functions = {"rows": described, "seeds": seeds}, {"compute": figure.function}
    artifact = planner.add(
        "figure_data", f"{dataset}-{figure.name}", inputs, options, functions, input_seeds=seeds
    )
    planner.publish(f"results/{study}/exhibits/{figure.name}/{dataset}.json", artifact, "figure_data.json")
