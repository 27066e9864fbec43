"""The disease trees of Chami et al. 2019."""

from pathlib import Path

import numpy as np
import scipy.sparse as sp

from netspectra.data.formats.arrays import convert_attributes
from netspectra.graph import Graph


def load(directory: Path, name: str) -> Graph:
    """Load `<name>.edges.csv`, `<name>.labels.npy` and `<name>.feats.npz` from `directory`."""
    labels = np.load(directory / f"{name}.labels.npy").astype(np.int64)
    return Graph.from_edges(
        np.loadtxt(directory / f"{name}.edges.csv", delimiter=",", dtype=np.int64),
        len(labels),
        labels=labels,
        attributes=convert_attributes(sp.load_npz(directory / f"{name}.feats.npz")),
    )
