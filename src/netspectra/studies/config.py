"""The parts of the config's schema that studies share. config.yaml gives the values."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    Tag,
    model_validator,
)

from netspectra.data.catalog import Dataset, catalog
from netspectra.errors import UserError, make_unknown_name_error

OWN_GRAPH_LOADER = "netspectra.io.own_graph:load"


def check_distinct(values: list[Any]) -> list[Any]:
    """Return `values`, or raise ValueError if one is repeated."""
    if repeated := [value for value in values if values.count(value) > 1]:
        raise ValueError(f"{repeated[0]} is listed twice")
    return values


def _expand_path(path: str) -> str:
    if set(expanded := os.path.expandvars(Path(path).expanduser())) & set("${}"):
        raise ValueError("the path contains a brace or an unset variable")
    return expanded


def _parse_exponent(value: Any) -> Any:
    """YAML parses `1e-4` as a string."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"-?\d+\.?\d*e[-+]?\d+", value) else value


Value = Annotated[Any, BeforeValidator(_parse_exponent)]
ExpandedPath = Annotated[str, AfterValidator(_expand_path)]
"""A path, in which `~` and `$VARIABLE` are expanded."""
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$", max_length=64)]
"""Names become directories, so they cannot contain a path separator."""
Names = Annotated[list[Name], AfterValidator(check_distinct)]
Seeds = Annotated[list[NonNegativeInt], Field(min_length=1), AfterValidator(check_distinct)]


class StrictModel(BaseModel):
    """A part of the config that refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class OwnGraph(StrictModel):
    """A graph in the user's files. The options after `splits` are those of the commands' reader."""

    edges: ExpandedPath
    labels: ExpandedPath | None = None
    attributes: ExpandedPath | None = None
    splits: ExpandedPath | None = None
    multilabel: bool | None = None
    header: bool | None = None
    separator: str | None = None
    columns: list[int | str] | None = None
    comments: str | None = None
    weights: bool | None = None
    encoding: str | None = None
    credit: str = ""


class Range(StrictModel):
    """A range of a search space, of integers if both bounds are integers."""

    low: int | float
    high: int | float
    log: bool = False

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.low > self.high or (self.log and self.low <= 0):
            raise ValueError("low must not exceed high, and must be above 0 on a log scale")
        return self


Grid = dict[str, Annotated[list[Value], Field(min_length=1), AfterValidator(check_distinct)]]
Choices = Annotated[
    list[Annotated[bool | int | float | str | None, BeforeValidator(_parse_exponent)]], Field(min_length=1)
]
Space = dict[
    str,
    Annotated[
        Annotated[Range, Tag("range")] | Annotated[Choices, Tag("choices")] | Annotated[None, Tag("null")],
        Discriminator(lambda given: {list: "choices", type(None): "null"}.get(type(given), "range")),
    ],
]
"""A search space. Null removes a parameter that an earlier config file added."""


class MethodEntry(StrictModel):
    """A variant of the registered method `base`; or the user's own, in a Python `file` or as a `command`."""

    base: Name | None = None
    file: Annotated[str, Field(pattern=r"\.py$")] | None = None
    command: list[str] = []
    does: list[Literal["embed", "classify", "links", "communities", "partition"]] = []
    needs: list[str] = []
    gpu: bool = False
    omit: list[str] = []
    params: dict[str, Value] = {}
    grid: Grid = {}
    tune: Space = {}
    checkpoint: ExpandedPath | None = None
    zero_shot: bool | None = None
    """Whether its own `classify` and `links` fit at most a linear head. None: if it is pretrained."""
    corpus: Names = []
    """The datasets that it was pretrained on, beyond those that its checkpoint records."""


class Pretraining(StrictModel):
    """The keys that every model's section under `pretrain` has."""

    corpus: Annotated[Names, Field(min_length=1)]
    checkpoint: ExpandedPath | None
    """A saved checkpoint to evaluate instead of pretraining."""
    seed: NonNegativeInt
    epochs: PositiveInt
    steps_per_epoch: PositiveInt
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat


class SagePretraining(Pretraining):
    """The section `pretrain.netfm_sage`."""

    width: Annotated[int, Field(ge=4)]
    whole_graph_limit: PositiveInt


class NetfmPretraining(Pretraining):
    """The section `pretrain.netfm`."""

    link_episodes: PositiveInt
    link_largest: Annotated[int, Field(ge=100)]
    link_batch: PositiveInt
    node_graphs: PositiveInt
    node_largest: Annotated[int, Field(ge=100)]


class Pretrain(StrictModel):
    """The section `pretrain`."""

    netfm: NetfmPretraining
    netfm_sage: SagePretraining


class StudySection(StrictModel):
    """The keys that the sections of the tuned studies share."""

    datasets: Names
    methods: Names
    seeds: Seeds | None
    """Overrides the run's seeds."""
    trials: NonNegativeInt
    """The tuner's budget for each method and split. With 0, the methods keep their defaults."""
    trials_on: dict[Name, NonNegativeInt] | None
    """Overrides `trials` for the named datasets."""

    def get_trial_count(self, dataset: str) -> int:
        """Return the tuner's budget on `dataset`."""
        return self.trials and (self.trials_on or {}).get(dataset, self.trials)


class SharedConfig(StrictModel):
    """The config keys that every study may read."""

    seeds: Seeds
    held_out: Names
    datasets: dict[Name, Dataset]
    graphs: dict[Name, OwnGraph]
    methods: dict[Name, MethodEntry]
    pretrain: Pretrain

    def get_dataset(self, name: str) -> Dataset:
        """Return the entry of `name` in the catalog, under `datasets` or under `graphs`."""
        if graph := self.graphs.get(name):
            options = graph.model_dump(exclude={"credit"}, exclude_none=True)
            return Dataset(loader=OWN_GRAPH_LOADER, options=options, credit=graph.credit)
        if dataset := self.datasets.get(name) or catalog().get(name):
            return dataset
        raise make_unknown_name_error("dataset", name, self.list_dataset_names())

    def list_dataset_names(self) -> list[str]:
        """Return the names in the catalog, under `datasets` and under `graphs`."""
        return [*catalog(), *self.datasets, *self.graphs]

    def check_held_out(self, model: str, names: list[str], key: str) -> None:
        """Raise UserError if the corpus of `model` contains one of `names`, which the config `key` lists."""
        for name in names:
            self.get_dataset(name)
            if name in getattr(self.pretrain, model).corpus:
                raise UserError(
                    f"'{name}' is held out, as {key} lists it, "
                    f"so it cannot be in pretrain.{model}.corpus. Remove it from one of them."
                )
