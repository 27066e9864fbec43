"""The key of a row's search, and the settings that a run's searches selected."""

from pathlib import Path
from typing import Any

from netspectra.store import load_json
from netspectra.studies.declarations import RowSpec
from netspectra.studies.saved_settings import SettingsBySeed, write_settings
from netspectra.studies.search_key import OWN_GRAPH, SearchKey
from netspectra.workflow.plan import Plan, Search
from netspectra.workflow.planner import Planner, list_own_files


def create_search_key(planner: Planner, spec: RowSpec, fixed: dict[str, Any]) -> SearchKey:
    """Return the key of the search of `spec`, in which the parameters `fixed` are not tuned."""
    config, name, method = planner.config, spec.row.dataset, spec.variant.method
    dataset = config.get_dataset(name)
    files = [planner.watch_file(path) for path in list_own_files(dataset)]
    return SearchKey(
        dataset=dataset.loader if name in config.datasets else OWN_GRAPH if name in config.graphs else name,
        data=[dataset.options, [file.sha256 for file in dataset.files], files],
        task=spec.row.task,
        attributes=spec.attributes,
        shots=spec.shots,
        trials=spec.trials,
        refit=spec.refit and "refit" not in fixed,
        method=method.id,
        fixed=fixed,
        space=spec.variant.space,
        method_files=[
            planner.watch_file(path) for path in (*filter(None, [method.checkpoint]), *method.files)
        ]
        + planner.fingerprint_user_code(tuple(step.function for step in (spec.step, method.embed) if step)),
    )


def write_tuned(plan: Plan) -> None:
    """Write tuned/<study>.yaml in the run's directory, with the settings of each finished search."""
    studies: dict[str, list[tuple[str, str, SettingsBySeed]]] = {}
    for digest, search in plan.searches.items():
        if settings := load_settings(plan, search):
            studies.setdefault(search.study, []).append((search.name, digest, settings))
    for study, searches in studies.items():
        write_settings(plan.run_directory / "tuned" / f"{study}.yaml", searches)


def load_settings(plan: Plan, search: Search) -> SettingsBySeed:
    """Return the saved settings of `search`, updated with those that its finished jobs selected."""
    settings = dict(search.saved)
    for job in plan.jobs.values():
        if job.artifact == search.artifact and job.is_finished():
            for seed, result in load_json(Path(job.outputs[0])).items():
                settings["0" if seed == "any" else seed] = result["settings"]
    return settings
