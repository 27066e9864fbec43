"""Launch a study with Snakemake. The form can only select among values that the config defines."""

import itertools
import re
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import yaml

from netspectra.errors import UserError
from netspectra.explorer.validation import validate_choice, validate_integer
from netspectra.explorer.workspace import Workspace
from netspectra.runs import liveness
from netspectra.studies.table import STUDIES
from netspectra.workflow.files import PIPELINE
from netspectra.workflow.planning import create_plan

LOCAL_EXECUTOR = "here"
CONFIG_FILENAME, LOG_FILENAME = "config.yaml", "snakemake.log"
SWEEPS_KEY, TRIALS_KEY = "sweeps", "trials"
MAX_SEED_COUNT, MAX_CORE_COUNT = 1000, 1024


def list_studies(workspace: Workspace) -> list[str]:
    """List the studies that have a section in the config.

    Parameters
    ----------
    workspace
        Provides the config.

    Returns
    -------
    list
        Study names, in config order.
    """
    return [name for name in workspace.raw_config if name in STUDIES]


def list_executors() -> list[str]:
    """List `LOCAL_EXECUTOR` and the path of each Snakemake profile under `profiles/`."""
    return [LOCAL_EXECUTOR, *sorted(str(path.parent) for path in Path("profiles").glob("*/config.yaml"))]


def format_choice(item: Any) -> str:
    """Format an element of a config list as a dropdown label.

    Parameters
    ----------
    item
        A scalar or a mapping.

    Returns
    -------
    str
        The label. For a mapping, its first value followed by the other keys and values.
    """
    if isinstance(item, dict):
        first_key, *other_keys = item
        return ", ".join([str(item[first_key]), *(f"{key} {item[key]}" for key in other_keys)])
    return str(item)


def get_form_defaults(workspace: Workspace, study: str) -> dict[str, Any]:
    """Return the editable fields of a study and their initial values.

    Parameters
    ----------
    workspace
        Provides the config.
    study
        Study name.

    Returns
    -------
    dict
        The lists, integers and booleans of the study's section, and the names of its enabled sweeps.
    """
    section = workspace.raw_config[study]
    sweep_names = [name for name, sweep in (section.get(SWEEPS_KEY) or {}).items() if sweep]
    fields: dict[str, Any] = {
        key: value for key, value in section.items() if isinstance(value, list | int) and key != "seeds"
    }
    if section.get("trials_on"):
        fields[TRIALS_KEY] = None  # The trial count differs between datasets.
    return fields | ({SWEEPS_KEY: sweep_names} if sweep_names else {})


def get_form_choices(workspace: Workspace, study: str) -> dict[str, dict[str, Any]]:
    """Return the allowed elements of each list field of a study.

    Parameters
    ----------
    workspace
        Provides the config.
    study
        Study name.

    Returns
    -------
    dict
        Field name to label to element. The elements come from the current config, the default config
        and, for dataset fields, the user's graphs.
    """
    choices, user_datasets = {}, [*workspace.config.graphs, *workspace.config.datasets]
    for key, value in get_form_defaults(workspace, study).items():
        if isinstance(value, list):
            user_items = user_datasets if key.endswith("datasets") else []
            default_items = [] if key == SWEEPS_KEY else workspace.default_config[study].get(key) or []
            choices[key] = {format_choice(item): item for item in (*value, *user_items, *default_items)}
    return choices


def build_study_section(workspace: Workspace, study: str, form: dict[str, Any]) -> dict[str, Any]:
    """Apply the form's values to the config section of a study.

    Parameters
    ----------
    workspace
        Provides the config.
    study
        Study name.
    form
        Untrusted values by field name: labels for a list, "true" or "false" for a boolean, or an integer.

    Returns
    -------
    dict
        The updated copy of the section.

    Raises
    ------
    UserError
        If a field name or value is invalid.
    """
    section = workspace.raw_config[study]
    fields, choices = get_form_defaults(workspace, study), get_form_choices(workspace, study)
    for key, value in form.items():
        if validate_choice("option", key, fields) in choices:
            labels = [validate_choice(f"choice of {key}", label, choices[key]) for label in value or []]
            fields[key] = [choices[key][label] for label in labels]
        elif isinstance(fields[key], bool):
            fields[key] = value == "true"
        elif key == TRIALS_KEY and value in (None, ""):
            fields[key] = None
        else:
            fields[key] = validate_integer(key, value, 0, 10**6)
    # The section's `seeds` and `trials_on` would override the form's seed count and trial count.
    if "seeds" in section:
        fields["seeds"] = None
    if TRIALS_KEY in fields:
        fields |= {TRIALS_KEY: section[TRIALS_KEY]} if fields[TRIALS_KEY] is None else {"trials_on": None}
    if SWEEPS_KEY in fields:  # Mappings are merged with the default config, so only null disables a sweep.
        selected_sweeps = {name: section[SWEEPS_KEY][name] for name in fields[SWEEPS_KEY]}
        fields[SWEEPS_KEY] = dict.fromkeys(section[SWEEPS_KEY]) | selected_sweeps
    return section | fields


