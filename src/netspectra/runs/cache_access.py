"""Keep runs that share a cache from writing what another one uses.

Snakemake's locks cover one working directory, and it deletes a job's outputs before the job starts, so a lock
inside the job would come too late. A run therefore claims all its jobs in `onstart`.
"""

import atexit
import os
import random
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from netspectra.errors import UserError
from netspectra.sharing.claims import HEARTBEAT_SECONDS, Access, Claim
from netspectra.sharing.kept_runs import KeptRun, find_named_paths, load_runs, register_run
from netspectra.sharing.permissions import create_directory, is_shared, share_files
from netspectra.sharing.records import get_user_name
from netspectra.workflow.manifest import find_damaged_files
from netspectra.workflow.plan import MANIFEST, RESUME, SNAPSHOT_VARIABLE, Artifact, Plan

DIRECTORY_OPTIONS = "directory", "trial_directory"
"""The keys of Artifact.locations that name directories in the cache."""


def describe_run(plan: Plan, study_directory: Path) -> KeptRun:
    """Return what `plan`, of a run in the absolute `study_directory`, needs in its cache."""
    cache = Path(plan.config["site"]["cache"])
    paths = [
        *plan.artifacts,
        *plan.jobs,
        *(at for each in plan.artifacts.values() for at in _list_extra(each)),
    ]
    needs = sorted({str(Path(path).relative_to(cache)) for path in paths})
    named_paths = find_named_paths(study_directory / cache, plan.config, study_directory)
    return KeptRun(str(study_directory / plan.run_directory), get_user_name(), needs, named_paths)


