"""The files with fixed paths in a run's directory. Nothing is deleted: stale files move to `archive/`."""

import filecmp
import shutil
from contextlib import suppress
from pathlib import Path

from netspectra.digests import compute_digest, compute_file_digest
from netspectra.errors import UserError
from netspectra.io.archive import archive_files
from netspectra.report.export_directory import EXPORT_MANIFEST, find_stale_files, install_export
from netspectra.store import write_atomically
from netspectra.workflow.files import PACKAGE, PUBLISHED_FIGURES
from netspectra.workflow.manifest import verify_file
from netspectra.workflow.plan import LATEST_PLAN, Plan
from netspectra.workflow.snapshot import load_plan

EXPORTS, STAMPS = "studies", "plans/stamps"


def compute_version(plan: Plan) -> str:
    """Return a digest of all that the report reads, and a number that grows when a copy needs repair."""
    directories = *(PACKAGE / name for name in ("report", "studies", "runs")), PUBLISHED_FIGURES
    files = sorted(path for each in directories for path in each.rglob("[!.]*.*") if path.suffix != ".pyc")
    rows, code = list(map(vars, plan.rows)), list(map(compute_file_digest, files))
    digest = compute_digest([code, plan.config["graphs"], plan.config["datasets"], rows, plan.published])
    stamps = list(plan.run_directory.glob(f"{STAMPS}/*-{digest}-*"))
    latest = max((int(path.name.rpartition("-")[2]) for path in stamps), default=0)
    # A deleted export, or a missing or edited copy of a finished result, outdates the stamps.
    exports = [path.name.split("-")[1] for path in stamps if path.name.startswith("export-")]
    finished = (name for name, (job, _) in plan.published.items() if plan.jobs[job].is_finished())
    is_intact = all(is_current(plan, name) for name in finished) and all(
        (plan.run_directory / EXPORTS / study / EXPORT_MANIFEST).exists() for study in exports
    )
    return f"{digest}-{latest + bool(stamps and not is_intact)}"


def get_stamp(plan: Plan, report: str = "leaderboard") -> Path:
    """Return the output that says that a `report`, the leaderboard or a study's export, is that of `plan`."""
    return plan.run_directory / STAMPS / f"{report}-{plan.version}"


def is_current(plan: Plan, name: str) -> bool:
    """Return whether the published file `name` equals its source in the cache."""
    with suppress(FileNotFoundError):
        return filecmp.cmp(name, plan.published[name][1], shallow=False)
    return False


def is_leaderboard_current(plan: Plan) -> bool:
    """Return whether the rule `leaderboard` ran for `plan`, after each of its results was computed."""
    with suppress(FileNotFoundError):
        built = get_stamp(plan).stat().st_mtime
        return all(Path(source).stat().st_mtime <= built for _, source in plan.published.values())
    return False


def publish_files(plan: Plan) -> None:
    """Copy each finished result and checkpoint from the cache to its fixed path."""
    finished = [name for name, (job, _) in plan.published.items() if plan.jobs[job].is_finished()]
    outdated = []
    for name in (name for name in finished if not is_current(plan, name)):
        with suppress(UserError):  # a damaged source must not replace its copy
            verify_file(Path(plan.published[name][1]))
            outdated.append(name)
    archive_files(plan.run_directory, filter(Path.exists, map(Path, outdated)))
    for name in outdated:
        with write_atomically(Path(name)) as partial:
            shutil.copy2(plan.published[name][1], partial)  # its time tells whether an export is older


def archive_stale_files(plan: Plan) -> None:
    """Archive what an earlier plan published, so that it cannot pass for the result of a job that fails."""
    previous = {}
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):  # absent or damaged
        previous = load_plan(plan.run_directory / LATEST_PLAN).published
    # A checkpoint that left the plan stays, since a config may name it by its path.
    dropped = [name for name in previous if name not in plan.published and Path(name).parts[2] == "results"]
    # A copy of an unchanged source stays if that is missing, since it outlives the cache.
    replaced = [
        name
        for name, (job, source) in plan.published.items()
        if (tuple(previous.get(name, ())) != (job, source) or Path(source).exists())
        and not is_current(plan, name)
    ]
    stale = filter(Path.exists, map(Path, [*dropped, *replaced]))
    directories = plan.run_directory.glob(f"{EXPORTS}/[!.]*/")
    exports = [path for each in directories for path in find_stale_files(each, _digest_rows(plan, each.name))]
    archive_files(plan.run_directory, [*stale, *exports])
    for stamp in plan.run_directory.glob(f"{STAMPS}/*"):
        if not stamp.name.endswith(plan.version):
            stamp.unlink()


def publish_export(plan: Plan, source: Path) -> None:
    """Copy the files in `source`, a directory named after its study, to the run's directory."""
    directory = plan.run_directory / EXPORTS / source.name
    install_export(source, directory, _digest_rows(plan, source.name), plan.run_directory)


def _digest_rows(plan: Plan, study: str) -> str:
    """A directory that no study of `plan` is named after, such as the overview, depends on every row."""
    rows = [planned for planned in plan.rows if planned.row["study"] == study] or plan.rows
    return compute_digest([[vars(planned), plan.published.get(planned.result or "")] for planned in rows])
