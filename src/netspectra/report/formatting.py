"""Display formats of names and numbers."""

import re
from collections.abc import Iterable
from math import isnan

from netspectra.report.directions import get_direction
from netspectra.tasks.table import HIGHER

METRIC_DISPLAY_NAMES = {
    **{name: name.upper() for name in ("auc", "ap", "mrr", "nmi", "ami", "ari")},
    **{"roc_auc": "ROC-AUC", "top5": "top-5 accuracy", "hits@50": "Hits@50", "hits@100": "Hits@100"},
    **{f"{average}_f1": f"{average}-F1" for average in ("macro", "micro", "weighted")},
    "gap": "gap to the bound",
}
MINUS = "\N{MINUS SIGN}"


def format_metric_name(metric: str) -> str:
    """Format a metric name for display.

    Parameters
    ----------
    metric
        Metric name, with an optional `/reference` suffix.

    Returns
    -------
    str
        For example `AUC (degree matched)` for `auc/degree_matched`.
    """
    name, _, reference = metric.partition("/")
    suffix = f" ({replace_underscores(reference)})" if reference else ""
    return METRIC_DISPLAY_NAMES.get(name, replace_underscores(name)) + suffix


def replace_underscores(name: str) -> str:
    """Return `name` with a space for each underscore."""
    return name.replace("_", " ")


def capitalise_first(text: str) -> str:
    """Return `text` with its first character in upper case and the others unchanged."""
    return text[:1].upper() + text[1:]


def make_slug(*parts: str) -> str:
    """Join strings into an ASCII identifier.

    Parameters
    ----------
    *parts
        Arbitrary strings.

    Returns
    -------
    str
        A hyphen-separated string that is valid as a file name and as an HTML id.
    """
    return re.sub(r"[^\w.@=-]+", "-", "-".join(parts), flags=re.ASCII).strip("-.")


def format_score(value: float, metric: str) -> str:
    """Format a score with the precision of its metric.

    Parameters
    ----------
    value
        The score. NaN gives an empty string.
    metric
        Metric name.

    Returns
    -------
    str
        Three decimals if higher is better. Otherwise at least four significant digits, since cuts and
        part sizes have arbitrary scale.
    """
    if isnan(value):
        return ""
    if get_direction(metric) == HIGHER:
        return f"{value:.3f}"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{round(value, 9):.4g}"


def format_duration(seconds: float) -> str:
    """Format a duration in seconds, minutes or hours.

    Parameters
    ----------
    seconds
        The duration.

    Returns
    -------
    str
        About two significant digits and a unit, such as `2.5 min`.
    """
    if seconds < 0.01:
        return "< 0.01 s"
    unit_seconds, unit = (3600, "h") if seconds >= 6000 else (60, "min") if seconds >= 100 else (1, "s")
    value = seconds / unit_seconds
    return f"{value:.{2 if value < 1 else 1 if value < 10 else 0}f} {unit}"


def format_p_value(p_value: float) -> str:
    """Format `p_value` with three decimals or as `< 0.001`. NaN gives an empty string."""
    return "" if isnan(p_value) else "< 0.001" if p_value < 0.001 else f"{p_value:.3f}"


def format_count(count: int, noun: str, plural: str = "") -> str:
    """Format a count with its noun.

    Parameters
    ----------
    count
        The number of items.
    noun, plural
        The singular, and the plural if it is not the singular with `s` appended.

    Returns
    -------
    str
        For example `1,200 graphs`.
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def join_names(names: Iterable[str]) -> str:
    """Join one or more `names` as in `a, b and c`."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
