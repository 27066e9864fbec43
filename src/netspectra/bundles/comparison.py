"""Compare a stored table with its recomputed form, cell by cell."""

import csv
import io
import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import takewhile
from math import isclose, isnan
from typing import NamedTuple

RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 1e-9, 1e-12
"""Summation order, and so the last digits, can depend on the processor."""
FLOAT_PATTERN = re.compile(r"(-?\d+(?:\.\d+)?e[-+]?\d+|-?\d+\.\d+)")
CSV_KEY_COLUMN_COUNT, MAX_EXCERPT_LENGTH = 6, 80


class Cell(NamedTuple):
    """A text, and where a reader finds it in its file."""

    location: str
    text: str


def are_close(first: float, second: float) -> bool:
    """Return whether two numbers are equal within the tolerances, or both NaN."""
    is_close = isclose(first, second, rel_tol=RELATIVE_TOLERANCE, abs_tol=ABSOLUTE_TOLERANCE)
    return is_close or (isnan(first) and isnan(second))


def compare_cells(name: str, stored_text: str, expected_text: str) -> Iterator[str]:
    """Yield a message for each cell that differs between two versions of the member `name`."""
    if stored_text == expected_text:
        return
    split_cells = {"csv": _split_csv, "html": _split_html}.get(name.rpartition(".")[2], _split_markup)
    try:
        stored, expected = split_cells(stored_text), split_cells(expected_text)
    except (csv.Error, ValueError) as error:
        yield f"{name}: cannot be parsed: {error}"
        return
    if len(stored) != len(expected):
        yield f"{name}: has {len(stored):,} cells, expected {len(expected):,}"
    for actual, recomputed in zip(stored, expected, strict=False):
        if not _are_equivalent(actual.text, recomputed.text):
            yield f"{name}, {actual.location}: {_describe_difference(actual.text, recomputed.text)}"
            if len(stored) != len(expected):
                return  # later cells are misaligned


def _are_equivalent(first: str, second: str) -> bool:
    if first == second:
        return True
    first_parts, second_parts = FLOAT_PATTERN.split(first), FLOAT_PATTERN.split(second)
    return first_parts[::2] == second_parts[::2] and all(
        map(are_close, map(float, first_parts[1::2]), map(float, second_parts[1::2]), strict=True)
    )


def _describe_difference(stored: str, expected: str) -> str:
    common_length = len(list(takewhile(bool, map(str.__eq__, stored, expected, strict=False))))
    start = max(0, common_length - MAX_EXCERPT_LENGTH // 2)
    stored, expected = (text[start : start + MAX_EXCERPT_LENGTH] for text in (stored, expected))
    return f"is {stored!r}, expected {expected!r}"


def _split_csv(text: str) -> list[Cell]:
    header, *rows = csv.reader(io.StringIO(text))
    return [Cell("header", name) for name in header] + [
        Cell(f"{'/'.join(row[:CSV_KEY_COLUMN_COUNT])}, column {column}", value)
        for row in rows
        for column, value in zip(header, row, strict=True)
    ]


def _split_markup(text: str) -> list[Cell]:
    """Split Markdown or LaTeX at its column separators, which remain in the cells."""
    return [
        Cell(f"line {number}", cell)
        for number, line in enumerate(text.splitlines(), 1)
        for cell in re.split(r"(?<= [|&] )", line)
    ]


def _split_html(text: str) -> list[Cell]:
    parser = _PageParser()
    parser.feed(text)
    parser.close()
    return parser.cells


class _PageParser(HTMLParser):
    """Collects a page's tags, its text and its charts' data.

    Scripts and the rest of a chart's specification depend on the versions of Vega and Altair.
    """

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Cell] = []
        self._script_type: str | None = None
        self._figure_name: str | None = None

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        if tag == "script":
            self._script_type = dict(attributes).get("type")
        elif tag == "figure":
            self._figure_name = dict(attributes).get("data-name")
        self._add_cell(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        self._add_cell(f"</{tag}>")
        self._script_type = None
        if tag == "figure":
            self._figure_name = None

    def handle_data(self, data: str) -> None:
        if self._script_type == "application/json":
            self._add_cell(json.dumps(list(_find_chart_data(json.loads(data)))))
        elif self._script_type != "module" and data.strip():
            self._add_cell(data.strip())

    def _add_cell(self, text: str) -> None:
        figure = f" ({self._figure_name})" if self._figure_name else ""
        self.cells.append(Cell(f"line {self.getpos()[0]}{figure}", text))


def _find_chart_data(specification: object) -> Iterator[object]:
    """Yield the inline data of a Vega-Lite specification, without its names, which are hashes."""
    if isinstance(specification, list):
        for item in specification:
            yield from _find_chart_data(item)
    elif isinstance(specification, dict):
        for key, item in specification.items():
            if key == "datasets" and isinstance(item, dict):
                yield from item.values()
            elif key == "values":
                yield item
            else:
                yield from _find_chart_data(item)
