"""Read a table from a text file, a Parquet file or a DataFrame, keeping row numbers for messages."""

import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from netspectra.errors import UserError
from netspectra.io.header import find_header, score_header_row
from netspectra.io.names import format_count, format_node_names
from netspectra.io.reader_options import ReaderOptions
from netspectra.io.text import DelimitedText, read_text, split_line

EMPTY_INDEX = pd.Index([], dtype="string")
MISSING_VALUES = ["", "nan", "na", "n/a", "null", "none"]
UNSUPPORTED_SUFFIXES = {
    *(".xlsx", ".xls", ".ods", ".json", ".gml", ".gexf"),
    *(".pkl", ".pickle", ".gpickle", ".pt"),
}
READ_ERRORS: tuple[type[Exception], ...] = (OSError, EOFError, ValueError, KeyError, zlib.error, BadZipFile)


@dataclass(frozen=True)
class Table:
    """The data rows of one input.

    Parameters
    ----------
    origin
        The name of the source, for messages.
    cells
        Columns are numbered from 0. The index holds 1-based line or row numbers.
    header
        The column names, if any.
    text
        The tokenised file, if the source is text.
    notes
        What the reader skipped or assumed.
    """

    origin: str
    cells: pd.DataFrame
    header: list[str] | None
    text: DelimitedText | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def column_count(self) -> int:
        """The number of columns."""
        return self.cells.shape[1]

    @property
    def unnamed_columns(self) -> list[int]:
        """The columns with an empty name, such as the row index that pandas and R write."""
        return [column for column, name in enumerate(self.header or ()) if not name]

    def describe_column(self, column: int) -> str:
        """Format `column` for a message: by name if it has one, or else by 1-based index."""
        return (
            f"column '{self.header[column]}'"
            if self.header and self.header[column]
            else f"column {column + 1}"
        )

    def check_cells(self, is_invalid: Any, column: int, message: str) -> None:
        """Raise UserError with `message` for the first cell of `column` where `is_invalid` is true."""
        if np.any(is_invalid):
            row = int(np.argmax(is_invalid))
            location = (
                f"{'line' if self.text else 'row'} {self.cells.index[row]}, {self.describe_column(column)}"
            )
            raise UserError(f"{self.origin}, {location}: '{self.cells[column].iloc[row]}' {message}")

    def get_strings(self, column: int) -> pd.Series:
        """Return `column` as normalised strings; missing values are empty."""
        values = format_node_names(self.cells[column])
        if self.text:
            self.check_cells(
                values.str.contains("\n", regex=False), column, "spans multiple lines. Close the quote."
            )
        return values

    def get_node_names(self, column: int) -> pd.Series:
        """Return `column` as node names. Raise UserError for an empty name or a rounded id."""
        names = self.get_strings(column)
        self.check_cells(names == "", column, "is an empty node name. Fill the cell or delete the row.")
        if self.text:
            is_rounded = names.str.fullmatch(r"\d(?:[.,]\d+)?[eE]\+\d\d")
            self.check_cells(
                is_rounded, column, "is an id that was rounded to scientific notation. Save ids as text."
            )
        return names

    def parse_numbers(self, column: int) -> np.ndarray:
        """Parse `column` as float64, accepting decimal commas. Non-numeric cells become NaN."""
        cells = self.cells[column]
        if isinstance(cells.dtype, pd.StringDtype):
            has_comma = cells.str.fullmatch(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?").fillna(False)
            if has_comma.any():
                fits_thousands = cells[has_comma].str.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}").all()
                is_ambiguous = fits_thousands or cells.str.contains(".", regex=False).any()
                message = (
                    "has a comma that could be a decimal or thousands separator. Write numbers as 1234.5."
                )
                self.check_cells(has_comma & is_ambiguous, column, message)
                cells = cells.str.replace(",", ".")
        elif cells.dtype.kind in "mMc":
            return np.full(len(cells), np.nan)
        return pd.to_numeric(cells.astype(object), errors="coerce").to_numpy(np.float64, na_value=np.nan)

    def log_summary(self, content: str) -> None:
        """Log one line with the origin, `content` and the notes."""
        log_read_summary("; ".join([f"{self.origin}: {content}", *self.notes]))

    def note_unused_columns(self, used_columns: list[int], hint: str = "") -> None:
        """Add a note that lists the columns not in `used_columns`, followed by `hint`."""
        if unused_columns := [
            self.describe_column(column) for column in range(self.column_count) if column not in used_columns
        ]:
            self.notes.append(
                f"ignored {', '.join(unused_columns[:5])}{', ...' * (len(unused_columns) > 5)}{hint}"
            )


