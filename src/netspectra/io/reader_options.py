"""The options that resolve ambiguities in a graph file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from netspectra.errors import make_unknown_name_error


@dataclass(frozen=True)
class ReaderOptions:
    """How to parse a graph file. Fields that are None are inferred from the file.

    Parameters
    ----------
    header
        Whether a row names the columns.
    separator
        One character, `tab` or `space`.
    columns
        Source, target and optionally weight, each by name or 1-based index.
    comments
        The characters that start a comment line.
    weights
        Whether to use edge weights.
    encoding
        The text encoding.
    """

    header: bool | None = None
    separator: str | None = None
    columns: str | Sequence[str | int] | None = None
    comments: str | None = None
    weights: bool = True
    encoding: str = "utf-8"

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> Self:
        """Build from keyword arguments. Raise UserError for a name that is not a field."""
        field_names = [field.name for field in fields(cls)]
        for name in options:
            if name not in field_names:
                raise make_unknown_name_error("option", name, field_names)
        return cls(**options)
