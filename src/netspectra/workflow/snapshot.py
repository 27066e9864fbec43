"""Save and load a plan. `netspectra report` also opens the plans of format 1."""

import json
from pathlib import Path
from typing import Any

from netspectra.store import check_format_version, write_atomically
from netspectra.workflow.plan import MANIFEST, PLAN_FORMAT, Artifact, Job, Plan, PlannedRow, Search


def serialise_plan(plan: Plan) -> str:
    """Return `plan` as JSON."""
    return json.dumps({"format": PLAN_FORMAT, **vars(plan)}, default=vars)


def save_plan(text: str, path: Path) -> None:
    """Write the JSON `text` of a plan to `path`."""
    with write_atomically(path) as partial:
        partial.write_text(text, encoding="utf-8")


def load_plan(path: Path) -> Plan:
    """Read the plan at `path`. One of format 1 has only what a report needs."""
    content = json.loads(path.read_bytes())
    check_format_version(path, version := content.pop("format"), PLAN_FORMAT)
    if version == 1:
        return _migrate_format1(content)
    content["rows"] = [PlannedRow(**fields) for fields in content["rows"]]
    for key, cls in ("artifacts", Artifact), ("jobs", Job), ("searches", Search):
        content[key] = {name: cls(**fields) for name, fields in content[key].items()}
    return Plan(**content)


def _migrate_format1(old: dict[str, Any]) -> Plan:
    """A job's one output was `<directory>.done`, and its files were in a directory for each seed."""
    plan, artifacts = Plan(old["config"], digests=old["digests"]), old["artifacts"]
    for directory, artifact in artifacts.items():
        name, options = Path(directory).name.rpartition("-")[0], artifact["params"]
        locations = {"checkpoint": options.get("checkpoint")}
        plan.artifacts[directory] = Artifact(artifact["stage"], name, directory, options, locations)
    for marker, job in old["jobs"].items():
        inputs = {"after": [f"{earlier.removesuffix('.done')}/{MANIFEST}" for earlier in job["after"]]}
        directory = marker.removesuffix(".done")
        plan.jobs[directory] = Job(directory, job["folder"], job["seeds"], inputs, [marker])
    plan.published = {name: (f"{at}/0", f"{at}/0/{file}") for name, (at, file) in old["published"].items()}
    results = {directory: name for name, (directory, _) in old["published"].items()}
    for row in old["rows"]:
        if not (score := artifacts.get(row["scores"])):
            plan.rows.append(PlannedRow(row["row"], None, row["skipped"]))
            continue
        predict = next(at for role, (at, _) in score["inputs"].items() if role.endswith("/timed/predict"))
        attributes = artifacts[artifacts[predict]["inputs"]["visible"][0]]["params"]["attributes"]
        evaluator = score["params"].get("evaluator")
        plan.rows.append(PlannedRow(row["row"], results[row["scores"]], "", attributes, evaluator))
    return plan
