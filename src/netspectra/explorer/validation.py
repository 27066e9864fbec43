"""Validation of client input. A request can contain any value, regardless of the form's constraints."""

from collections.abc import Collection
from typing import Any

from netspectra.errors import UserError, make_unknown_name_error


def validate_choice(parameter: str, value: Any, choices: Collection[str]) -> str:
    """Check that a value is one of the allowed strings.

    Parameters
    ----------
    parameter
        Name to use in the error message.
    value
        Untrusted input.
    choices
        Allowed values.

    Returns
    -------
    str
        `value`.

    Raises
    ------
    UserError
        If `value` is not in `choices`.
    """
    if not isinstance(value, str) or value not in choices:
        raise make_unknown_name_error(parameter, str(value), choices)
    return value


def validate_integer(parameter: str, value: Any, minimum: int, maximum: int) -> int:
    """Check that a value is an integer in a range.

    Parameters
    ----------
    parameter
        Name to use in the error message.
    value
        Untrusted input.
    minimum, maximum
        Inclusive bounds.

    Returns
    -------
    int
        `value`.

    Raises
    ------
    UserError
        If `value` is out of range or its type is not exactly `int`.
    """
    if type(value) is not int or not minimum <= value <= maximum:
        raise UserError(f"{parameter} must be an integer from {minimum:,} to {maximum:,}; got {value!r}.")
    return value
