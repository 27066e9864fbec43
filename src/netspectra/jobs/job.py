"""Run a rule's script for each seed of a job, and write the job's manifest."""

import json
import logging
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import numpy as np

from netspectra.digests import compute_file_digest
from netspectra.errors import UserError
from netspectra.failures import OUT_OF_MEMORY, record_failure
from netspectra.jobs.devices import select_device
from netspectra.methods.loading import load_function
from netspectra.methods.measurement import measure_cost
from netspectra.methods.memory import check_memory
from netspectra.models.precision import force_float32
from netspectra.sharing.job_lock import lock_job
from netspectra.sharing.permissions import relax_umask, share_files
from netspectra.store import save_json, write_atomically
from netspectra.workflow.fingerprint import parse_module
from netspectra.workflow.manifest import verify_file, write_manifest
from netspectra.workflow.plan import RESUME, SNAPSHOT_VARIABLE, Job, Plan
from netspectra.workflow.resources import record_timing
from netspectra.workflow.snapshot import load_plan
from netspectra.workflow.stage import COSTS, Stage, load_costs

log = logging.getLogger("netspectra.jobs.job")


def run_job(
    plan: Plan, job: Job, script: Path, paths: Mapping[str, list[Path]], options: Mapping[str, Any]
) -> None:
    """Call the `run` of `script` for each seed. The outputs appear together, once all seeds have succeeded.

    Parameters
    ----------
    plan, job
        The job and the snapshot that has it.
    script
        A file in scripts/.
    paths, options
        The rule's inputs and outputs by name, and the artifact's options.
    """
    artifact, directory = plan.artifacts[job.artifact], Path(job.directory)
    inputs = {
        name: files for name, files in paths.items() if not any(file.parent == directory for file in files)
    }
    for file in (file for files in inputs.values() for file in files):
        verify_file(file)
    spec = spec_from_file_location(f"netspectra_script_{script.stem}", script)
    assert spec and spec.loader
    spec.loader.exec_module(module := module_from_spec(spec))
    functions = artifact.functions
    # Imports are not part of a method's cost. A search with saved settings usually needs none.
    for function in () if options.get("saved") else functions.values():
        load_function(function)
    _check_unchanged(plan, watched := [*plan.sources[artifact.code], *artifact.user_files])
    # A module that is imported by now is safe from later edits, so a long job survives them.
    modules = [module, *(each for name, each in sys.modules.items() if name.startswith("netspectra"))]
    imported = {Path(str(each.__file__)).resolve() for each in modules}
    _check_memory(inputs.get("visible", []), functions.values(), options.get("k", 0))
    device = select_device(plan.config["site"]["device"]) if job.gpu else "cpu"
    options, resume = {**options, **artifact.locations}, directory.with_name(RESUME)
    trial_logs = (Path(options.get("trial_directory", directory), f"{seed}.json") for seed in job.seeds)
    is_partial = bool(options.get("saved")) or resume.exists() or any(map(Path.exists, trial_logs))
    cache = Path(plan.config["site"]["cache"])
    with lock_job(cache, directory), ExitStack() as stack:  # renames in reverse order, so the manifest last
        stack.enter_context(force_float32())  # bfloat16 support differs between nodes
        if artifact.downloads:  # another user may resume its partial files
            stack.enter_context(relax_umask(cache))
        manifest = stack.enter_context(write_atomically(paths["manifest"][0]))
        final = {name: files[0] for name, files in paths.items() if name not in (*inputs, "manifest")}
        outputs = {name: stack.enter_context(write_atomically(path)) for name, path in final.items()}
        stage = Stage(inputs, outputs, options, functions, 0, artifact.per_seed, device, resume, job.seeds)
        costs, seconds = {}, 0.0
        for seed in job.seeds:
            with measure_cost(device, artifact.uses_numba or "numba" in sys.modules) as cost:
                module.run(replace(stage, seed=seed))
            seed_costs = load_costs([*inputs.get("features", []), *inputs.get("embedding", [])], seed)
            seed_costs["/".join(directory.parts[-3:-1])] = cost
            costs[str(seed) if artifact.per_seed else "any"] = seed_costs
            seconds += cost["seconds"]
            log.info("seed %d took %.1f s", seed, cost["seconds"])
        _check_unchanged(plan, (path for path in watched if Path(path).resolve() not in imported))
        save_json(directory / COSTS, costs)
        files = {str(final[name]): file for name, file in outputs.items()}
        files |= {path: Path(path) for path in (str(directory / COSTS), *artifact.downloads)}
        write_manifest(manifest, files, [file for each in inputs.values() for file in each])
        share_files(cache, directory)
    resume.unlink(missing_ok=True)
    if not is_partial:
        record_timing(plan, job, device == "cuda", seconds)


def _check_memory(visible: list[Path], functions: Iterable[str], part_count: int) -> None:
    """Use the visible graph's true size, where the plan may have an estimate."""
    if visible:
        with np.load(visible[0]) as archive:
            indptr = archive[next(key for key in archive if key.endswith("adjacency_indptr"))]
        for function in functions:
            check_memory(function, len(indptr) - 1, int(indptr[-1]) // 2, part_count)


def _check_unchanged(plan: Plan, paths: Iterable[str]) -> None:
    for path in paths:
        content, syntax = plan.digests[path]
        if compute_file_digest(Path(path)) != content and (
            not syntax or parse_module(Path(path)).syntax != syntax
        ):
            raise UserError(f"{path} changed after this job was planned. Run snakemake again.")


def main(script: str, *arguments: str) -> int:
    """Run the job that the command line describes, record any exception, and return the exit status."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("netspectra").setLevel(logging.DEBUG)
    named: dict[str, list[str]] = {}
    for argument in arguments:
        if argument.startswith("--"):
            values = named.setdefault(argument.removeprefix("--"), [])
        else:
            values.append(argument)
    plan, (options,) = load_plan(Path(os.environ[SNAPSHOT_VARIABLE])), named.pop("options", ["{}"])
    job = plan.jobs[str(Path(named["manifest"][0]).parent)]
    try:
        paths = {name: list(map(Path, values)) for name, values in named.items()}
        run_job(plan, job, Path(script), paths, plan.artifacts[job.artifact].options | json.loads(options))
    except (Exception, SystemExit) as error:  # a method may call sys.exit
        if isinstance(error, UserError):
            cause = str(error)
        else:
            log.exception("the job failed")
            cause = f"{type(error).__name__}: {error}"
        record_failure(job.log, f"{OUT_OF_MEMORY}: {cause}" if isinstance(error, MemoryError) else cause)
        return 1
    return 0
