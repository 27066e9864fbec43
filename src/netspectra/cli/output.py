"""Validate a command's output path, and write its result in the format of the suffix."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from netspectra.errors import UserError

if TYPE_CHECKING:
    import pandas as pd

FORMATS = {".tsv": "tsv", ".tab": "tsv", ".parquet": "parquet", ".pq": "parquet", ".xlsx": "xlsx"}
"""Any other suffix that is not in UNSUPPORTED_SUFFIXES means CSV."""
BINARY_FORMATS = {"parquet", "xlsx"}
CODECS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd", ".lz4": "lz4"}
UNSUPPORTED_SUFFIXES = {
    *(".xls", ".xlsm", ".xlsb", ".ods", ".numbers", ".docx", ".pdf", ".html", ".htm", ".md", ".tex"),
    *(".json", ".jsonl", ".ndjson", ".xml", ".yaml", ".yml", ".toml", ".png", ".svg"),
    *(".arrow", ".feather", ".ipc", ".orc", ".avro", ".h5", ".hdf5", ".db", ".sqlite", ".dta", ".rds"),
    *(".npy", ".npz", ".mat", ".pkl", ".pickle", ".pt", ".pth", ".safetensors"),
    *(".graphml", ".gml", ".gexf", ".mtx", ".dot", ".zip", ".tar", ".tgz", ".7z", ".xz", ".lzma"),
}
"""These denote another format, so a reader would reject or misparse CSV."""


def check_output(output: Path | None) -> None:
    """Raise UserError if `output` has an unsupported suffix or is an input of the current command."""
    if output is not None:
        get_format(output)
        _check_not_input(output)


def get_format(output: Path | None) -> str:
    """Infer the output format from the suffix, ignoring a compression suffix.

    Parameters
    ----------
    output
        The output path, or None for standard output.

    Returns
    -------
    name
        `csv`, `tsv`, `parquet` or `xlsx`.

    Raises
    ------
    UserError
        If the suffix denotes an unsupported format, or a compressed binary one.
    """
    if output is None:
        return "csv"
    is_compressed = output.suffix.lower() in CODECS
    suffix = (Path(output.stem) if is_compressed else output).suffix.lower()
    name = FORMATS.get(suffix, "csv")
    if suffix in UNSUPPORTED_SUFFIXES or (is_compressed and name in BINARY_FORMATS):
        raise UserError(
            f"cannot write {output}: the suffix {suffix}{output.suffix * is_compressed} is not supported. "
            "Use .csv, .tsv, .csv.gz, .tsv.gz, .parquet or .xlsx."
        )
    return name


def write_table(table: pd.DataFrame, output: Path | None) -> None:
    """Write `table` to `output` in the format of its suffix, or as CSV to standard output for None."""
    from netspectra.io.table_writers import write_delimited, write_parquet, write_xlsx

    with open_output(output) as stream:
        match get_format(output):
            case "parquet":
                write_parquet(table, stream)
            case "xlsx":
                write_xlsx(table, stream)
            case name:
                write_delimited(table, stream, "\t" if name == "tsv" else ",")


@contextmanager
def open_output(output: Path | None) -> Iterator[Any]:
    """Open an output for writing. A regular file is replaced atomically.

    Parameters
    ----------
    output
        The output path. None and `-` mean standard output.

    Yields
    ------
    stream
        A binary stream. For a regular file, it is compressed according to the suffix.
    """
    import pyarrow as pa

    from netspectra.store import write_atomically

    if output is None or str(output) == "-":
        yield sys.stdout.buffer
    elif output.exists() and not output.is_file():  # a pipe or a device, which must not be replaced
        with output.open("wb") as stream:
            yield stream
    else:
        _check_not_input(output)  # again, for the modules that a method has imported dynamically
        codec = CODECS.get(output.suffix.lower())
        with (
            write_atomically(output.resolve()) as temporary_path,
            pa.output_stream(temporary_path, codec) as stream,
        ):
            yield stream


def _check_not_input(output: Path) -> None:
    if str(output) == "-" or not output.is_file():
        return
    for path in _list_inputs(click.get_current_context().params):
        if os.path.isfile(path) and output.samefile(path):  # noqa: PTH113, as --for may be too long for a Path
            raise UserError(f"{output} is also an input ({path}). Write to another file.")


def _list_inputs(params: dict[str, Any]) -> Iterator[str | Path]:
    """Yield every path that the command may read. Some may not exist: `nodes` can be a list of names."""
    from netspectra.methods.user_methods import find_method
    from netspectra.registry import METHODS, RELEASED
    from netspectra.workflow.fingerprint import Fingerprints

    yield from (value for name, value in params.items() if name != "output" and isinstance(value, Path))
    yield from (params.get("nodes") or "", RELEASED)
    if (method := find_method(params["method"])).id not in METHODS:
        functions = tuple(step.function for step in (method.embed, *method.steps.values()) if step)
        yield from Fingerprints().fingerprint_code(functions).files
        yield from (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
