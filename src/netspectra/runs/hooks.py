"""What happens when Snakemake starts and ends a run. A dry run calls neither hook."""

import os
import shutil
import sys
from pathlib import Path

from netspectra.digests import compute_digest
from netspectra.jobs.devices import list_device_notices
from netspectra.runs import liveness
from netspectra.runs.provenance import record_provenance
from netspectra.sharing.records import save_record
from netspectra.store import write_atomically
from netspectra.workflow import publishing
from netspectra.workflow.files import PACKAGE, SCRIPTS
from netspectra.workflow.plan import LATEST_PLAN, SNAPSHOT_VARIABLE, Job, Plan
from netspectra.workflow.snapshot import save_plan, serialise_plan

KEEP_FREED_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**30)}
"""glibc otherwise unmaps each large temporary array, and the next one pays for page faults."""
SLEEP_WHEN_IDLE = {"OPENBLAS_THREAD_TIMEOUT": "4", "OMP_WAIT_POLICY": "passive"}
"""The libraries' thread pools otherwise spin against each other."""


def start_run(plan: Plan, logs: list[str], uses_conda: bool) -> None:
    """Write the snapshot, and remove or archive what the plan outdates. `logs` are Snakemake's."""
    directory, text = plan.run_directory, serialise_plan(plan)
    liveness.start_heartbeat(directory, logs)
    save_plan(text, snapshot := directory.absolute() / "plans" / f"{compute_digest(text)}.json")
    os.environ.update(KEEP_FREED_MEMORY | SLEEP_WHEN_IDLE | dict(os.environ))
    os.environ[SNAPSHOT_VARIABLE] = str(snapshot)
    for damaged in plan.damaged:
        shutil.rmtree(damaged, ignore_errors=True)
        Path(f"{damaged}.log").unlink(missing_ok=True)
    for path, nodes in plan.isolated_nodes.items():
        content = {"nodes": nodes, "checksum": compute_digest(nodes)}
        save_record(Path(plan.config["site"]["cache"]), Path(path), content)
    os.environ["NETSPECTRA_SCRIPTS"] = str(SCRIPTS)
    os.environ["NETSPECTRA_PYTHON"] = "python" if uses_conda else sys.executable
    os.environ["NETSPECTRA_PATH"] = _link_package(plan) if uses_conda else os.environ.get("PYTHONPATH", "")
    publishing.archive_stale_files(plan)
    save_plan(text, directory / LATEST_PLAN)
    record_provenance(plan, uses_conda)


def finish_run(plan: Plan, succeeded: bool) -> None:
    """Build the leaderboard from whatever has finished, and report the failed jobs."""
    from netspectra.runs import reporting, row_status
    from netspectra.workflow import tuned  # they import pandas

    directory = plan.run_directory
    liveness.record_outcome(directory, succeeded)
    tuned.write_tuned(plan)
    publishing.publish_files(plan)
    has_results = any(map(Job.is_finished, plan.list_jobs("score"))) or any(directory.glob("leaderboard.*"))
    if has_results or not succeeded:
        if not (succeeded and publishing.is_leaderboard_current(plan)):
            publishing.get_stamp(plan).unlink(missing_ok=True)  # this leaderboard may be incomplete
            reporting.build_leaderboard(plan)
        print(f"netspectra: the leaderboard is {directory / 'leaderboard.html'}", file=sys.stderr)
    for job in filter(Job.has_failed, plan.jobs.values()):
        print(f"netspectra: {row_status.describe_failure(plan, job)} (log: {job.log})", file=sys.stderr)
    for notice in list_device_notices():
        print(f"netspectra: {notice}", file=sys.stderr)


def _link_package(plan: Plan) -> str:
    """Return a directory from which a conda environment imports this package, and none of its neighbours."""
    link = plan.run_directory.absolute() / "plans" / compute_digest(str(PACKAGE)) / PACKAGE.name
    with write_atomically(link) as partial:
        partial.symlink_to(PACKAGE)
    return str(link.parent)
