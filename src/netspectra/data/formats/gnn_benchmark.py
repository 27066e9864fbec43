"""The CSR archives of Shchur et al. 2018. Keys that require pickle are not read."""

from pathlib import Path

import numpy as np
import scipy.sparse as sp

from netspectra.data.formats.arrays import convert_attributes
from netspectra.graph import Graph


def load(directory: Path, file: str) -> Graph:
    """Load the edges, labels and any attributes from the npz archive `directory/file`."""
    with np.load(directory / file) as archive:

        def read_csr(prefix: str) -> sp.csr_array:
            parts = tuple(archive[f"{prefix}_{part}"] for part in ("data", "indices", "indptr"))
            return sp.csr_array(parts, shape=tuple(archive[f"{prefix}_shape"]))

        adjacency = read_csr("adj")
        return Graph.from_edges(
            np.column_stack(adjacency.nonzero()),
            adjacency.shape[0],
            labels=archive["labels"].astype(np.int64),
            attributes=convert_attributes(read_csr("attr")) if "attr_data" in archive else None,
        )
