"""What the supervised studies share: equally tuned methods on attributed graphs, and sweeps beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from netspectra.errors import make_unknown_name_error
from netspectra.registry import METHODS
from netspectra.studies.config import Grid, Name, Names, SharedConfig, Space, StrictModel, StudySection, Value
from netspectra.studies.declarations import Declaration, RowSpec, SkippedRow
from netspectra.studies.variants import create_variants
from netspectra.tasks.table import NODES, SUPERVISED, TASKS, ZERO_SHOT

TUNED, UNTUNED = "tuned", "untuned"


class Sweep(StrictModel):
    """Further rows, which are ranked among themselves. Each method is tuned first, and then varied."""

    methods: Names
    vary: Grid = {}
    tuned: bool = True
    """False keeps each method's defaults."""
    params: dict[str, Value] = {}
    """Overrides the study's."""
    tune: Space = {}
    """If given, replaces the study's whole search space."""
    datasets: Names | None = None
    """If given, restricts the study's datasets."""


class ComparisonSection(StudySection):
    """A supervised study's config section."""

    params: dict[str, Value]
    tune: Space
    """Like `params`, applies to each method that has the parameter and does not set it itself."""
    sweeps: dict[Name, Sweep | None]


def declare_node_rows(study: str, section: ComparisonSection, config: SharedConfig) -> Iterator[Declaration]:
    """Yield the node classification rows of `section`: its own methods, then its sweeps."""
    yield from declare_task_rows(study, section, config, NODES, section.datasets, section.methods)
    for name, sweep in section.sweeps.items():
        if sweep:
            datasets = [each for each in section.datasets if sweep.datasets is None or each in sweep.datasets]
            yield from declare_task_rows(study, section, config, NODES, datasets, sweep.methods, name)


def declare_task_rows(
    study: str,
    section: ComparisonSection,
    config: SharedConfig,
    task: str,
    datasets: Sequence[str],
    methods: Sequence[str],
    sweep_name: str = "",
) -> Iterator[Declaration]:
    """Yield a row of `task` for each dataset and each variant of `methods`.

    Parameters
    ----------
    study, section, config
        The study's name, its config section and the run's config.
    task, datasets, methods
        The rows.
    sweep_name
        The key in `section.sweeps` that overrides the section. It is the rows' setting and protocol.
    """
    if not sweep_name:
        _check_names(study, section, config)
    sweep = section.sweeps.get(sweep_name) or Sweep(methods=[])
    params, seeds = section.params | sweep.params, section.seeds or config.seeds
    variants = [
        replace(point, space=point.space if sweep.tuned else {})
        for name in methods
        for variant in create_variants(name, config, params, sweep.tune or section.tune)
        for point in variant.vary(sweep.vary)
    ]
    for dataset, variant in product(datasets, variants):
        entry, trials, steps = (
            config.get_dataset(dataset),
            section.get_trial_count(dataset),
            variant.method.steps,
        )
        protocol = sweep_name or (TUNED if variant.space and trials else UNTUNED)
        row = variant.create_row(study, dataset, task, sweep_name or SUPERVISED, protocol)
        if not (step := steps.get((task, SUPERVISED)) or steps.get((task, ZERO_SHOT))):
            yield SkippedRow(row, f"the method does not do {task.replace('_', ' ')}")
        elif entry.nodes and not (entry.attributes and (entry.classes or not TASKS[task].needs_labels)):
            yield SkippedRow(row, "the dataset lacks attributes or labels")
        else:
            yield RowSpec(
                row, variant, step, seeds, attributes=True, trials=trials, refit=params.get("refit") is True
            )


def _check_names(study: str, section: ComparisonSection, config: SharedConfig) -> None:
    """A parameter applies to whichever methods have it, so a misspelt one would silently apply to none."""
    sweeps = [sweep for sweep in section.sweeps.values() if sweep]
    listed = [
        *section.methods,
        *getattr(section, "link_methods", []),
        *(name for sweep in sweeps for name in sweep.methods),
    ]
    methods = [*METHODS.values(), *(v.method for name in listed for v in create_variants(name, config))]
    known = {parameter for method in methods for parameter in method.params}
    swept = (name for sweep in sweeps for name in (*sweep.params, *sweep.tune))
    for parameter in *section.params, *section.tune, *swept:
        if parameter not in known:
            raise make_unknown_name_error(f"parameter in {study}", parameter, known)
    for dataset in *(section.trials_on or {}), *(name for sweep in sweeps for name in sweep.datasets or []):
        config.get_dataset(dataset)
