"""The exception that is shown to users without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """Invalid user input. The message states the cause and the fix."""


def make_unknown_name_error(kind: str, name: str, valid_names: Iterable[str]) -> UserError:
    """Create the error for a name that is not in `valid_names`.

    Parameters
    ----------
    kind
        What the name identifies, such as `dataset`.
    name
        The rejected name.
    valid_names
        The accepted names.

    Returns
    -------
    UserError
        Suggests the closest match, or lists all valid names if none is close.
    """
    choices = sorted(valid_names)
    matches = get_close_matches(name, choices, n=1)
    hint = f"Did you mean '{matches[0]}'?" if matches else f"Choose from: {', '.join(choices)}."
    return UserError(f"unknown {kind} '{name}'. {hint}")
