"""Infer a table's endpoint and weight columns, and extract its edges."""

import re
from itertools import combinations

import numpy as np
import pandas as pd

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.io.edge_list import BenchmarkHeader, EdgeList
from netspectra.io.header import (
    NUMBER_PATTERN,
    WEIGHT_KEYWORDS,
    find_keyword_columns,
    find_named_endpoints,
    find_paired_columns,
)
from netspectra.io.names import compute_membership_mask, describe_near_duplicates, format_count
from netspectra.io.reader_options import ReaderOptions
from netspectra.io.table import Table

COLUMNS_HINT = "Pass --columns SOURCE,TARGET or --columns SOURCE,TARGET,WEIGHT, by name or 1-based index."
OVERLAP_SAMPLE_ROWS = 100_000
UNIX_TIME_RANGES = (1e8, 4e9), (1e11, 4e12)
"""Plausible timestamps in seconds and in milliseconds."""


def parse_edge_table(table: Table, options: ReaderOptions) -> EdgeList:
    """Extract the edges from a table.

    Parameters
    ----------
    table
        One row per edge.
    options
        The reader options. Unless `columns` is set, the columns are inferred.

    Returns
    -------
    EdgeList
        With node names in order of first appearance.

    Raises
    ------
    UserError
        If the table is empty, a cell is invalid, or the columns are ambiguous.
    """
    if table.cells.empty:
        raise UserError(f"{table.origin} has no edges. Check that the file is not truncated.")
    if options.columns is None:
        columns = infer_endpoint_columns(table, COLUMNS_HINT)
        columns += _infer_weight_column(table, columns) if options.weights else []
    else:
        columns = _resolve_columns_option(table, options)
    table.note_unused_columns(
        columns, " (--columns can name one as the weight)" * (len(columns) == 2 and options.weights)
    )
    source, target = endpoints = [table.get_node_names(column) for column in columns[:2]]
    codes, names = pd.factorize(pd.concat(endpoints))
    weights = None
    if len(columns) == 3:
        weights = table.parse_numbers(columns[2])
        table.check_cells(
            np.isnan(weights), columns[2], "is not a numeric weight. Correct it, or pass --no-weights."
        )
    if table.text:
        _check_numeric_ids(table, options, source, target, pd.Series(names))
        table.notes.extend(describe_near_duplicates(pd.Series(names)))
    # Codes are assigned in order of appearance, so a name first occurs where the running maximum increases.
    first_indices = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    raw_columns = [
        table.cells[column] if table.text else table.cells[column].astype(object) for column in columns[:2]
    ]
    nodes = pd.concat(raw_columns).iloc[first_indices].to_numpy(object)
    pairs = codes.reshape(2, -1).T
    return EdgeList(
        table.origin,
        names.to_numpy(str),
        pairs,
        weights,
        table.notes,
        nodes,
        benchmark_header=_parse_benchmark_header(table),
    )


def infer_endpoint_columns(table: Table, hint: str) -> list[int]:
    """Find the source and target columns from the header, or else take the first two.

    Parameters
    ----------
    table
        One row per pair.
    hint
        The fix to suggest if the columns are ambiguous.

    Returns
    -------
    columns
        The two column indices.

    Raises
    ------
    UserError
        If the table has one column or resembles a matrix, or other columns overlap more in their values.
    """
    if table.column_count < 2:
        raise UserError(
            f"{table.origin} has {table.column_count} column; pairs require 2. Check --separator."
        )
    header = table.header or []
    if named_columns := find_named_endpoints(header) or find_paired_columns(header):
        return named_columns
    excluded_columns = find_keyword_columns(header, WEIGHT_KEYWORDS) + table.unnamed_columns
    candidates = [
        column
        for column in range(table.column_count)
        if column not in excluded_columns or table.column_count - len(excluded_columns) < 2
    ]
    if table.column_count > max(len(table.cells) - 1, 4):
        raise UserError(
            f"{table.origin} looks like a matrix ({len(table.cells)} rows, {table.column_count} columns), "
            "not a list of pairs. Save it as an edge list or .npz."
        )
    if len(candidates) > 2:
        values = {
            column: set(table.get_strings(column).head(OVERLAP_SAMPLE_ROWS).tolist()) - {""}
            for column in candidates[:8]
        }
        default_overlap, *other_overlaps = (
            _compute_jaccard_index(values[a], values[b]) for a, b in combinations(values, 2)
        )
        if max(other_overlaps) > max(default_overlap, 0.3):
            raise UserError(
                f"{table.origin}: cannot infer the endpoints among {table.column_count} columns. {hint}"
            )
    return candidates[:2]


