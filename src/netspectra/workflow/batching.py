"""Turn artifacts into jobs.

A job loops over a batch of seeds, since starting one costs seconds. A finished job keeps its batch, and only
missing seeds form new ones, so adding a seed repeats nothing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import batched, count
from pathlib import Path

from netspectra.workflow.manifest import find_damaged_files, list_recorded_inputs
from netspectra.workflow.plan import MANIFEST, OUTPUTS, Artifact, Job, Plan
from netspectra.workflow.resources import choose_batch_size, needs_gpu, open_history

BATCH_NAME = re.compile(r"(\d+(?:_\d+)*)(?:-\d+)?")
"""The seeds, and a suffix if an earlier directory of those seeds was damaged."""
type Batches = dict[str, list[int]]
"""Seeds by job directory."""


def plan_jobs(plan: Plan) -> None:
    """Fill in `plan.jobs` and `plan.damaged`, and resolve `plan.published`."""
    seeds: dict[str, set[int]] = defaultdict(set)
    batches: dict[str, Batches] = {}
    consumers: dict[str, list[str]] = defaultdict(list)
    for artifact in reversed(plan.artifacts.values()):
        requested = seeds[artifact.directory] if artifact.per_seed else {0}
        own = batches[artifact.directory] = _choose_batches(
            plan, artifact, requested, consumers[artifact.directory]
        )
        for upstream in (each for directories in artifact.inputs.values() for each in directories):
            # All the seeds of a batch, so that a job's inputs do not depend on which of them a run requests.
            seeds[upstream].update(*([artifact.input_seeds] if artifact.input_seeds else own.values()))
            consumers[upstream] += own
    history = open_history(plan)
    for artifact in plan.artifacts.values():
        for directory, batch in batches[artifact.directory].items():
            read_seeds = artifact.input_seeds or batch
            inputs = {
                name: [
                    path
                    for at in upstream
                    for path in _list_files(plan.artifacts[at], batches[at], name, read_seeds)
                ]
                for name, upstream in artifact.inputs.items()
            }
            outputs = [f"{directory}/{file}" for file in (*OUTPUTS[artifact.stage], MANIFEST)]
            plan.jobs[directory] = Job(
                directory,
                artifact.directory,
                batch,
                inputs,
                outputs,
                needs_gpu(plan, artifact, batch, history),
            )
    for name, (artifact_directory, file) in plan.published.items():
        (directory,) = batches[artifact_directory]
        plan.published[name] = directory, f"{directory}/{file}"


def _list_files(upstream: Artifact, batches: Batches, name: str, seeds: list[int]) -> list[str]:
    """Return the output of `upstream` that is called `name`, or else its first, for each of `seeds`."""
    files = [*OUTPUTS[upstream.stage], MANIFEST]
    file = next((file for file in files if file.partition(".")[0] == name), files[0])
    if not upstream.per_seed:
        return [f"{next(iter(batches))}/{file}"]
    return [f"{directory}/{file}" for directory, batch in batches.items() if not set(batch).isdisjoint(seeds)]


def _choose_batches(plan: Plan, artifact: Artifact, requested: set[int], consumers: list[str]) -> Batches:
    """Return the batches that cover `requested`. `consumers` are the jobs that read the artifact."""
    batches: Batches = {}
    covered: set[int] = set()
    unusable, outputs = set(), OUTPUTS[artifact.stage]
    existing = sorted(path.name for path in Path(artifact.directory).glob("*/"))
    for directory, batch in _parse_batches(artifact, existing, requested, covered):
        damaged = find_damaged_files(directory)
        if damaged == [MANIFEST] and not any(Path(directory, file).exists() for file in (*outputs, MANIFEST)):
            continue  # an attempt that failed
        # Snakemake itself rebuilds a missing output, when a job needs it.
        if all(file in outputs and not Path(directory, file).exists() for file in damaged):
            batches[directory] = batch
            covered.update(batch)
            continue
        unusable.add(directory)
        if artifact.downloads and MANIFEST not in damaged and not any(map(find_damaged_files, consumers)):
            # The finished graph keeps its input. Only the target `downloads` requests the new job.
            batches[directory] = batch
        else:
            plan.damaged.append(directory)
    if requested - covered:
        # A deleted job keeps its path, or Snakemake would rerun its consumers for their changed inputs.
        recorded = sorted({Path(job) for each in consumers for job in list_recorded_inputs(each)})
        names = [job.name for job in recorded if job.parent.name == Path(artifact.directory).name]
        for directory, batch in _parse_batches(artifact, names, requested, covered):
            if directory not in unusable:
                batches[directory] = batch
                covered.update(batch)
    missing = sorted(requested - covered)
    for new_batch in batched(missing, choose_batch_size(plan, artifact) if missing[1:] else 1, strict=False):
        stem = f"{artifact.directory}/{'_'.join(map(str, new_batch))}"
        candidates = (f"{stem}-{number}" if number else stem for number in count())
        batches[next(path for path in candidates if path not in unusable)] = list(new_batch)
    return dict(sorted(batches.items()))


def _parse_batches(
    artifact: Artifact, names: list[str], requested: set[int], covered: set[int]
) -> Iterator[tuple[str, list[int]]]:
    """Yield the directory and the seeds of each of `names` that has a requested seed and no covered one."""
    for match in filter(None, map(BATCH_NAME.fullmatch, names)):
        batch = list(map(int, match[1].split("_")))
        if not requested.isdisjoint(batch) and covered.isdisjoint(batch):
            yield f"{artifact.directory}/{match[0]}", batch
