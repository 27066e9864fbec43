"""From a name in a study's list of methods to what its rows run."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any, Self

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.methods.user_methods import create_command_method, find_method
from netspectra.models.checkpoint import read_card
from netspectra.registry import METHODS, RESERVED_NAMES, Method
from netspectra.report.record import Row
from netspectra.studies.config import Grid, MethodEntry, Range, SharedConfig, Space
from netspectra.tasks.table import FEW_SHOT, LINKS, SUPERVISED, TASKS, ZERO_SHOT


@dataclass(frozen=True)
class Variant:
    """A method with the parameters, checkpoint and search space that the config gives it."""

    stem: str
    """Its name without the `varied` parameters."""
    method: Method
    entry: MethodEntry
    corpus: Collection[str]
    """The names of the graphs that its model was pretrained on."""
    space: dict[str, Any]
    varied: dict[str, Any] = field(default_factory=dict)
    """Parameters that are set after tuning."""

    @property
    def name(self) -> str:
        return _format_name(self.stem, self.varied)

    def vary(self, grid: Grid) -> Iterator[Self]:
        """Return a copy for each point of `grid`. The copies share one search."""
        _check_parameters(grid, self.stem, self.method.params)
        return (replace(self, varied=point) for point in _iterate_grid(grid))

    def create_row(self, study: str, dataset: str, task: str, setting: str, protocol: str) -> Row:
        """Return this variant's row of the leaderboard."""
        params, ignores = dict(self.method.params), " ".join(self.method.ignores)
        return Row(
            study, dataset, task, setting, self.name, params, protocol, ignores, dataset in self.corpus
        )


def create_variants(
    name: str, config: SharedConfig, params: dict[str, Any] | None = None, tune: Space | None = None
) -> list[Variant]:
    """Resolve a method's name. Each parameter comes from the first of these that has it: the entry's
    `grid`, `params` and `tune`; the study's `tune` and `params`; the method's default.

    Parameters
    ----------
    name
        A built-in method, an installed one, a file, or a key of the config's `methods`.
    config
        The run's config.
    params, tune
        The study's parameters and search space. Without `tune`, the method's own space applies.

    Returns
    -------
    One variant, or one for each point of the entry's grid, named as in `node2vec[p=0.5,q=2]`.
    """
    if entry := config.methods.get(name):
        method = _omit_steps(_create_method(name, entry), entry.omit, name)
    else:
        entry, method = MethodEntry(), find_method(name, config.methods)
    if not entry.command:
        _check_parameters(
            [*entry.params, *entry.grid, *entry.tune], str(entry.base or entry.file), method.params
        )
    params, tune = (
        {key: value for key, value in shared.items() if key in method.params}
        for shared in (params or {}, method.space if tune is None else tune)
    )
    space = {
        key: values.model_dump() if isinstance(values, Range) else values
        for key, values in (tune | entry.tune).items()
        if values is not None and key not in {*entry.params, *entry.grid}
    }
    if "refit" in space:
        raise UserError(
            f"{name} tunes `refit`, which would score a trial on its training data. Set it instead."
        )
    method, corpus = _resolve_checkpoint(method, config)
    defaults = {**dict.fromkeys(space), **method.params, **params, **entry.params}
    return [
        Variant(_format_name(name, point), replace(method, params=defaults | point), entry, corpus, space)
        for point in _iterate_grid(entry.grid)
    ]


def _iterate_grid(grid: Grid) -> Iterator[dict[str, Any]]:
    return (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))


def _format_name(stem: str, point: dict[str, Any]) -> str:
    return f"{stem}[{','.join(f'{key}={value}' for key, value in point.items())}]" if point else stem


def _check_parameters(parameters: Iterable[str], owner: str, known: Collection[str]) -> None:
    for parameter in parameters:
        if parameter not in known:
            raise make_unknown_name_error(f"parameter of {owner}", parameter, known or ["(it has none)"])


def _omit_steps(method: Method, omitted: list[str], name: str) -> Method:
    known = {"/".join(key) for key in method.steps}
    for (task, setting), step in method.steps.items():
        if setting == ZERO_SHOT and step.is_own and TASKS[task].has_validation:
            known.add(f"{task}/{SUPERVISED}")  # the transfer study may list the step there
        if (task, setting) == (LINKS, ZERO_SHOT):
            known.add(f"{task}/{FEW_SHOT}")  # a row of release 0.1, which stored configs may omit
    for row in omitted:
        if row not in known:
            raise make_unknown_name_error(f"task/setting of {name}", row, known)
    return replace(
        method, steps={key: step for key, step in method.steps.items() if "/".join(key) not in omitted}
    )


def _create_method(name: str, entry: MethodEntry) -> Method:
    if name in RESERVED_NAMES and entry.base != name:
        raise UserError(f"methods.{name} would hide the built-in method of that name. Rename it.")
    if sum(map(bool, (entry.base, entry.file, entry.command))) != 1:
        raise UserError(f"methods.{name} must give one of `base`, `file` and `command`.")
    if entry.command and not entry.does:
        raise UserError(f"methods.{name} must say what its command `does`, such as [embed].")
    if not entry.command and (entry.does or entry.needs or entry.gpu):
        raise UserError(f"methods.{name}: does, needs and gpu are for commands. A file sets NEEDS and GPU.")
    if entry.command:
        method = create_command_method(entry.command, entry.does, entry.needs, entry.gpu)
    else:
        method = find_method(entry.base or str(entry.file))
    if entry.checkpoint and method.id in METHODS and not method.model:
        raise UserError(f"methods.{name}: {entry.base} is not pretrained, so it takes no checkpoint.")
    return replace(method, checkpoint=Path(entry.checkpoint)) if entry.checkpoint else method


def _resolve_checkpoint(method: Method, config: SharedConfig) -> tuple[Method, list[str]]:
    """Return `method` with the saved checkpoint that it should read, if any, and its pretraining corpus."""
    if method.model is None:
        return method, []
    pretraining = getattr(config.pretrain, method.model)
    if not (path := method.checkpoint or pretraining.checkpoint):
        return method, pretraining.corpus
    card = read_card(Path(path))
    if card["model"] != method.model:
        raise UserError(f"{path} is a checkpoint of {card['model']}. Give one of {method.model}.")
    return replace(method, checkpoint=Path(path)), card["corpus"]
