"""Serialise a table to a binary stream."""

from typing import Any

import pandas as pd
import pyarrow as pa

from netspectra.errors import UserError
from netspectra.io.spreadsheet import escape_formulas

XLSX_MAX_ROWS, XLSX_MAX_COLUMNS, XLSX_MAX_CELL_LENGTH = 2**20, 2**14, 2**15 - 1


def write_delimited(table: pd.DataFrame, stream: Any, delimiter: str) -> None:
    """Write `table` to `stream` as text separated by `delimiter`, with formulas escaped.

    Arrow is far faster than pandas for an embedding, but quotes either all strings or none.
    """
    from pyarrow import csv

    table = escape_formulas(table)
    # A spreadsheet may also split at a semicolon or a tab, which would start a new, unescaped cell.
    needs_quotes = any(column.str.contains('[,;\t"\r\n]').any() for column in _get_text_columns(table))
    stream.write((delimiter.join(table.columns) + "\n").encode())
    options = csv.WriteOptions(
        include_header=False, delimiter=delimiter, quoting_style="needed" if needs_quotes else "none"
    )
    csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), stream, options)


def write_parquet(table: pd.DataFrame, stream: Any) -> None:
    """Write `table` to `stream` as Parquet, without its index."""
    from pyarrow import parquet

    parquet.write_table(pa.Table.from_pandas(table, preserve_index=False), stream)


def write_xlsx(table: pd.DataFrame, stream: Any) -> None:
    """Write `table` to `stream` as one sheet. Strings are typed as text, so they need no escaping."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    _check_xlsx_limits(table)
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("netspectra")

    def make_cell(value: Any) -> Any:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # openpyxl infers a formula from `=1+1`, and an error from `#N/A`
        return cell

    sheet.append(list(table.columns))
    for row in table.itertuples(index=False, name=None):
        sheet.append([make_cell(value) for value in row])
    workbook.save(stream)


def _check_xlsx_limits(table: pd.DataFrame) -> None:
    row_count, column_count = len(table) + 1, table.shape[1]
    if row_count > XLSX_MAX_ROWS or column_count > XLSX_MAX_COLUMNS:
        raise UserError(
            f"an .xlsx sheet holds {XLSX_MAX_ROWS:,} rows and {XLSX_MAX_COLUMNS:,} columns; "
            f"the table has {row_count:,} and {column_count:,}. Write .csv or .parquet."
        )
    for column in _get_text_columns(table):
        is_invalid = column.str.contains(r"[\x00-\x08\x0b\x0c\x0e-\x1f]") | (
            column.str.len() > XLSX_MAX_CELL_LENGTH
        )
        if is_invalid.any():
            raise UserError(
                f"an .xlsx cell holds at most {XLSX_MAX_CELL_LENGTH:,} characters and no control character; "
                f"got {column[is_invalid].iloc[0][:40]!r} in column '{column.name}'. Write .csv or .parquet."
            )


def _get_text_columns(table: pd.DataFrame) -> list[pd.Series]:
    return [table[name] for name in table if table[name].dtype.kind in "OU"]
