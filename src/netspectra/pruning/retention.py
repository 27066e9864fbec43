"""Find what a cache must keep: all that a kept run needs, that a process claims, or that a config names."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from netspectra.errors import UserError
from netspectra.pruning.inventory import CacheFile
from netspectra.runs import liveness
from netspectra.runs.cache_access import describe_run
from netspectra.sharing.claims import Access, Claim
from netspectra.sharing.kept_runs import KeptRun, find_named_paths, load_runs
from netspectra.workflow.plan import LATEST_PLAN, MANIFEST
from netspectra.workflow.snapshot import load_plan


@dataclass(frozen=True)
class Retention:
    """The users of a cache."""

    runs: list[KeptRun]
    claims: list[Access]
    named_paths: set[str]

    def list_unneeded(self, files: Iterable[CacheFile]) -> list[CacheFile]:
        """Return those of `files` that the pipeline wrote, and that nothing needs."""
        candidates = [file for file in files if file.entry]
        needed = {entry for run in self.runs for entry in run.needs}
        needed = needed.union(*(claim.writes | claim.reads for claim in self.claims))
        for file in candidates if self.named_paths else ():
            if not self.named_paths.isdisjoint([file.path, *map(str, Path(file.path).parents)]):
                needed.add(str(file.entry))  # with its manifest, without which it counts as damaged
        return [file for file in candidates if file.entry not in needed]


def find_retention(cache: Path, claim: Claim, forgotten: Iterable[str] = ()) -> Retention:
    """Return what uses the absolute `cache`, besides `claim` and the run directories `forgotten`."""
    # In this order, since a run registers before it claims.
    claims, registered = claim.list_others(), list(load_runs(cache).values())
    runs = [run for run in registered if not run.is_deleted()]
    studies = {Path.cwd(), cache.parent.parent, *(Path(run.directory).parents[1] for run in registered)}
    known = {run.directory for run in runs}
    runs += [run for study in sorted(studies) for run in _find_unregistered_runs(cache, study, known)]
    runs = [run for run in runs if run.directory not in forgotten]
    named_paths = {path for run in runs for path in run.named_paths}
    for study in studies:  # a config need not have been run yet
        for path in (*study.glob("*.y*ml"), *study.glob("configs/*.y*ml")):
            with suppress(OSError, yaml.YAMLError):
                named_paths.update(find_named_paths(cache, yaml.safe_load(path.read_bytes()), study))
    return Retention(runs, claims, named_paths)


def _find_unregistered_runs(cache: Path, study: Path, known: set[str]) -> Iterator[KeptRun]:
    """Yield the runs in `study` that were moved there, or that an earlier release started."""
    for path in sorted(study.glob(f"outputs/*/{LATEST_PLAN}")):
        if str(path.parent) in known:
            continue
        try:
            plan = load_plan(path)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UserError(f"cannot read {path} ({error}), so what that run needs is unknown.") from None
        if (study / plan.config["site"]["cache"]).resolve() != cache:
            continue
        run = replace(describe_run(plan, study), directory=str(path.parent), user="")
        if all(job.outputs[-1].endswith(MANIFEST) for job in plan.jobs.values()):
            yield run
        elif liveness.is_alive(path.parent):  # release 0.1 has a directory for each seed
            seeds = (Path(job.artifact, str(seed)) for job in plan.jobs.values() for seed in job.seeds)
            yield replace(run, needs=sorted({*run.needs, *("/".join(each.parts[-3:]) for each in seeds)}))
        else:  # its results are in its own directory
            yield replace(run, needs=[])
