"""What the rules look up in the plan."""

import atexit
import inspect
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from uuid import uuid4

from netspectra.errors import UserError
from netspectra.methods.memory import export_memory_limit
from netspectra.slurm.status import LOGS_VARIABLE
from netspectra.workflow import publishing
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.plan import SNAPSHOT_VARIABLE, Job
from netspectra.workflow.scheduling import SITE_RESOURCES, Scheduler
from netspectra.workflow.snapshot import load_plan


class Run:
    """The Snakefile's view of the plan. A cluster job parses the Snakefile again, and loads the snapshot.

    Parameters
    ----------
    workflow, config
        The Snakefile's globals of those names. Only settings are read from `workflow`.
    environment_file
        The conda environment of the rules.
    """

    def __init__(self, workflow: Any, config: Mapping[str, Any], environment_file: Path) -> None:
        self._workflow, self._is_submitting = workflow, SNAPSHOT_VARIABLE not in os.environ
        self.uses_conda = "CONDA" in (each.name for each in workflow.deployment_settings.deployment_method)
        if self._is_submitting:
            from netspectra.workflow.planning import create_plan  # slow to import

            try:
                self.plan = create_plan(config, environment_file.read_text() if self.uses_conda else "")
            except UserError as error:
                sys.exit(f"netspectra: {error}")
        else:
            self.plan = load_plan(Path(os.environ[SNAPSHOT_VARIABLE]))
            export_memory_limit()
        self._scheduler = Scheduler(self.plan, self._is_on_cluster, _read_default_resources(workflow))
        self.cache, self.directory = Path(self.plan.config["site"]["cache"]), self.plan.run_directory

    def get_input(self, stage: str, name: str) -> Callable[[Any], list[str]]:
        """Return an input function for the files that a job of `stage` reads as `name`."""
        return _cache_signature(lambda wildcards: self._get_job(stage, wildcards).inputs.get(name, []))

    def get_options(self, stage: str) -> Callable[[Any], str]:
        """Return a params function for the flat options of a job of `stage`, as JSON.

        Nested options, such as saved settings, can exceed a command line. Jobs read them from the snapshot.
        """

        def format_options(wildcards: Any) -> str:
            options = self.plan.artifacts[self._get_job(stage, wildcards).artifact].options
            return json.dumps({key: each for key, each in options.items() if _is_flat(each)}, sort_keys=True)

        return _cache_signature(format_options)

    def get_resource(self, stage: str, name: str) -> Callable[..., Any]:
        """Return a function for the `threads`, or the resource `name`, of a job of `stage`."""
        compute = self._scheduler.compute_resources
        return lambda wildcards, attempt=1: compute(self._get_job(stage, wildcards).directory, attempt)[name]

    def get_site_resources(self, stage: str) -> dict[str, Any]:
        """Return a function for each SLURM resource of a job of `stage`: partition, account, GPU, etc."""
        return {name: self.get_resource(stage, name) for name in SITE_RESOURCES}

    def prepare_cluster(self) -> None:
        """Check the site before any job is submitted, and set what the profile's commands read."""
        job_name = f"netspectra-{uuid4().hex[:12]}"
        os.environ[LOGS_VARIABLE] = str(self.directory.absolute() / "logs" / "slurm" / job_name)
        if not self._is_on_cluster():
            return
        try:
            self._scheduler.check_site()
        except UserError as error:
            sys.exit(f"netspectra: {error}")
        os.environ["NETSPECTRA_LOGIN_PYTHON"] = sys.executable
        # After Ctrl-C, the executor does not cancel the jobs whose status it is checking.
        atexit.register(subprocess.run, ["scancel", f"--name={job_name}"])
        if self._workflow.executor_plugin.name == "slurm":
            os.environ["SQUEUE_ALL"] = "1"  # shows the jobs in hidden partitions
            print(
                "netspectra: the `slurm` executor waits for ever for a job that is pre-empted or no longer "
                f"listed. Replace profiles/slurm/config.yaml with {PIPELINE / 'profiles/slurm/config.yaml'}.",
                file=sys.stderr,
            )

    def list_outputs(self, *stages: str) -> list[str]:
        """Return the first output of each job of `stages`."""
        return [job.outputs[0] for job in self.plan.list_jobs(*stages)]

    def list_published(self, subdirectory: str) -> dict[str, str]:
        """Return the published files under a `subdirectory` of the run, each with its file in the cache."""
        prefix = f"{self.directory / subdirectory}/"
        return {name: source for name, (_, source) in self.plan.published.items() if name.startswith(prefix)}

    def list_study_results(self, wildcards: Any) -> list[str]:
        """Return the cached results of `wildcards.study`; for the overview, all results and checkpoints."""
        subdirectory = "" if wildcards.study == "overview" else f"results/{wildcards.study}"
        return list(self.list_published(subdirectory).values())

    def list_study_targets(self, study: str, _wildcards: Any) -> list[str | Path]:
        """Return the results and the export of `study`."""
        if study not in self.plan.config["studies"]:
            sys.exit(f"netspectra: the config's `studies` omits {study}. Add it there.")
        export = publishing.get_stamp(self.plan, f"export-{study}")
        models = self.list_published("pretrain") if study == "transfer" else {}
        return [*self.list_published(f"results/{study}").values(), *models.values(), export]

    def get_published_source(self, wildcards: Any) -> str:
        """Return the file in the cache of which `wildcards.file` is a copy."""
        if (name := str(self.directory / wildcards.file)) not in self.plan.published:
            sys.exit(f"netspectra: the config has no row or model that gives {name}.")
        return self.plan.published[name][1]

    def get_publish_trigger(self, wildcards: Any) -> list[str]:
        """Return an input that makes Snakemake copy `wildcards.file` again, if it is stale."""
        name = str(self.directory / wildcards.file)
        is_stale = Path(name).exists() and not publishing.is_current(self.plan, name)
        return [self._trigger.name] if is_stale else []

    def get_leaderboard_trigger(self, _wildcards: Any) -> list[str]:
        """Return an input that makes Snakemake build a stale leaderboard file that is itself a target."""
        is_target = any(Path(target).match("leaderboard.*") for target in self._workflow.dag_settings.targets)
        return [self._trigger.name] if is_target and not publishing.is_leaderboard_current(self.plan) else []

    @cached_property
    def _trigger(self) -> Any:
        """A temporary file that is newer than every output. A missing input alone outdates no output."""
        return NamedTemporaryFile(prefix="netspectra-stale-")

    def _is_on_cluster(self) -> bool:
        executor = self._workflow.executor_plugin
        is_on_cluster = bool(executor and executor.common_settings.non_local_exec)
        if is_on_cluster and self._is_submitting and not shutil.which("sbatch"):
            sys.exit("netspectra: no SLURM here (sbatch not found). Run `snakemake --cores all` instead.")
        return is_on_cluster

    def _get_job(self, stage: str, wildcards: Any) -> Job:
        return self.plan.jobs[f"{self.cache}/{stage}/{wildcards.artifact}/{wildcards.seeds}"]


def _cache_signature[Function: Callable[..., Any]](function: Function) -> Function:
    """Snakemake inspects an input function on every call, which is a tenth of the time to build the DAG."""
    vars(function)["__signature__"] = inspect.signature(function)
    return function


def _is_flat(value: object) -> bool:
    return not any(
        isinstance(each, dict | list) for each in (value.values() if isinstance(value, dict) else [value])
    )


def _read_default_resources(workflow: Any) -> dict[str, str]:
    """Return `--default-resources`. Snakemake drops a default whenever a rule has a function for that key."""
    defaults = workflow.resource_settings.default_resources
    return parse_default_resources(defaults.args if defaults else [])


def parse_default_resources(arguments: Iterable[str]) -> dict[str, str]:
    """Return the values of the `NAME=VALUE` arguments of `--default-resources`, without their quotes."""
    pairs = (argument.partition("=") for argument in arguments)
    return {name: value.strip("'\"") for name, _, value in pairs}