def build_run_config(
    workspace: Workspace, study: str, run_name: str, seed_count: Any, form: dict[str, Any]
) -> dict[str, Any]:
    """Build the complete config of a run, and plan it to report errors before Snakemake starts.

    Parameters
    ----------
    workspace, study, form
        As in `build_study_section`.
    run_name
        Value of the config's `name`.
    seed_count
        Untrusted number of seeds.

    Returns
    -------
    dict
        The config, including the selected graphs that were added in the explorer.

    Raises
    ------
    UserError
        If a value is invalid or the plan has no scoring job.
    """
    section = build_study_section(workspace, study, form)
    selected_items = [item for value in section.values() if isinstance(value, list) for item in value]
    selected_graphs = {
        name: entry.model_dump(exclude_defaults=True)
        for name, entry in workspace.config.graphs.items()
        if name in selected_items
    }
    config = workspace.raw_config | {
        "name": run_name,
        "studies": [study],
        "seeds": list(range(validate_integer("runs", seed_count, 1, MAX_SEED_COUNT))),
        study: section,
        "graphs": workspace.raw_config["graphs"] | selected_graphs,
    }
    if not any(row.result for row in create_plan(config).rows):
        raise UserError(
            f"The selection for study '{study}' produces no results. "
            "Select a dataset, a task and a method that supports the task."
        )
    return config


def launch_study(
    workspace: Workspace,
    study: Any,
    run_name: Any,
    seed_count: Any,
    form: dict[str, Any],
    executor: Any,
    core_count: Any,
) -> str:
    """Validate the form and start Snakemake in a new session, so that it outlives the explorer.

    Parameters
    ----------
    workspace, study, seed_count, form
        As in `build_run_config`.
    run_name
        Name of a new directory under `outputs/`. If empty, the first unused `<study>-<number>`.
    executor
        An element of `list_executors()`.
    core_count
        Value of `--cores`; used only with `LOCAL_EXECUTOR`.

    Returns
    -------
    str
        The run name.

    Raises
    ------
    UserError
        If an argument is invalid or the run directory exists.
    """
    study = validate_choice("study", study, list_studies(workspace))
    default_names = (f"{study}-{number}" for number in itertools.count(1))
    run_name = str(run_name or "").strip() or next(
        name for name in default_names if not Path("outputs", name).exists()
    )
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", run_name, re.ASCII):
        raise UserError(
            "The run name must be at most 64 ASCII letters, digits, dots, hyphens and underscores, "
            f"and start with a letter or digit; got {run_name!r}."
        )
    config = build_run_config(workspace, study, run_name, seed_count, form)
    run_directory = Path("outputs", run_name)
    if validate_choice("executor", executor, list_executors()) == LOCAL_EXECUTOR:
        executor_arguments = ["--cores", str(validate_integer("cores", core_count, 1, MAX_CORE_COUNT))]
    else:
        executor_arguments = ["--profile", executor]
    cache_directory = Path(config["site"]["cache"]).absolute()
    if run_directory.exists() or cache_directory.is_relative_to(run_directory.absolute()):
        raise UserError(
            f"Run directory {run_directory} exists or is reserved for the cache. "
            "Use another run name; the new run reuses all finished jobs."
        )
    run_directory.mkdir(parents=True)
    config_path, log_path = run_directory / CONFIG_FILENAME, run_directory / LOG_FILENAME
    config_path.write_text(yaml.safe_dump(config, sort_keys=False), encoding="utf-8")
    command = [
        *(sys.executable, "-P", "-m", "snakemake", study, "leaderboard"),
        *("--snakefile", str(PIPELINE / "Snakefile"), "--configfile", str(config_path)),
        *executor_arguments,
    ]
    with log_path.open("wb") as log_file:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log_file, stderr=log_file, start_new_session=True
        )
    liveness.record_process(run_directory, process.pid, log_path)
    threading.Thread(target=process.wait, daemon=True).start()
    return run_name
