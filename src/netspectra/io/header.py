"""Detect the header row of a text table, and any title rows above it."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from netspectra.errors import UserError

ENDPOINT_KEYWORD_PAIRS = [
    ("source", "target"),
    ("source", "destination"),
    ("origin", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("src", "trg"),
    ("from", "to"),
    ("head", "tail"),
]
NODE_KEYWORDS = {"node", "nodes", "id", "name", "vertex"}
LABEL_KEYWORDS = {"label", "labels", "class", "target", "category", "community", "group"}
WEIGHT_KEYWORDS = {"weight", "weights", "edgeweight", "strength", "w"}
ROLE_KEYWORDS = {
    *("account", "actor", "author", "callee", "caller", "child", "cited", "citing", "coauthor", "customer"),
    *("employee", "end", "followee", "follower", "friend", "gene", "item", "manager", "neighbor"),
    *("neighbour", "node", "page", "paper", "parent", "person", "product", "protein", "receiver"),
    *("recipient", "sender", "start", "user", "vertex"),
}
"""Endpoint column names that could also be node names, so they count only if they occur nowhere else."""
MAX_PREAMBLE_ROWS = 20
SAMPLE_ROWS = 1000
NUMBER_PATTERN = r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?"


def normalise_column_name(name: str) -> str:
    """Remove case, punctuation and a trailing `node`, `id` or `name`: `From Node ID` becomes `from`."""
    return re.sub(r"(?<=.)(?:node)?(?:id|name)?$", "", re.sub(r"[\W_]", "", name.casefold()), count=1)


def find_keyword_columns(header: Sequence[str] | None, keywords: Iterable[str]) -> list[int]:
    """Return the indices of the columns in `header` whose normalised name is in `keywords`."""
    return [column for column, name in enumerate(header or ()) if normalise_column_name(name) in keywords]


def find_named_endpoints(header: Sequence[str]) -> list[int]:
    """Return the source and target columns if `header` matches ENDPOINT_KEYWORD_PAIRS, or else []."""
    keywords = [normalise_column_name(name) for name in header]
    for pair in ENDPOINT_KEYWORD_PAIRS:
        if all(keywords.count(keyword) == 1 for keyword in pair):
            return [keywords.index(keyword) for keyword in pair]
    return []


def find_paired_columns(header: Sequence[str]) -> list[int]:
    """Return the only two columns named like `id_1, id_2`, `geneA, geneB` or `u, v`, or else []."""
    keywords = [normalise_column_name(name) for name in header]
    pairs = [
        [keywords.index(a), keywords.index(b)] for a, b in ("uv", "ij") if a in keywords and b in keywords
    ]
    for column, name in enumerate(keywords):
        counterpart = name[:-1] + {"1": "2", "a": "b"}.get(name[-1:], "?")
        if len(name) > 1 and counterpart in keywords:
            pairs.append([column, keywords.index(counterpart)])
    return pairs[0] if len(pairs) == 1 else []


def score_header_row(row: Sequence[str], known_names: pd.Index) -> int:
    """Count the standard column names in `row`, up to 2. Return 0 unless they identify it as a header."""
    if find_named_endpoints(row):
        return 2
    column_names = [cell for cell in row if cell not in known_names]
    is_label_row = len(row) == 2 and len(column_names) == 1
    if known_names.empty or is_label_row or not find_keyword_columns(column_names, NODE_KEYWORDS):
        return 0
    return 1 + bool(find_keyword_columns(column_names, LABEL_KEYWORDS))


def find_header(
    origin: str, cells: pd.DataFrame, known_names: pd.Index, has_header: bool | None
) -> tuple[int, bool]:
    """Locate the first data row.

    Parameters
    ----------
    origin
        The name of the source, for messages.
    cells
        The rows of the file, as strings.
    known_names
        The graph's node names; empty when the graph itself is read.
    has_header
        Whether there is a header, or None to infer it.

    Returns
    -------
    data_start
        The number of rows above the data.
    has_header
        Whether the last of those rows is a header.

    Raises
    ------
    UserError
        If a row could be either a header or data.
    """
    leading_rows = cells.head(MAX_PREAMBLE_ROWS).to_numpy().tolist()
    scores = [score_header_row(row, known_names) for row in leading_rows]
    best_row = scores.index(max(scores))
    if (
        has_header is not False
        and scores[best_row]
        and not any(_has_node_name(cells, row, known_names, 1) for row in range(best_row))
    ):
        return best_row + 1, True
    widths = (cells.head(SAMPLE_ROWS) != "").to_numpy(bool).sum(axis=1)
    modal_width = int(pd.Series(widths).mode().max())

    def is_title_row(row: int) -> bool:
        omits_index_name = leading_rows[row][0] == "" and widths[row] == modal_width - 1
        return bool(widths[row] < min(modal_width, 2) or widths[row] > modal_width) and not omits_index_name

    data_start = 0
    while data_start < len(leading_rows) - 1 and not _is_data_row(cells, data_start, known_names):
        data_start += 1
    header_candidates = [row for row in range(data_start) if not is_title_row(row)]
    if has_header is not None:
        first_row = header_candidates[0] if header_candidates else data_start
        return first_row + has_header, has_header
    if not header_candidates:
        return data_start, False
    header, body = leading_rows[header_candidates[-1]], cells.iloc[data_start : data_start + SAMPLE_ROWS]
    numeric = (body[column].str.fullmatch(NUMBER_PATTERN).all() for column in body.columns[:3])
    all_known = not known_names.empty and all(
        any(cell in known_names for cell in row) for row in body.to_numpy()[:, :2]
    )
    has_keywords = (
        find_paired_columns(header)
        or find_keyword_columns(header, ROLE_KEYWORDS | WEIGHT_KEYWORDS)
        or header[0] == ""
    )
    if header_candidates[-1] == data_start - 1 and (has_keywords or all_known or any(numeric)):
        return data_start, True
    hint = (
        "Pass --header or --no-header" if known_names.empty else "Add a header with the standard column names"
    )
    raise UserError(
        f"{origin}: line {cells.index[header_candidates[0]]} could be a header or a row of data. {hint}."
    )


def _has_node_name(cells: pd.DataFrame, row: int, known_names: pd.Index, column_count: int) -> bool:
    """Test whether one of the row's first `column_count` cells is a known node or recurs below."""
    names = [name for name in cells.iloc[row, :column_count] if name]
    return any(name in known_names or (cells.iloc[row + 1 :, :2] == name).any(axis=None) for name in names)


def _is_data_row(cells: pd.DataFrame, row: int, known_names: pd.Index) -> bool:
    """Test whether the row starts like those below it, ignoring digits: `P53` matches `P101`."""
    patterns = cells.iloc[row : row + SAMPLE_ROWS, :3].apply(
        lambda column: column.str.replace(NUMBER_PATTERN, "0", regex=True)
    )
    row_patterns, below = patterns.iloc[0].tolist(), patterns.iloc[1:]
    if row_patterns[0] == "" and (below[0] != "").all():
        return False
    endpoint_patterns = [pattern for pattern in row_patterns[:2] if pattern]
    has_same_pattern = below.iloc[:, :2].isin(endpoint_patterns).any(axis=None) or (
        row_patterns[2:] == ["0"] and (below[2] == "0").any()
    )
    return bool(has_same_pattern) or _has_node_name(cells, row, known_names, 2)
