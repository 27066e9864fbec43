"""Run an external program as a method: `COMMAND... VERB DIRECTORY OUTPUT` reads a view and writes CSV."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from netspectra.errors import UserError
from netspectra.failures import describe_signal
from netspectra.graph import Graph
from netspectra.tasks.context import Context
from netspectra.tasks.views import NEGATIVE_KINDS, Examples, View


def embed(graph: Graph, context: Context) -> np.ndarray:
    """Return the command's embedding, with one row per node."""
    return _run_command("embed", View(graph), context, np.arange(graph.node_count))


def classify(view: View, context: Context) -> np.ndarray:
    """Return the command's class scores, with one row per query."""
    return _run_command("classify", view, context, view.queries, list(map(str, range(view.classes))))


def links(view: View, context: Context) -> np.ndarray:
    """Return the command's score for each query pair."""
    return _run_command("links", view, context, view.queries, ["score"])[:, 0]


def communities(view: View, context: Context) -> np.ndarray:
    """Return the command's community id for each node."""
    return _run_command("communities", view, context, np.arange(view.graph.node_count), ["community"])[:, 0]


def partition(view: View, context: Context) -> np.ndarray:
    """Return the command's part id for each node."""
    return _run_command("partition", view, context, np.arange(view.graph.node_count), ["part"])[:, 0]


def export_view(view: View, context: Context, directory: Path) -> None:
    """Write `view` and `context` to `directory`, as CSV tables, arrays.npz and task.json."""
    graph = view.graph
    tables = {
        "nodes": _build_name_table(graph, np.arange(graph.node_count)),
        "edges": _build_name_table(graph, graph.edges()).assign(weight=graph.weights()),
        "queries": _build_name_table(graph, view.queries),
        "train": _build_label_table(graph, view.train),
    }
    for kind, valid in zip(NEGATIVE_KINDS, view.valid, strict=False):
        tables[f"valid_{kind}".removesuffix("_uniform")] = _build_label_table(graph, valid)
    for name, table in tables.items():
        table.to_csv(directory / f"{name}.csv", index=False)
    attributes = {} if graph.attributes is None else {"attributes": graph.attributes.toarray()}
    np.savez(directory / "arrays.npz", allow_pickle=False, **context.arrays, **attributes)
    task = {"seed": context.seed, "classes": view.classes, "params": context.params, "device": context.device}
    (directory / "task.json").write_text(json.dumps(task), encoding="utf-8")


def _run_command(
    verb: str, view: View, context: Context, items: np.ndarray, columns: list[str] | None = None
) -> np.ndarray:
    """Run the command with `verb`, and return the `columns` of its output in the order of `items`."""
    command, expected_rows = context.params["command"], _build_name_table(view.graph, items)
    keys = list(expected_rows.columns)
    with TemporaryDirectory() as directory:
        export_view(view, context, Path(directory))
        output = Path(directory, "output.csv")
        try:
            subprocess.run([*command, verb, directory, output], check=True, stdin=subprocess.DEVNULL)
        except OSError as error:
            raise UserError(f"cannot start {command[0]}: {error.strerror}.") from None
        except subprocess.CalledProcessError as error:
            if error.returncode < 0:
                raise UserError(f"{describe_signal(-error.returncode)}, in the method's command.") from None
            raise UserError(
                f"the command exited with status {error.returncode}. Its output is in the log."
            ) from None
        if not output.is_file() or not output.stat().st_size:
            raise UserError("the command's output file (its last argument) is missing or empty.")
        output_table = pd.read_csv(output, dtype=dict.fromkeys(keys, str), keep_default_na=False)
    columns = columns or [column for column in output_table if column not in keys] or ["0"]
    if missing_columns := [column for column in (*keys, *columns) if column not in output_table]:
        raise UserError(f"the command's output has no column '{missing_columns[0]}'.")
    merged = expected_rows.merge(
        output_table.drop_duplicates().copy(), "left", keys, indicator="_merge_status"
    )
    values = merged[columns].apply(pd.to_numeric, errors="coerce").to_numpy(float)
    for problem, is_invalid in (
        ("has no row", merged._merge_status != "both"),
        ("has conflicting rows", merged.duplicated(keys)),
        ("has non-finite or non-numeric values", ~np.isfinite(values).all(axis=1)),
    ):
        if is_invalid.any():
            example = ", ".join(merged.loc[is_invalid, keys].iloc[0])
            raise UserError(
                f"the command's output {problem} for {is_invalid.sum()} of {len(expected_rows)} queries, "
                f"such as '{example}'."
            )
    return values


def _build_name_table(graph: Graph, items: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(graph.names[items], columns=["source", "target"] if items.ndim == 2 else ["node"])


def _build_label_table(graph: Graph, examples: Examples) -> pd.DataFrame:
    """Return the node names with a `label` column; if multi-label, with one binary column per class."""
    labels = pd.DataFrame(
        examples.targets.astype(int), columns=["label"] if examples.targets.ndim == 1 else None
    )
    return _build_name_table(graph, examples.items).join(labels)
