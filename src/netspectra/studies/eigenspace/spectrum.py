"""The attributes' rank, and the Laplacian's eigenvalues within their span."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from netspectra.studies.row_files import FilesByMethod

POINT_COUNT = 60


def sample_spectrum(files: FilesByMethod) -> Iterator[dict[str, Any]]:
    """Yield up to POINT_COUNT evenly spaced eigenvalues."""
    ((row_files,),) = files.values()
    arrays = row_files.load_arrays("features")
    width, rank = arrays["eigenspace_directions"].shape
    for index in np.unique(np.linspace(0, rank - 1, POINT_COUNT).astype(int)).tolist():
        value = float(arrays["eigenspace_eigenvalues"][index])
        yield {"attributes": width, "rank": rank, "column": index + 1, "eigenvalue": value}
