"""Validated access to a baseline's numeric parameters."""

from numbers import Integral, Real

from netspectra.errors import UserError
from netspectra.tasks.context import Context


def get_number(context: Context, name: str, low: float, high: float) -> float:
    """Return `context.params[name]`. Raise UserError unless it is a number from `low` to `high`."""
    value = context.params[name]
    if not isinstance(value, Real) or not low <= float(value) <= high:
        raise UserError(f"{name} must be a number from {low:g} to {high:g}; got {value!r}.")
    return float(value)


def get_integer(context: Context, name: str, low: int) -> int:
    """Return `context.params[name]`. Raise UserError unless it is an integer of at least `low`."""
    value = context.params[name]
    if not isinstance(value, Integral) or int(value) < low:
        raise UserError(f"{name} must be an integer >= {low}; got {value!r}.")
    return int(value)
