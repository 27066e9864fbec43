"""What produced a run's results, recorded when it starts, so that a later report cannot change it."""

import shlex
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from netspectra.digests import compute_digest
from netspectra.report.environment import describe_environment
from netspectra.report.redaction import PathRedactor
from netspectra.store import load_json, save_json
from netspectra.workflow.plan import Plan

PROVENANCE = "provenance.json"


def record_provenance(plan: Plan, conda: bool = False) -> None:
    """Add this start, unless the last one had the same plan and left nothing to compute."""
    starts = load_provenance(plan)
    planned = compute_digest([Path(directory).name for directory in plan.artifacts])
    if starts and starts[-1]["plan"] == planned and all(job.is_finished() for job in plan.jobs.values()):
        return
    start = {
        "plan": planned,
        "started": datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        "command": shlex.join(["snakemake", *PathRedactor(plan.config).redact(sys.argv[1:])]),
        "conda": conda,
        **describe_environment(),
    }
    save_json(plan.run_directory / PROVENANCE, {"starts": [*starts, start]})


def load_provenance(plan: Plan) -> list[dict[str, Any]]:
    """Return the recorded starts of `plan`'s run, oldest first."""
    path = plan.run_directory / PROVENANCE
    return load_json(path)["starts"] if path.exists() else []
