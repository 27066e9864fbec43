"""Text files of integer pairs, as SNAP and KONECT publish them."""

from pathlib import Path

import numpy as np
import pandas as pd

from netspectra.data.components import extract_largest_component
from netspectra.graph import UNLABELLED, Graph


def load(
    directory: Path,
    edges: str,
    labels: str | None = None,
    separator: str = r"\s+",
    comment: str = "#",
    headed: tuple[str, ...] = (),
    largest_component: bool = False,
) -> Graph:
    """Load an edge list with integer node ids.

    Parameters
    ----------
    directory
        The dataset's directory.
    edges
        The file with one `source target` line per edge.
    labels
        The file with one `node class` line per labelled node.
    separator
        The column separator, as for `pandas.read_csv`.
    comment
        The character that starts a comment.
    headed
        Which of `edges` and `labels` have a header line.
    largest_component
        Whether to keep only the largest connected component.

    Returns
    -------
    Graph
        Unweighted, with nodes in ascending order of id.
    """

    def read_columns(role: str, name: str) -> np.ndarray:
        header = 0 if role in headed else None
        table = pd.read_csv(directory / name, sep=separator, comment=comment, header=header, usecols=[0, 1])
        return table.astype(np.int64).to_numpy()

    pairs = read_columns("edges", edges)
    label_rows = read_columns("labels", labels) if labels else np.empty((0, 2), np.int64)
    ids = np.union1d(pairs, label_rows[:, 0])
    fields = {"names": np.array(ids.astype(str).tolist())}
    if labels:
        class_ids, classes = np.unique(label_rows[:, 1], return_inverse=True)
        fields |= {"labels": np.full(len(ids), UNLABELLED), "class_names": class_ids.astype(str)}
        fields["labels"][np.searchsorted(ids, label_rows[:, 0])] = classes
    graph = Graph.from_edges(np.searchsorted(ids, pairs), len(ids), None, **fields)
    return extract_largest_component(graph) if largest_component else graph
