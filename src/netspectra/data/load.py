"""Load a dataset's graph from its files and validate it against its catalog entry."""

import zlib
from gzip import BadGzipFile
from pathlib import Path
from pkgutil import resolve_name
from zipfile import BadZipFile

from netspectra.data.catalog import Dataset
from netspectra.errors import UserError
from netspectra.graph import Graph

CORRUPT_FILE_ERRORS = (BadZipFile, BadGzipFile, zlib.error, EOFError, ValueError, LookupError)
"""The exceptions that libraries raise for a corrupt file or one of the wrong format."""


def load_dataset(dataset: Dataset, directory: Path) -> Graph:
    """Load the graph of a catalog entry.

    Parameters
    ----------
    dataset
        The entry.
    directory
        The directory that `download.fetch` has filled. Not read if the entry has no files.

    Returns
    -------
    Graph
        With the dataset's labels, attributes and official splits, where it has them.

    Raises
    ------
    UserError
        If a file is missing or corrupt, or a count differs from the entry's.

    Examples
    --------
    >>> from netspectra.data.catalog import catalog
    >>> graph = load_dataset(catalog()["karate"], Path("data/karate"))
    >>> graph.node_count, graph.edge_count, graph.class_names.tolist()
    (34, 78, ['Mr. Hi', 'Officer'])
    """
    if missing := [file.name for file in dataset.files if not (directory / file.name).is_file()]:
        raise UserError(f"{directory} is missing {', '.join(missing)}. Run the `downloads` target.")
    hint = f"Delete {directory} to download it again" if dataset.files else "Check the dataset's options"
    try:
        graph: Graph = resolve_name(dataset.loader)(directory, **dataset.options)
    except CORRUPT_FILE_ERRORS as error:
        raise UserError(
            f"{dataset.loader} cannot read dataset '{directory.name}' ({error}). {hint}."
        ) from error
    if dataset.nodes is not None and (mismatches := _list_count_mismatches(dataset, graph)):
        raise UserError(
            f"dataset '{directory.name}' has {'; '.join(mismatches)}. {hint}, or correct its catalog entry."
        )
    return graph


def _list_count_mismatches(dataset: Dataset, graph: Graph) -> list[str]:
    actual_counts = {
        "nodes": graph.node_count,
        "edges": graph.edge_count,
        "classes": graph.class_count,
        "multilabel": graph.labels is not None and graph.labels.ndim == 2,
        "official_splits": 0 if graph.splits is None else len(graph.splits),
        "attributes": 0 if graph.attributes is None else graph.attributes.shape[1],
    }
    return [
        f"{field} = {count} (expected {getattr(dataset, field)})"
        for field, count in actual_counts.items()
        if getattr(dataset, field) not in (None, count)
    ]
