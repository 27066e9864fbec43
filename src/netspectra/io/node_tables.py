"""Read the inputs that refer to a graph's nodes: labels, splits, pairs and node lists."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from netspectra.errors import UserError
from netspectra.graph import TEST, TRAIN, UNUSED, VALID
from netspectra.io.edge_table import infer_endpoint_columns
from netspectra.io.graphs import ParsedGraph
from netspectra.io.header import LABEL_KEYWORDS, NODE_KEYWORDS, NUMBER_PATTERN, find_keyword_columns
from netspectra.io.names import argsort_names, compute_membership_mask, describe_near_duplicates, format_count
from netspectra.io.reader_options import ReaderOptions
from netspectra.io.table import MISSING_VALUES, Table, is_path, read_table

SPLIT_CODES = {"train": TRAIN, "valid": VALID, "val": VALID, "validation": VALID, "test": TEST, "": UNUSED}


@dataclass(frozen=True, eq=False)
class NodeReferences:
    """The nodes that an input refers to. They need not be in the graph.

    Parameters
    ----------
    names
        The node names as strings, of any shape.
    nodes
        The caller's object for each name, in the same shape.
    """

    names: np.ndarray
    nodes: np.ndarray


@dataclass(frozen=True, eq=False)
class NodeLabels:
    """The rows of a label table.

    Parameters
    ----------
    references
        The node of each row.
    classes
        Shape (row_count,), indices into `class_names`; -1 for a missing label.
    class_names
        Shape (class_count,), sorted strings.
    class_values
        Shape (class_count,), the caller's object for each class.
    """

    references: NodeReferences
    classes: np.ndarray
    class_names: np.ndarray
    class_values: np.ndarray


def read_labels(source: Any, parsed: ParsedGraph, multilabel: bool = False) -> NodeLabels:
    """Read node labels.

    Parameters
    ----------
    source
        A path or DataFrame with the columns `node` and `label`, a mapping or Series keyed by node, or a
        sequence indexed by node id.
    parsed
        The graph that the nodes refer to.
    multilabel
        Whether a node may have several distinct labels.

    Returns
    -------
    NodeLabels
        One entry per input row.

    Raises
    ------
    UserError
        If the columns are ambiguous, no node is labelled, or a node has conflicting labels.
    """
    if isinstance(source, pd.DataFrame) and source.shape[1] == 1:
        source = source.iloc[:, 0]
    if not (is_path(source) or isinstance(source, pd.DataFrame)):
        source = _convert_labels_to_frame(source, parsed.index)
    table = read_node_table(source, "the labels", parsed)
    node_column = find_node_column(table, parsed.index)
    other_columns = [
        column for column in range(table.column_count) if column not in (node_column, *table.unnamed_columns)
    ]
    candidates = [
        column for column in find_keyword_columns(table.header, LABEL_KEYWORDS) if column != node_column
    ] or other_columns
    if len(candidates) != 1:
        raise UserError(
            f"{table.origin} requires a `node` column and exactly one `label` column; "
            f"found {len(candidates)} label columns."
        )
    (label_column,) = candidates
    table.note_unused_columns([node_column, label_column])
    references = extract_node_references(table, parsed.index, node_column)
    values = table.get_strings(label_column)
    is_missing = values == ""
    if (values.str.fullmatch(NUMBER_PATTERN) | values.str.lower().isin(MISSING_VALUES)).all():
        is_missing = values.str.lower().isin(MISSING_VALUES)
    labelled_rows = np.flatnonzero(~is_missing)
    if not len(labelled_rows):
        raise UserError(
            f"{table.origin} has no labelled node. Fill in {table.describe_column(label_column)}."
        )
    distinct, first_indices, codes = np.unique(
        values.to_numpy(str)[labelled_rows], return_index=True, return_inverse=True
    )
    order, classes = argsort_names(distinct), np.full(len(values), -1)
    classes[labelled_rows] = np.argsort(order)[codes]
    if not multilabel:
        rows = pd.DataFrame({"node": references.names, "class": classes})[classes >= 0]
        conflicting_rows = rows.index[rows.duplicated("node") & ~rows.duplicated()]
        message = "has a second label. Keep one, or pass --multilabel."
        table.check_cells(np.isin(np.arange(len(classes)), conflicting_rows), node_column, message)
    if is_missing.any():
        table.notes.append(f"{format_count(int(is_missing.sum()), 'row')} without a label")
    table.notes.extend(describe_near_duplicates(pd.Series(distinct, dtype="string")))
    if len(distinct) > 2 and (singletons := distinct[np.bincount(codes) == 1]).size:
        table.notes.append(
            f"{format_count(len(singletons), 'label')} used only once, such as '{singletons[0]}'"
        )
    table.log_summary(
        f"{format_count(len(labelled_rows), 'labelled row')}, {format_count(len(distinct), 'distinct label')}"
    )
    return NodeLabels(
        references,
        classes,
        distinct[order],
        table.cells[label_column].to_numpy(object)[labelled_rows[first_indices[order]]],
    )


def read_splits(source: Any, parsed: ParsedGraph) -> tuple[NodeReferences, np.ndarray]:
    """Read train, validation and test splits.

    Parameters
    ----------
    source
        A path or DataFrame with a node column and, per split, a column of `train`, `valid`, `test` or
        empty cells.
    parsed
        The graph that the nodes refer to.

    Returns
    -------
    references
        The node of each row.
    codes
        Shape (split_count, row_count), int8, as in `Graph.splits`.
    """
    table = read_node_table(source, "the splits", parsed)
    node_column = find_node_column(table, parsed.index)
    references = extract_node_references(table, parsed.index, node_column)
    table.check_cells(
        table.get_strings(node_column).duplicated(),
        node_column,
        "is a duplicate node. Keep one row per node.",
    )
    split_columns = {
        column: table.get_strings(column).str.lower()
        for column in range(table.column_count)
        if column != node_column
    }
    split_columns = {
        column: values
        for column, values in split_columns.items()
        if values.isin(SPLIT_CODES.keys() - {""}).any()
    }
    if not split_columns:
        raise UserError(
            f"{table.origin} has no column with train, valid or test. Use the columns `node,split`."
        )
    for column, values in split_columns.items():
        table.check_cells(
            ~values.isin(SPLIT_CODES.keys()), column, "is not train, valid, test or empty. Correct it."
        )
    table.note_unused_columns([node_column, *split_columns])
    table.log_summary(format_count(len(split_columns), "split"))
    return references, np.array(
        [values.map(SPLIT_CODES).to_numpy(np.int8) for values in split_columns.values()]
    )


def read_pairs(source: Any, parsed: ParsedGraph) -> NodeReferences:
    """Read node pairs, preserving their order and duplicates.

    Parameters
    ----------
    source
        A path or DataFrame with source and target columns, or an array or iterable of pairs.
    parsed
        The graph that the nodes refer to.

    Returns
    -------
    NodeReferences
        Of shape (pair_count, 2).
    """
    if not (is_path(source) or isinstance(source, pd.DataFrame)):
        source = pd.DataFrame(source if isinstance(source, np.ndarray) else list(source))
    table = read_node_table(source, "the pairs", parsed)
    if table.cells.empty:
        raise UserError(f"{table.origin} has no pairs. Provide one `source,target` row per pair.")
    columns = infer_endpoint_columns(table, "Add the header `source,target`.")
    table.note_unused_columns(columns)
    endpoints = [
        NodeReferences(table.get_node_names(column).to_numpy(str), table.cells[column].to_numpy(object))
        for column in columns
    ]
    table.log_summary(format_count(len(table.cells), "pair"))
    return NodeReferences(
        np.column_stack([endpoint.names for endpoint in endpoints]),
        np.column_stack([endpoint.nodes for endpoint in endpoints]),
    )


def read_nodes(source: Any, parsed: ParsedGraph) -> NodeReferences:
    """Read a list of nodes.

    Parameters
    ----------
    source
        A path or DataFrame with one node per row, a string of comma-separated names, or a collection.
    parsed
        The graph that the nodes refer to.

    Returns
    -------
    NodeReferences
        In input order.
    """
    if isinstance(source, str) and not os.path.exists(source):  # noqa: PTH110, as Path raises on long strings
        source = [source] if source in parsed.index else [name.strip() for name in source.split(",")]
    if not (is_path(source) or isinstance(source, pd.DataFrame)):
        source = pd.DataFrame({"node": pd.Series(list(source), dtype=object)})
    table = read_node_table(source, "the nodes", parsed, split_on_spaces=False)
    if len(table.cells) == 1 and table.header is None:
        table = Table(table.origin, table.cells.T.set_axis([0], axis=1), None)
    node_column = find_node_column(table, parsed.index)
    table.note_unused_columns([node_column])
    table.log_summary(format_count(len(table.cells), "node"))
    return extract_node_references(table, parsed.index, node_column)


def read_node_table(
    source: Any, description: str, parsed: ParsedGraph, split_on_spaces: bool = True
) -> Table:
    """Call `read_table` with the encoding and the node names of `parsed`."""
    return read_table(
        source, description, ReaderOptions(encoding=parsed.encoding), parsed.index, split_on_spaces
    )


def find_node_column(table: Table, known_names: pd.Index) -> int:
    """Return the index of the column that contains the most of `known_names`.

    The candidates are the columns that match NODE_KEYWORDS, or else the first, second and last.
    """
    if table.cells.empty:
        raise UserError(f"{table.origin} has no rows. Check that the file is not truncated.")
    named_columns = find_keyword_columns(table.header, NODE_KEYWORDS)
    candidates = named_columns or sorted({0, min(1, table.column_count - 1), table.column_count - 1})
    match_counts = [
        int(compute_membership_mask(known_names, table.get_strings(column)).sum()) for column in candidates
    ]
    if table.column_count > 2 and max(match_counts) > 2 and match_counts.count(max(match_counts)) > 1:
        raise UserError(f"{table.origin} has several candidate node columns. Keep one, named `node`.")
    return candidates[match_counts.index(max(match_counts))]


def extract_node_references(table: Table, known_names: pd.Index, column: int) -> NodeReferences:
    """Return the nodes in `column`. Raise UserError if none of them is in `known_names`."""
    names = table.get_node_names(column)
    if not compute_membership_mask(names, known_names).any():
        raise UserError(
            f"{table.origin} matches none of the graph's nodes: it has names such as '{names.iloc[0]}', "
            f"and the graph has '{known_names[0]}'. Use the same node names in both."
        )
    return NodeReferences(names.to_numpy(str), table.cells[column].to_numpy(object))


def infer_row_node_ids(origin: str, row_count: int, known_names: pd.Index) -> np.ndarray:
    """Return the node id of each row of an unnamed array, counting from 0 or 1 to cover `known_names`."""
    for first_id in 0, 1:
        node_ids = np.arange(first_id, first_id + row_count)
        if compute_membership_mask(known_names, node_ids.astype(str)).all():
            return node_ids
    raise UserError(
        f"{origin}: {row_count:,} unnamed rows require node ids from 0 or 1, but the graph's "
        f"{len(known_names):,} nodes are not numbered to match. Pass a table with a `node` column."
    )


def _convert_labels_to_frame(source: Any, known_names: pd.Index) -> pd.DataFrame:
    if isinstance(source, Mapping | pd.Series):
        return pd.DataFrame(list(source.items()), columns=["node", "label"], dtype=object)
    labels = np.asarray(source, dtype=object)
    if labels.ndim != 1:
        raise UserError(
            f"labels must be 1-dimensional; got shape={labels.shape}. "
            "For multi-label data, pass a table with the columns `node` and `label`."
        )
    return pd.DataFrame({"node": infer_row_node_ids("the labels", len(labels), known_names), "label": labels})
