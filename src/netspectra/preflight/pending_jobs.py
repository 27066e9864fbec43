"""The jobs of a plan that Snakemake would run, and the studies that need them."""

import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from netspectra.errors import UserError
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.plan import OUTPUTS, SNAPSHOT_VARIABLE, Job, Plan
from netspectra.workflow.snapshot import save_plan, serialise_plan


def assign_studies(plan: Plan) -> dict[str, set[str]]:
    """Return the studies that need each job, by its directory. Jobs outside the default target are absent."""
    studies: dict[str, set[str]] = defaultdict(set)
    for name, (directory, _) in plan.published.items():
        kind, study, *_ = Path(name).relative_to(plan.run_directory).parts
        studies[directory] |= {study} if kind == "results" else set()
    for job in reversed(plan.jobs.values()):
        for producer in _list_producers(job) if job.directory in studies else ():
            studies[producer] |= studies[job.directory]
    for job in plan.list_jobs("curves"):  # no row reads them, so they belong to their checkpoint's studies
        studies[job.directory].update(*(studies[producer] for producer in _list_producers(job)))
    return dict(studies)


def list_pending_jobs(plan: Plan, uses_conda: bool = False) -> list[Job]:
    """Return the jobs that the default target would run, each after its inputs.

    Only Snakemake can tell which existing files it would rebuild: that also depends on its own records of
    input checksums and of interrupted jobs.
    """
    has_outputs = any(Path(path).exists() for job in plan.jobs.values() for path in job.outputs)
    pending = _query_dry_run(plan, uses_conda) if has_outputs else set(assign_studies(plan))
    return [job for directory, job in plan.jobs.items() if directory in pending]


def _query_dry_run(plan: Plan, uses_conda: bool) -> set[str]:
    """Return the jobs' directories. A dry run writes to its working directory, so it gets a temporary one."""
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(PIPELINE / "Snakefile"), "--dry-run"]
    command += ["--rerun-incomplete", "--nocolor", *["--sdm", "conda"] * uses_conda]
    with TemporaryDirectory() as root:
        save_plan(serialise_plan(plan), snapshot := Path(root, "plan.json"))
        environment = os.environ | {SNAPSHOT_VARIABLE: str(snapshot), "XDG_CACHE_HOME": root}
        environment.pop("SNAKEMAKE_PROFILE", None)
        directory = _link_study_directory(Path(root), Path(plan.config["site"]["cache"]))
        result = subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)
    output = result.stdout + result.stderr
    if result.returncode:
        raise UserError(f"`snakemake --dry-run` failed: {output.strip()[-500:]}")
    return set(re.findall(r"^ +log: (.+)\.log$", output, re.MULTILINE))


def _link_study_directory(root: Path, cache: Path) -> Path:
    """Return a new directory under `root` with symlinks to `cache` and to Snakemake's records."""
    directory = root.joinpath(*["study"] * (1 + cache.parts.count("..")))  # keeps `cache` inside `root`
    directory.mkdir(parents=True)
    paths = [path for path in Path(".snakemake").glob("*") if path.name != "iocache"]  # a dry run writes it
    paths += [] if cache.is_absolute() else [cache / stage for stage in OUTPUTS]
    for path in filter(Path.exists, paths):
        (directory / path).parent.mkdir(parents=True, exist_ok=True)
        (directory / path).symlink_to(path.absolute())
    return directory


def _list_producers(job: Job) -> list[str]:
    """Return the directories of the jobs whose outputs `job` reads."""
    return [path.rpartition("/")[0] for paths in job.inputs.values() for path in paths]
