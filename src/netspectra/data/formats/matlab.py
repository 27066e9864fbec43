"""DeepWalk's and node2vec's multi-label graphs: a MATLAB file with `network` and `group`."""

from pathlib import Path

import numpy as np
from scipy.io import loadmat

from netspectra.graph import Graph


def load(directory: Path, file: str) -> Graph:
    """Load the edges and the boolean label matrix from the MATLAB file `directory/file`."""
    variables = loadmat(directory / file, spmatrix=False)
    adjacency = variables["network"]
    labels = np.ascontiguousarray(variables["group"].toarray() > 0)
    return Graph.from_edges(np.column_stack(adjacency.nonzero()), adjacency.shape[0], labels=labels)
