"""The k-nearest-neighbour graph of scikit-learn's handwritten digits."""

from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits

from netspectra.data.formats.arrays import convert_attributes
from netspectra.graph import Graph


def load(directory: Path, neighbours: int) -> Graph:
    """Link each image to its nearest images by Euclidean distance.

    Parameters
    ----------
    directory
        Unused; the dataset has no files.
    neighbours
        The number of nearest neighbours per image.

    Returns
    -------
    Graph
        With the digits as labels and the pixels as attributes.
    """
    pixels, labels = load_digits(return_X_y=True)
    # Pixels are integers, so distances are exact and a stable sort breaks ties identically on every machine.
    distances = cdist(pixels, pixels, "sqeuclidean")
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :neighbours]
    edges = np.column_stack([np.arange(len(labels)).repeat(neighbours), nearest.ravel()])
    return Graph.from_edges(edges, len(labels), labels=labels, attributes=convert_attributes(pixels))
