"""Edge weight normalisation."""

import numpy as np
import scipy.sparse as sp


def compress_weights(adjacency: sp.csr_array) -> sp.csr_array:
    """Compress edge weights to `log(1 + w / mean(w))` and rescale them to mean 1.

    Parameters
    ----------
    adjacency
        Symmetric adjacency matrix, shape (nodes, nodes).

    Returns
    -------
    adjacency
        Matrix with the same sparsity pattern and float32 weights >= 1e-3, independent of the input's unit.
    """
    if not adjacency.nnz:
        return adjacency
    weights = np.log1p(adjacency.data / adjacency.data.mean(dtype=np.float64))
    weights = (weights / weights.mean()).clip(1e-3).astype(np.float32)
    return sp.csr_array((weights, adjacency.indices, adjacency.indptr), shape=adjacency.shape)
