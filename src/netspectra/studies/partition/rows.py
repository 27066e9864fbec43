"""The partition study's rows."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeFloat

from netspectra.studies.config import Name, Names, SharedConfig, StrictModel, check_distinct
from netspectra.studies.declarations import Declaration, RowSpec, skip_unused_methods
from netspectra.studies.variants import Variant, create_variants
from netspectra.tasks.table import BALANCED, PARTITION, UNBALANCED


class Instance(StrictModel):
    """A graph, and the number of parts."""

    dataset: Name
    k: Annotated[int, Field(ge=2)]


class Goal(StrictModel):
    """An objective, and the largest imbalance of the parts, if that is limited."""

    objective: Literal["ratio", "normalized"]
    balance: NonNegativeFloat | None = None


class Section(StrictModel):
    """The config section `partition`."""

    graphs: Annotated[list[Instance], AfterValidator(check_distinct)]
    goals: Annotated[list[Goal], AfterValidator(check_distinct)]
    methods: Names
    largest_component: bool


def declare_rows(section: Section, config: SharedConfig) -> list[Declaration]:
    """Return a row for each graph, objective and balance, and each method that supports that balance."""
    variants = [variant for name in section.methods for variant in create_variants(name, config)]
    rows = list(_declare_supported_rows(section, variants, config.seeds))
    return [*rows, *skip_unused_methods("partition", variants, rows)]


def _declare_supported_rows(section: Section, variants: list[Variant], seeds: list[int]) -> Iterator[RowSpec]:
    for instance, goal, variant in product(section.graphs, section.goals, variants):
        method, k = variant.method, instance.k
        if step := method.steps.get((PARTITION, UNBALANCED if goal.balance is None else BALANCED)):
            variant = replace(variant, method=replace(method, params={**method.params, **goal.model_dump()}))
            setting = f"k={k} {goal.objective}" + ("" if goal.balance is None else f" balance={goal.balance}")
            yield RowSpec(
                variant.create_row("partition", instance.dataset, PARTITION, setting, setting),
                variant,
                step,
                seeds,
                largest_component=section.largest_component,
                split_options={"k": k, **goal.model_dump()},
                feature_options={
                    "cut_eigenpairs": {"k": k, "objective": goal.objective},
                    "ratio_eigenpairs": {"k": k, "objective": "ratio"},
                },
                score_features=("cut_eigenpairs",),
            )