class CacheAccess:
    """The claim of the run of `plan`. Create it before Snakemake builds the DAG."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._cache = plan, Path(plan.config["site"]["cache"])
        is_submitting = SNAPSHOT_VARIABLE not in os.environ
        self._planned_state = {at: _read_state(at) for at in plan.artifacts if is_submitting}
        self._pending: dict[Any, Access] = {}
        """By Snakemake's job."""
        self._lock, self._is_released = threading.Lock(), False

    def acquire(self, dag: Any) -> None:
        """Wait until no other run uses what the jobs of `dag` write, or writes what they read.

        If another process has changed those files since planning, Snakemake is started again.
        """
        self._pending = {job: self._describe_job(job) for job in dag.needrun_jobs()}
        self._claim = Claim(self._cache, str(self._plan.run_directory.absolute()))
        # The closing hook reads the published files, whatever the targets.
        published = (job for job, _ in self._plan.published.values() if self._plan.jobs[job].is_finished())
        self._published = self._get_keys(published)
        repairs = self._get_keys(path for job in self._plan.damaged for path in (job, Path(job).parent))
        access = self._sum_pending(repairs)
        if not access.writes and not os.access(self._cache, os.W_OK):
            return  # the run only reads another user's cache
        try:
            self._plan.run_directory.mkdir(parents=True, exist_ok=True)  # or the run counts as deleted
            register_run(self._cache, run := describe_run(self._plan, Path.cwd()))
            self._wait_for_access(access)
            atexit.register(self.release)
            self._prepare_directories()
            self._report_recomputed_jobs(run, access)
        except UserError as error:
            sys.exit(f"netspectra: {error}")
        threading.Thread(target=self._renew_claim, args=(dag,), daemon=True).start()

    def release(self) -> None:
        """Share what the remaining jobs have written, and withdraw the claim."""
        with self._lock:
            if self._is_released:
                return
            self._is_released = True
            unfinished = self._sum_pending().writes
            self._share_outputs(list(self._pending))
            for key in sorted(unfinished, reverse=True):
                with suppress(OSError):  # not empty
                    (self._cache / key).rmdir()
            self._claim.withdraw()

    def _wait_for_access(self, access: Access) -> None:
        announced = set()
        while True:
            others = self._claim.list_others()
            blocking = [other for other in others if other.writes & (access.writes | access.reads)]
            # A job that another run has finished, and still reads, is in no new DAG: so do not wait for it.
            if not blocking and self._is_outdated(access):
                _restart_snakemake()
            if not (blocking := blocking or list(filter(access.find_conflicts, others))):
                self._claim.publish(access)
                if not any(map(access.find_conflicts, self._claim.list_others())):
                    break
                self._claim.withdraw()
            for other in (other for other in blocking if other.owner not in announced):
                announced.add(other.owner)
                example = min(access.find_conflicts(other))
                print(f"netspectra: waiting for {other.owner}, which also uses {example}", file=sys.stderr)
            time.sleep(
                random.uniform(0.5, 1) * HEARTBEAT_SECONDS
            )  # two that withdrew retry at different times
        if self._is_outdated(access):
            self._claim.withdraw()
            _restart_snakemake()

    def _is_outdated(self, access: Access) -> bool:
        for artifact, planned in self._planned_state.items():
            (key,) = self._get_keys([artifact])
            changed = {f"{key}/{name}" for name, _ in planned ^ _read_state(artifact)}
            # Another batch of seeds changes which ones are missing.
            if changed and (key in access.writes or changed & access.reads):
                return True
        # A job looks damaged between the renames of its outputs and of its manifest.
        return not all(map(find_damaged_files, self._plan.damaged))

    def _describe_job(self, job: Any) -> Access:
        """A job writes its artifact too, whose batches share a resume file and must not overlap."""
        jobs = self._plan.jobs
        reads = [at for file in job.input if (at := str(Path(file).parent)) in jobs]
        writes: list[str] = []
        for directory in {str(Path(file).parent) for file in job.output} & jobs.keys():
            artifact = self._plan.artifacts[jobs[directory].artifact]
            writes += directory, artifact.directory
            (reads if artifact.stage == "graph" else writes).extend(_list_extra(artifact))
        return Access(self._get_keys(writes), self._get_keys(reads))

    def _sum_pending(self, repairs: frozenset[str] = frozenset()) -> Access:
        pending = self._pending.values()
        writes = repairs.union(*(each.writes for each in pending))
        return Access(writes, self._published.union(*(each.reads for each in pending)))

    def _prepare_directories(self) -> None:
        """Snakemake would create them under this user's umask, and cannot overwrite another's benchmark."""
        if is_shared(self._cache):
            for key in self._sum_pending().writes:
                create_directory(self._cache, self._cache / key)
                benchmark = self._cache / f"{key}.tsv"
                if f"{self._cache}/{key}" in self._plan.jobs and not os.access(benchmark, os.W_OK):
                    benchmark.unlink(missing_ok=True)
            for path in self._list_resume_files():
                if not os.access(path, os.R_OK):  # its run was killed before sharing it
                    path.unlink(missing_ok=True)

    def _list_resume_files(self) -> list[Path]:
        writes = self._sum_pending().writes
        artifacts = self._get_keys(job.artifact for job in self._plan.list_jobs("pretrain"))
        return [self._cache / key / RESUME for key in artifacts & writes]

    def _report_recomputed_jobs(self, run: KeptRun, access: Access) -> None:
        recomputed = {key for key in access.writes if (self._cache / key / MANIFEST).exists()}
        for other in load_runs(self._cache).values() if recomputed else ():
            if (
                other.user != run.user
                and (shared := recomputed & set(other.needs))
                and not other.is_deleted()
            ):
                print(
                    f"netspectra: recomputing {len(shared)} finished jobs that {other.directory} "
                    f"({other.user}) also uses. It gets the new results when it is next run or reported.",
                    file=sys.stderr,
                )

    def _renew_claim(self, dag: Any) -> None:
        """Release each job once Snakemake has finished with it, so that other runs need not wait for all."""
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            with self._lock, suppress(OSError, UserError):  # a full disk, for example, may be temporary
                if self._is_released:
                    return
                self._share_outputs(list(filter(dag.finished, self._pending)))
                for path in self._list_resume_files():
                    share_files(self._cache, path)
                self._claim.publish(self._sum_pending())

    def _share_outputs(self, jobs: list[Any]) -> None:
        for job in jobs:
            for key in self._pending.pop(job).writes:
                share_files(self._cache, self._cache / key)

    def _get_keys(self, paths: Iterable[str | Path]) -> frozenset[str]:
        """Users may reach the cache by different paths."""
        return frozenset(str(Path(path).relative_to(self._cache)) for path in paths)


def _list_extra(artifact: Artifact) -> list[str]:
    """Return the directories in the cache, besides its own, that `artifact` uses."""
    return [path for name in DIRECTORY_OPTIONS if (path := artifact.locations.get(name))]


def _read_state(artifact_directory: str) -> set[tuple[str, int]]:
    """Return the name and the manifest's modification time of each finished job."""
    state = set()
    for manifest in Path(artifact_directory).glob(f"*/{MANIFEST}"):
        with suppress(FileNotFoundError):
            state.add((manifest.parent.name, manifest.stat().st_mtime_ns))
    return state


def _restart_snakemake() -> NoReturn:
    """A DAG cannot be built twice. Exiting first lets Snakemake release its locks."""
    message = "netspectra: another process has changed the cache since planning"
    if "snakemake" not in Path(sys.argv[0]).parts[-2:]:  # called through its Python API
        sys.exit(f"{message}. Run again.")
    print(f"{message}, so Snakemake starts again", file=sys.stderr, flush=True)
    atexit.register(os.execv, sys.executable, [sys.executable, *sys.orig_argv[1:]])
    sys.exit(1)
