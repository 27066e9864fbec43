"""The transfer study's rows."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Literal

from pydantic import AfterValidator, PositiveInt

from netspectra.errors import make_unknown_name_error
from netspectra.registry import Step
from netspectra.studies.config import Names, SharedConfig, StudySection, check_distinct
from netspectra.studies.declarations import Declaration, RowSpec, SkippedRow, skip_unused_methods
from netspectra.studies.variants import Variant, create_variants
from netspectra.tasks.table import FEW_SHOT, LINKS, SUPERVISED, TASKS, ZERO_SHOT


class Section(StudySection):
    """The config section `transfer`."""

    tasks: Names
    settings: Annotated[list[Literal["zero_shot", "few_shot", "supervised"]], AfterValidator(check_distinct)]
    shots: PositiveInt
    attributes: bool


def declare_rows(section: Section, config: SharedConfig) -> list[Declaration]:
    """Return a row for each method, dataset, task and setting."""
    known_tasks = [name for name, task in TASKS.items() if ZERO_SHOT in task.settings]
    for task in section.tasks:
        if task not in known_tasks:
            raise make_unknown_name_error("task in transfer.tasks", task, known_tasks)
    for dataset in section.datasets:
        config.get_dataset(dataset)
    variants = [variant for name in section.methods for variant in create_variants(name, config)]
    rows = [row for variant in variants for row in _declare_variant_rows(variant, section, config)]
    return [*rows, *skip_unused_methods("transfer", variants, rows)]


def _declare_variant_rows(variant: Variant, section: Section, config: SharedConfig) -> Iterator[Declaration]:
    if variant.method.model and not variant.method.checkpoint:
        config.check_held_out(variant.method.model, section.datasets, "transfer.datasets")
    for dataset, ((task, setting), step) in product(
        section.datasets, _select_steps(variant, section).items()
    ):
        shots, has_validation = section.shots if setting == FEW_SHOT else None, TASKS[task].has_validation
        protocol = f"{shots}-shot" if shots else "full" if has_validation else "no labels"
        row, entry = (
            variant.create_row("transfer", dataset, task, setting, protocol),
            config.get_dataset(dataset),
        )
        if TASKS[task].needs_labels and not (entry.classes or entry.options.get("labels")):
            yield SkippedRow(row, "the dataset has no labels")
        elif variant.method.needs_attributes and not section.attributes:
            yield SkippedRow(row, "the method requires attributes, and transfer.attributes is false")
        elif variant.method.needs_attributes and entry.nodes and not entry.attributes:
            yield SkippedRow(row, "the dataset has no attributes")
        else:
            # One label per class cannot be cross-validated.
            trials = section.get_trial_count(dataset) if has_validation and shots != 1 else 0
            yield RowSpec(
                row, variant, step, section.seeds or config.seeds, section.attributes, shots, trials
            )


def _select_steps(variant: Variant, section: Section) -> dict[tuple[str, str], Step]:
    """Return the steps that `section` requests, by task and by the setting that describes them."""
    method, entry = variant.method, variant.entry
    is_zero_shot = bool(entry.checkpoint or entry.corpus) if entry.zero_shot is None else entry.zero_shot
    steps: dict[tuple[str, str], Step] = {}
    for task, listed in product(section.tasks, section.settings):
        # Every method sees all visible edges, so a few link examples would restrict nothing.
        setting = ZERO_SHOT if (task, listed) == (LINKS, FEW_SHOT) else listed
        step = method.steps.get((task, ZERO_SHOT))
        if step and step.is_own and not is_zero_shot and TASKS[task].has_validation and setting != FEW_SHOT:
            steps[task, SUPERVISED] = step  # both settings give the same view
        elif (task, setting) in method.steps:
            steps[task, setting] = method.steps[task, setting]
    return {key: step for key, step in steps.items() if "/".join(key) not in entry.omit}
