"""Tokenise a delimited text file into string cells."""

import csv
import gzip
import io
import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from netspectra.errors import UserError
from netspectra.io.header import NUMBER_PATTERN
from netspectra.io.reader_options import ReaderOptions
from netspectra.io.spreadsheet import is_formula, unescape_formula

DELIMITERS = "\t;,|"
"""In order of preference: a comma is the most likely to occur inside a cell."""
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " "}
SAMPLE_LINES = 200


@dataclass(frozen=True)
class DelimitedText:
    """A tokenised text file.

    Parameters
    ----------
    cells
        Strings, indexed by line number, without empty rows or leading empty columns.
    comments
        The comment lines above the first row.
    separator
        The given or inferred separator.
    """

    cells: pd.DataFrame
    comments: list[str]
    separator: str


def read_text(
    path: Path, options: ReaderOptions, known_names: pd.Index, split_on_spaces: bool = True
) -> DelimitedText:
    """Decode a file, strip its comments and split it into cells.

    Parameters
    ----------
    path
        The file, optionally gzipped.
    options
        The reader options.
    known_names
        The graph's node names; empty when the graph itself is read.
    split_on_spaces
        Whether a space may be inferred as the separator.

    Returns
    -------
    DelimitedText
        All rows, including any header.

    Raises
    ------
    UserError
        If the file is empty or malformed, or its separator or comments are ambiguous.
    """
    text, comments = _strip_comments(
        path, _decode_file(path, options.encoding), options.comments, known_names
    )
    if "{" in text:
        text = _strip_attribute_dicts(text)
    sample = [line for line in text.lstrip().split("\n", SAMPLE_LINES)[:SAMPLE_LINES] if line.strip()]
    if not sample:
        raise UserError(f"{path} has no rows. Check that the file is not truncated.")
    separator = SEPARATOR_NAMES.get(options.separator or "", options.separator)
    separator = separator or _infer_separator(path, sample, split_on_spaces)
    if len(separator) != 1:
        raise UserError(f"separator must be one character, `tab` or `space`; got '{separator}'.")
    try:
        cells = pd.read_csv(
            io.StringIO(text),
            sep=r"\s+" if separator == " " else separator,
            names=range(max(len(split_line(line, separator)) for line in sample)),
            dtype="string",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (pd.errors.ParserError, csv.Error) as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise UserError(
            f"{path}: {cause}. Close each quote, and quote names that contain the separator."
        ) from error
    cells = cells.apply(lambda column: column.str.strip()).set_axis(range(1, len(cells) + 1))
    is_filled = (cells != "").to_numpy(bool)
    if not is_filled.any():
        raise UserError(f"{path} has no rows. Check that the file is not truncated.")
    cells = cells.loc[is_filled.any(axis=1), is_filled.any(axis=0).argmax() :]
    if not known_names.empty and "'" in text:  # a graph's own file defines the names, so it is read verbatim
        cells = _unescape_formulas(cells, known_names)
    return DelimitedText(cells.set_axis(range(cells.shape[1]), axis=1), comments, separator)


def split_line(line: str, separator: str) -> list[str]:
    """Split `line` at `separator`, respecting quotes. The separator ' ' also matches tabs."""
    line = line.replace("\t", " ").strip() if separator == " " else line
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _unescape_formulas(cells: pd.DataFrame, known_names: pd.Index) -> pd.DataFrame:
    """Invert the commands' escaping, unless the apostrophes are evidently part of the names."""
    prefixed = [cell for column in cells for cell in cells[column][cells[column].str.startswith("'")]]
    originals = {cell: original for cell in prefixed if (original := unescape_formula(cell)) != cell}
    if all(cell in known_names for cell in originals) or cells.map(is_formula).any(axis=None):
        return cells
    return cells.map(lambda cell: originals.get(cell, cell)).astype("string")


def _decode_file(path: Path, encoding: str) -> str:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    hint = "Save it as UTF-8 text, or pass its encoding with --encoding."
    try:
        with opener(path, "rt", encoding=encoding) as file:
            text: str = file.read()
    except (UnicodeError, LookupError) as error:
        raise UserError(f"{path} is not {encoding} text. {hint}") from error
    if "\0" in text:
        raise UserError(f"{path} is not {encoding} text. {hint}")
    return text.removeprefix("\ufeff")


def _infer_separator(path: Path, sample: list[str], split_on_spaces: bool) -> str:
    def count_split_lines(delimiter: str) -> int:
        return sum(delimiter in re.sub('"[^"]*"', "", line) for line in sample)

    def ends_in_number(delimiter: str, min_width: int) -> bool:
        rows = (line.split(delimiter) for line in sample)
        return all(len(row) >= min_width and re.fullmatch(NUMBER_PATTERN, row[-1].strip()) for row in rows)

    best = max(DELIMITERS, key=count_split_lines)
    for other in DELIMITERS.replace(best, ""):
        if (
            ends_in_number(other, 3)
            and count_split_lines(other) == len(sample)
            and not ends_in_number(best, 1)
        ):
            raise UserError(
                f"{path}: the separator could be {best!r} or {other!r}. Add a header, or pass --separator."
            )
    if 2 * count_split_lines(best) >= len(sample) and not all(
        re.match(r"\d+ +\d+ +\d+,", line) for line in sample
    ):
        return best
    return " " if split_on_spaces else "\t"


def _strip_comments(
    path: Path, text: str, markers: str | None, known_names: pd.Index
) -> tuple[str, list[str]]:
    """Blank the comment lines, preserving line numbers. Return the text and its leading comments."""
    if markers is None:
        patterns = [
            _infer_comment_pattern(path, text, marker, known_names) for marker in "#%" if marker in text
        ]
        patterns += ["```"] * ("```" in text)
    else:
        patterns = [re.escape(marker) for marker in markers]
    if not patterns:
        return text, []
    comment = re.compile(rf"^ *(?:{'|'.join(patterns)}).*", re.MULTILINE)
    leading_block = re.match(rf"(?:\s*{comment.pattern})*", text, re.MULTILINE)
    return comment.sub("", text), comment.findall(leading_block[0] if leading_block else "")


def _infer_comment_pattern(path: Path, text: str, marker: str, known_names: pd.Index) -> str:
    """Return the regex that starts a comment: `# text` always does, `#text` unless it may be a node name."""
    spaced_marker = rf"{marker}(?=[\s#%]|$)"
    body = re.sub(r"\A(?:\s*^ *[#%].*)*", "", text, flags=re.MULTILINE).strip() or text
    if known_names.str.startswith(marker).any():
        return spaced_marker
    if marker not in body:
        return marker
    marked_target = rf'^(?! *{spaced_marker})[^\t;,| \n]+[\t;,| ]+"?{marker}\w'
    if known_names.empty and re.search(marked_target, body, re.MULTILINE):
        return spaced_marker
    if ambiguous_line := re.search(rf"^ *{marker}[^\s#%].*", body, re.MULTILINE):
        raise UserError(
            f"{path}: '{ambiguous_line[0]}' could be a comment or a row. Put a space after the {marker} "
            f"or quote the name; for a graph file, you can also pass --comments '{marker}' or --comments ''."
        )
    return marker


def _strip_attribute_dicts(text: str) -> str:
    """Reduce NetworkX's trailing attributes, as in `0 1 {'weight': 4}`, to the weight alone."""
    text_with_weights = re.sub(r"(?m)\{(?:'.*)?'weight': ([^,}]+).*\}$", r"\1", text)
    return re.sub(r"(?m)(?<=[\s,;])\{(?:'.*)?\}$", "", text_with_weights)
