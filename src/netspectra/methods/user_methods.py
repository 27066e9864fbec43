"""Resolve a user-defined method: a Python file, an installed module behind an entry point, or a command."""

import ast
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.methods.source_files import find_command_files
from netspectra.registry import METHODS, PROBES, RESERVED_NAMES, Method, Step
from netspectra.tasks.table import TASKS

ENTRY_POINT_GROUP = "netspectra.methods"
AVAILABLE_FEATURES = ("structural", "svd", "eigenpairs")
ROWS_BY_VERB = {task.verb: [(name, setting) for setting in task.settings] for name, task in TASKS.items()}
"""For each function that a method may define besides `embed`: its (task, setting) pairs."""


def find_method(name: str, extra_names: Collection[str] = ()) -> Method:
    """Return the method called `name`.

    Parameters
    ----------
    name
        A built-in method, an installed entry point, or the path of a .py file.
    extra_names
        Further candidates for the suggestion in the error message, if `name` is unknown.
    """
    installed = _list_installed_methods(tuple(sys.path))
    if name in RESERVED_NAMES and name in installed:
        raise UserError(f"{installed[name]} registers '{name}', which is a built-in method. Rename it there.")
    if name in installed:
        if (spec := find_spec(installed[name])) is None or spec.origin is None:
            raise UserError(f"the method '{name}' requires the missing module {installed[name]}. Install it.")
        return _parse_method(installed[name], Path(spec.origin))
    if name in METHODS:
        return METHODS[name]
    if name.endswith(".py"):
        return _parse_method(name, Path(name))
    raise make_unknown_name_error("method", name, [*METHODS, *installed, *extra_names])


@cache
def _list_installed_methods(search_path: tuple[str, ...]) -> dict[str, str]:
    """Return modules by method name. This reads every package's metadata; `search_path` keys the cache."""
    return {point.name: point.module for point in entry_points(group=ENTRY_POINT_GROUP)}


def create_command_method(
    command: Sequence[str], does: Collection[str], needs: Sequence[str], gpu: bool
) -> Method:
    """Return a method that runs an external program.

    Parameters
    ----------
    command
        The program and its arguments. The files that it names, and their imports, become `Method.files`.
    does
        The verbs that it implements: `embed`, or keys of ROWS_BY_VERB.
    needs
        The features that it reads, from AVAILABLE_FEATURES.
    gpu
        Whether its jobs request a GPU.
    """
    method = _build_method("netspectra.methods.command", does, needs, gpu)
    return replace(method, params={"command": list(command)}, files=tuple(find_command_files(command)))


def _parse_method(module: str, source: Path) -> Method:
    """Parse `source` without importing it, so that planning needs none of the method's libraries."""
    constants: dict[str, Any] = {"NEEDS": (), "GPU": False, "PARAMS": {}, "IGNORES": ()}
    try:
        statements = ast.parse(source.read_bytes(), source).body
        for statement in statements:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ) if name in constants:
                    constants[name] = ast.literal_eval(value)
    except (OSError, SyntaxError) as error:
        raise UserError(f"cannot read the method in {source}: {error}") from None
    except ValueError:
        raise UserError(f"in {source}, {', '.join(constants)} must be literals, not expressions.") from None
    function_names = {statement.name for statement in statements if isinstance(statement, ast.FunctionDef)}
    if not function_names & {"embed", *ROWS_BY_VERB}:
        raise UserError(f"{source} defines none of embed, {', '.join(ROWS_BY_VERB)}. Add one.")
    method = _build_method(module, function_names, constants["NEEDS"], constants["GPU"])
    return replace(method, params=constants["PARAMS"], ignores=tuple(constants["IGNORES"]))


def _build_method(module: str, function_names: Collection[str], needs: Sequence[str], gpu: bool) -> Method:
    """A method that defines `embed` gets the shared probes for each task that it does not implement."""
    for need in needs:
        if need not in AVAILABLE_FEATURES:
            raise make_unknown_name_error("feature", need, AVAILABLE_FEATURES)
    embed = Step(f"{module}:embed", tuple(needs), gpu) if "embed" in function_names else None
    steps = {
        row: Step(
            f"{module}:{name}", (*needs, "embedding") if embed and name != "partition" else tuple(needs), gpu
        )
        for name in ROWS_BY_VERB
        if name in function_names
        for row in ROWS_BY_VERB[name]
    }
    return Method((PROBES if embed else {}) | steps, embed, ignores=())
