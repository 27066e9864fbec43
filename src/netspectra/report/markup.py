"""Rendering of tables as LaTeX and Markdown. All cell text is escaped."""

import re
from collections.abc import Iterable, Iterator, Sequence

from netspectra.report.findings import Table
from netspectra.report.formatting import MINUS, make_slug
from netspectra.report.tables import Cell, extract_cells

LATEX_SYMBOLS = {
    "±": "pm",
    "≈": "approx",
    "†": "dagger",
    "‡": "ddagger",
    "°": "circ",
    "≤": "le",
    "≥": "ge",
    "→": "to",
    "√": "surd",
    "Δ": "Delta",
}
LATEX_SYMBOLS |= {"\N{MULTIPLICATION SIGN}": "times", "\N{GREEK SMALL LETTER ALPHA}": "alpha", "λ": "lambda"}
LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: f"${character}$" for character in "<>|"}
    | {character: f"{{{character}}}" for character in "[]*"}  # else parsed as arguments of a preceding \\
    | {character: f"$\\{name}$" for character, name in LATEX_SYMBOLS.items()}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", MINUS: "$-$"}
    | {"“": "``", "”": "''"}
)
NUMBER_PATTERN = re.compile(rf"[<+\-{MINUS}]? ?\d")


def find_numeric_columns(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[bool]:
    """Find the columns to align right.

    Parameters
    ----------
    header, rows
        The result of `extract_cells`.

    Returns
    -------
    list
        For each column, whether every non-empty cell starts with a number. False for the first column.
    """
    columns = ([row[index].text for row in rows if row[index].text] for index in range(len(header)))
    return [index > 0 and all(map(NUMBER_PATTERN.match, texts)) for index, texts in enumerate(columns)]


def render_latex(table: Table, study: str) -> str:
    """Render a table as a LaTeX `table` environment.

    Parameters
    ----------
    table
        The table.
    study
        Included in the label, since tables of different studies can have the same name.

    Returns
    -------
    str
        LaTeX source that requires booktabs and graphicx.
    """
    header, rows = extract_cells(table)
    alignment = "".join(
        "p{6cm}" if any(row[index].needs_wrapping for row in rows) else "r" if numeric else "l"
        for index, numeric in enumerate(find_numeric_columns(header, rows))
    )
    lines = [
        "% Needs the packages booktabs and graphicx.",
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_escape_latex(table.title)}. {_escape_latex(table.caption)}}}",
        rf"\label{{tab:{make_slug(study, table.name)}}}\smallskip",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        " & ".join(map(_escape_latex, header)) + r" \\",
        r"\midrule",
        *(" & ".join(map(_render_latex_cell, row)) + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def render_markdown(table: Table) -> str:
    """Render `table` as Markdown, with its title as a heading and its caption as a paragraph."""
    header, rows = extract_cells(table)
    table_lines = render_markdown_rows(
        list(map(escape_markdown, header)), (list(map(_render_markdown_cell, row)) for row in rows)
    )
    return "\n".join(
        [f"### {escape_markdown(table.title)}\n", *table_lines, f"\n{escape_markdown(table.caption)}\n"]
    )


def render_markdown_rows(header: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    """Yield the lines of a Markdown table. The cells of `header` and `rows` must already be escaped."""
    for cells in header, ["---"] * len(header), *rows:
        yield f"| {' | '.join(cells)} |"


def escape_markdown(text: str) -> str:
    """Escape the Markdown and HTML syntax in `text`, and collapse its whitespace."""
    return re.sub(r"([\\`*\[\]<>|&~$]|\b_)", r"\\\1", " ".join(text.split()))


def _render_markdown_cell(cell: Cell) -> str:
    text = escape_markdown(cell.text)
    return " ".join(
        filter(None, [f"**{text}**" if cell.rank_status == "best" else text, cell.note, cell.marks])
    )


def _escape_latex(text: str) -> str:
    return " ".join(text.split()).translate(LATEX_ESCAPES)


def _render_latex_cell(cell: Cell) -> str:
    text = _escape_latex(cell.text)
    text = rf"\textbf{{{text}}}" if cell.rank_status == "best" else text
    marks = rf"\textsuperscript{{{_escape_latex(cell.marks)}}}" if cell.marks else ""
    return marks + text + (rf"\,{{\scriptsize {_escape_latex(cell.note)}}}" if cell.note else "")