def log_read_summary(summary: str) -> None:
    """Log `summary` at WARNING, which Python shows by default, so that no data is dropped silently."""
    logging.getLogger("netspectra.read").warning("read %s", summary)


def is_path(source: Any) -> bool:
    """Test whether `source` is a string or a path object."""
    return isinstance(source, str | PathLike)


def get_format_suffix(path: Path) -> str:
    """Return the lower-case suffix of `path`, ignoring a final `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def translate_read_errors(path: Path, *extra_errors: type[Exception]) -> Iterator[None]:
    """Re-raise READ_ERRORS and `extra_errors` as a one-line UserError that names `path`."""
    try:
        yield
    except READ_ERRORS + extra_errors as error:
        cause = (getattr(error, "strerror", None) or str(error)).partition("\n")[0]
        raise UserError(f"cannot read {path}: {cause}. Check the path and the file.") from error


def read_table(
    source: Any,
    description: str,
    options: ReaderOptions,
    known_names: pd.Index = EMPTY_INDEX,
    split_on_spaces: bool = True,
) -> Table:
    """Read a table and separate its header from its data.

    Parameters
    ----------
    source
        A path to a text or Parquet file, or a DataFrame.
    description
        The name of a DataFrame source, for messages.
    options
        The reader options.
    known_names
        The graph's node names, which help to detect headers and comments.
    split_on_spaces
        Whether a space may be inferred as the separator.

    Returns
    -------
    Table
        The data rows.

    Raises
    ------
    UserError
        If the file is unreadable, ambiguous or of an unsupported format.
    """
    if not is_path(source):
        return _convert_frame(description, source)
    path = Path(source)
    if get_format_suffix(path) in UNSUPPORTED_SUFFIXES:
        raise UserError(
            f"{path}: the {get_format_suffix(path)} format is not supported. Save the file as CSV."
        )
    with translate_read_errors(path):
        if get_format_suffix(path) in (".parquet", ".pq"):
            frame = pd.read_parquet(path, dtype_backend="numpy_nullable")
            return _convert_frame(str(path), frame.reset_index(drop=not any(frame.index.names)))
        text = read_text(path, options, known_names, split_on_spaces)
    return _convert_text(str(path), text, options, known_names)


def _convert_frame(origin: str, frame: pd.DataFrame) -> Table:
    row_count, width = frame.shape
    header = None if list(frame.columns) == list(range(width)) else [str(name) for name in frame.columns]
    return Table(origin, frame.set_axis(range(width), axis=1).set_axis(range(1, row_count + 1)), header)


def _convert_text(origin: str, text: DelimitedText, options: ReaderOptions, known_names: pd.Index) -> Table:
    data_start, has_header = find_header(origin, text.cells, known_names, options.header)
    cells, header, notes = text.cells.iloc[data_start:], None, []
    if text.comments:
        notes.append(f"skipped {format_count(len(text.comments), 'comment line')} at the top")
    if data_start > has_header:
        notes.append(f"skipped {format_count(data_start - has_header, 'title line')}")
    if has_header:
        header = text.cells.iloc[data_start - 1].tolist()
        notes.append(f"header on line {text.cells.index[data_start - 1]}")
        is_repeated = (cells[0] == header[0]).to_numpy(bool, copy=True)
        is_repeated[is_repeated] = (cells[is_repeated] == header).all(axis=1).to_numpy(bool)
        if is_repeated.any():
            cells = cells[~is_repeated]
            notes.append(f"skipped {format_count(int(is_repeated.sum()), 'repeated header')}")
    used_columns = [column for column in cells if (header and header[column]) or (cells[column] != "").any()]
    width = max(used_columns, default=0) + 1
    cells, header = cells.iloc[:, :width], header[:width] if header else None
    if header is None and options.header is None and text.comments:
        column_names = [name.strip() for name in split_line(text.comments[-1].lstrip("#% "), text.separator)]
        header = (
            column_names
            if len(column_names) == width and score_header_row(column_names, known_names)
            else None
        )
    table = Table(origin, cells, header, text, notes)
    if header and header[-1] == "":
        message = "is beyond the header. Name its column, or quote names that contain the separator."
        table.check_cells(cells.iloc[:, -1] != "", len(header) - 1, message)
    return table
