"""Escape the cells of delimited text that a spreadsheet would evaluate as formulas."""

import re

import pandas as pd

# Some locales also accept the full-width operators.
_OPERATOR = r"[\t\r]|\s*[-=+@\uff1d\uff0b\uff0d\uff20]"
_LITERAL = r"[-+](?:\d[\d.,]*|\.\d+)(?:[eE][-+]?\d+)?|@\w[\w.@]*|[-+@]+"
"""Signed numbers, user handles and bare signs, which have no operand or function call."""
_FORMULA = re.compile(rf"(?!(?:{_LITERAL})\Z)(?:{_OPERATOR})")


def is_formula(text: str) -> bool:
    """Test whether a spreadsheet would evaluate the cell `text` as a formula."""
    return _FORMULA.match(text) is not None


def escape_formula(text: str) -> str:
    """Prefix a formula with an apostrophe.

    Text that already looks escaped gets one too, so that the mapping is invertible.

    Parameters
    ----------
    text
        The content of one cell.

    Returns
    -------
    escaped
        `text`, with at most one more leading apostrophe.

    Examples
    --------
    >>> [escape_formula(text) for text in ("=1+1", "'=1+1", "-1", "@alice")]
    ["'=1+1", "''=1+1", '-1', '@alice']
    """
    return f"'{text}" if is_formula(text.lstrip("'")) else text


def unescape_formula(text: str) -> str:
    """Invert `escape_formula`."""
    return text.removeprefix("'") if is_formula(text.lstrip("'")) else text


def escape_formulas(table: pd.DataFrame) -> pd.DataFrame:
    """Return a copy of `table` with `escape_formula` applied to every string cell."""
    escaped = table.copy(deep=False)
    for name in table.select_dtypes(["object", "string"]):
        escaped[name] = table[name].map(lambda cell: escape_formula(cell) if isinstance(cell, str) else cell)
    return escaped
