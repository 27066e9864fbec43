"""Read node attributes from a table with a node column, or from a matrix indexed by node id."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from netspectra.errors import UserError
from netspectra.io.containers import validate_sparse_matrix
from netspectra.io.graphs import ParsedGraph
from netspectra.io.header import LABEL_KEYWORDS, NODE_KEYWORDS, find_keyword_columns
from netspectra.io.names import format_count
from netspectra.io.node_tables import (
    NodeReferences,
    extract_node_references,
    find_node_column,
    infer_row_node_ids,
    read_node_table,
)
from netspectra.io.table import Table, get_format_suffix, is_path, log_read_summary, translate_read_errors

MAX_MAGNITUDE = 1e30
MIN_VOCABULARY_COLUMNS = 100
"""A table of this many columns is taken to be a bag of words."""


def read_attributes(source: Any, parsed: ParsedGraph) -> tuple[NodeReferences, sp.csr_array]:
    """Read numeric node attributes.

    Parameters
    ----------
    source
        A path to a table or to a .npy or .npz matrix, a DataFrame, or a dense or sparse matrix.
    parsed
        The graph that the nodes refer to.

    Returns
    -------
    references
        The node of each row.
    values
        Shape (row_count, attribute_count), float32.

    Raises
    ------
    UserError
        If a node is duplicated, a value is not finite, or no column is numeric.
    """
    if is_path(source) and get_format_suffix(path := Path(source)) in (".npy", ".npz"):
        with translate_read_errors(path):
            matrix = (
                np.load(path)
                if get_format_suffix(path) == ".npy"
                else validate_sparse_matrix(sp.load_npz(path))
            )
        return _parse_attribute_matrix(str(path), matrix, parsed.index)
    if isinstance(source, pd.DataFrame) and not find_keyword_columns(
        list(map(str, source.columns)), NODE_KEYWORDS
    ):
        source = source.reset_index(drop=True).assign(node=list(source.index))
    if is_path(source) or isinstance(source, pd.DataFrame):
        return _parse_attribute_table(read_node_table(source, "the attributes", parsed), parsed.index)
    return _parse_attribute_matrix(
        "the attributes", source if sp.issparse(source) else np.asarray(source), parsed.index
    )


def _parse_attribute_table(table: Table, known_names: pd.Index) -> tuple[NodeReferences, sp.csr_array]:
    node_column = find_node_column(table, known_names)
    message = "is a duplicate node. Provide one row per node, with its name in a column named `node`."
    references = extract_node_references(table, known_names, node_column)
    table.check_cells(table.get_strings(node_column).duplicated(), node_column, message)
    # A label column would leak the targets. In a bag of words, however, `class` is an ordinary term.
    label_columns = find_keyword_columns(
        table.header, LABEL_KEYWORDS if table.column_count < MIN_VOCABULARY_COLUMNS else {"label"}
    )
    excluded_columns = [node_column, *label_columns, *table.unnamed_columns]
    columns = {}
    for column in (column for column in range(table.column_count) if column not in excluded_columns):
        values = table.parse_numbers(column)
        if not np.isnan(values).all():
            message = (
                "is not a finite number. Impute it (for example, with the column mean) or drop the column."
            )
            table.check_cells(~(np.abs(values) < MAX_MAGNITUDE), column, message)
            columns[column] = values.astype(np.float32)
    if not columns:
        raise UserError(f"{table.origin} has no numeric column. One-hot encode categorical columns.")
    table.note_unused_columns([node_column, *columns])
    table.log_summary(
        f"{format_count(len(columns), 'attribute')} of {format_count(len(table.cells), 'node')}"
    )
    return references, sp.csr_array(np.column_stack(list(columns.values())))


def _parse_attribute_matrix(
    origin: str, matrix: Any, known_names: pd.Index
) -> tuple[NodeReferences, sp.csr_array]:
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf" or not matrix.shape[1]:
        raise UserError(
            f"{origin} must be a numeric matrix with one row per node; "
            f"got shape={matrix.shape}, dtype={matrix.dtype}."
        )
    values = sp.csr_array(matrix.astype(np.float32))
    node_ids = infer_row_node_ids(origin, matrix.shape[0], known_names)
    if not (np.abs(values.data) < MAX_MAGNITUDE).all():
        raise UserError(
            f"{origin}: found NaN, infinity or a magnitude >= {MAX_MAGNITUDE:g}. "
            "Impute these values (for example, with the column mean)."
        )
    count_text = format_count(values.shape[1], "attribute")
    log_read_summary(f"{origin}: {count_text} of the nodes {node_ids[0]} to {node_ids[-1]}, in that order")
    return NodeReferences(node_ids.astype(str), node_ids), values