def _compute_jaccard_index(first: set[str], second: set[str]) -> float:
    """Compute the Jaccard index, treating fewer than 10 shared integers as coincidence."""
    shared = first & second
    if len(shared) < 10 and all(name.isdigit() for name in shared):
        return 0
    return len(shared) / len(first | second)


def _infer_weight_column(table: Table, endpoints: list[int]) -> list[int]:
    if table.header:
        named_columns = [
            column
            for column in find_keyword_columns(table.header, WEIGHT_KEYWORDS)
            if column not in endpoints
        ]
        if len(named_columns) > 1:
            raise UserError(f"{table.origin} has {len(named_columns)} weight columns. {COLUMNS_HINT}")
        return named_columns
    if table.column_count == 2:
        return []
    message = (
        f"is in a column that most rows omit. Quote names that contain the separator. Or: {COLUMNS_HINT}"
    )
    for column in range(2, table.column_count):
        is_filled = table.get_strings(column) != ""
        table.check_cells(is_filled & (is_filled.mean() <= 0.5), column, message)
    third_column = table.parse_numbers(2)
    if np.isnan(third_column).all():
        if not compute_membership_mask(table.get_strings(0), table.get_strings(1)).any():
            raise UserError(
                f"{table.origin}: column 3 is not numeric, and there is no header. {COLUMNS_HINT}"
            )
        return []
    if any(
        ((third_column > low) & (third_column < high) & (third_column == third_column.round())).all()
        for low, high in UNIX_TIME_RANGES
    ):
        raise UserError(f"{table.origin}: column 3 could be weights or timestamps. {COLUMNS_HINT}")
    return [2]


def _resolve_columns_option(table: Table, options: ReaderOptions) -> list[int]:
    requested = options.columns.split(",") if isinstance(options.columns, str) else options.columns or []
    column_indices = {str(column + 1): column for column in range(table.column_count)}
    column_indices |= {name: column for column, name in enumerate(table.header or []) if not name.isdigit()}
    for name in (column_names := [str(name).strip() for name in requested]):
        if name not in column_indices:
            raise make_unknown_name_error("column", name, column_indices)
    columns = [column_indices[name] for name in column_names]
    if len(columns) not in (2, 3) or len(set(columns)) < len(columns):
        raise UserError(f"--columns requires 2 or 3 distinct columns; got {column_names}. {COLUMNS_HINT}")
    return columns if options.weights else columns[:2]


def _check_numeric_ids(
    table: Table, options: ReaderOptions, source: pd.Series, target: pd.Series, names: pd.Series
) -> None:
    """Report inconsistencies in a graph with mostly integer ids. Names are never rewritten."""
    is_integer = names.str.fullmatch(r"-?\d+")
    if 0 < (~is_integer).sum() < 3 * is_integer.sum():
        non_integers = names[~is_integer]
        count_text = format_count(len(non_integers), "other name")
        table.notes.append(f"among numbered nodes, {count_text} such as '{non_integers.iloc[0]}'")
    is_decimal = ~is_integer & names.str.fullmatch(NUMBER_PATTERN)
    decimal_ids = names[is_decimal].str.replace(r"\.0$", "", regex=True)
    duplicates = decimal_ids[compute_membership_mask(decimal_ids, names[is_integer])]
    if 2 * len(duplicates) > max(len(decimal_ids), 2):
        duplicate = duplicates.iloc[0]
        raise UserError(
            f"{table.origin} names nodes both as {duplicate} and as {duplicate}.0. Save its ids as integers."
        )
    if (
        options.header is None
        and not table.header
        and len(source) > 5
        and target.iloc[0] == str(len(source) - 1)
    ):
        node_count = pd.concat([source.iloc[1:], target.iloc[1:]]).nunique()
        if source.iloc[0] == str(node_count):
            raise UserError(
                f"{table.origin}: the first row could be an edge or the node and edge counts. "
                "Pass --header or --no-header."
            )


def _parse_benchmark_header(table: Table) -> BenchmarkHeader | None:
    comments = table.text.comments if table.text else []
    match = re.fullmatch(r"\s*#\s*(\S+)\s+(\d+)\s+(\d+)\s+(\d+)\s*", comments[0]) if comments else None
    return BenchmarkHeader(match[1], int(match[2]), int(match[3]), int(match[4])) if match else None
