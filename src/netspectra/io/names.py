"""Node names. A node is identified by its name as a string in Unicode normal form NFC."""

from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from netspectra.errors import UserError

FLOAT_INTEGER_LIMIT = 2**53


def format_node_name(value: Any) -> str:
    """Convert `value` to a name. 1.0 becomes `1`, since pandas casts integers with gaps to float."""
    if isinstance(value, float | np.floating) and value.is_integer():
        if abs(float(value)) >= FLOAT_INTEGER_LIMIT:
            raise UserError(
                f"the float id {value} is >= 2**53 and has lost precision. Store ids as integers or strings."
            )
        return str(int(value))
    return normalize("NFC", str(value))


def format_node_names(values: pd.Series) -> pd.Series:
    """Apply `format_node_name` to `values`. A missing value becomes the empty string."""
    if isinstance(values.dtype, pd.StringDtype):
        text = values.fillna("")
        return text.str.normalize("NFC") if text.str.contains(r"[^\x00-\x7f]").any() else text
    codes, distinct = pd.factorize(values)
    return pd.Series(pd.array([*map(format_node_name, distinct), ""], "string").take(codes), values.index)


def compute_membership_mask(names: Any, others: Any) -> np.ndarray:
    """Compute `isin(names, others)` on object arrays, avoiding Arrow's slow per-element conversion."""
    return pd.Index(np.asarray(names, object), object).isin(np.asarray(others, object))


def argsort_names(names: np.ndarray) -> np.ndarray:
    """Return the indices that sort `names`: integers by value, then other names by code point."""
    is_integer = np.strings.isdigit(names)
    return np.lexsort((names, np.strings.str_len(names) * is_integer, ~is_integer))


def describe_near_duplicates(names: pd.Series) -> list[str]:
    """Return one note if some `names` differ only in case, spacing or punctuation, or else []."""
    non_numeric = names[~names.str.fullmatch(r"[-+.0-9]+")]
    canonical = non_numeric.str.normalize("NFKC").str.lower().str.replace("[\\s.,'\u2019_-]", "", regex=True)
    duplicates = canonical[canonical.duplicated()]
    if duplicates.empty:
        return []
    first, second = non_numeric[canonical == duplicates.iloc[0]].iloc[:2]
    count_text = format_count(len(duplicates), "near-duplicate name")
    return [f"kept {count_text} distinct, such as {first!r} and {second!r}"]


def format_count(count: int, noun: str) -> str:
    """Format `count` with `noun`, pluralised as needed: `1 edge`, `1,000 edges`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
