"""Array conversions that several loaders share."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from netspectra.graph import TEST, TRAIN, UNUSED, VALID


def convert_attributes(values: Any) -> sp.csr_array:
    """Convert a dense or sparse matrix to float32 CSR with sorted indices."""
    return sp.csr_array(values, dtype=np.float32).sorted_indices()


def encode_splits(shape: tuple[int, int], train: Any, valid: Any, test: Any) -> np.ndarray:
    """Build the `splits` field of a Graph.

    Parameters
    ----------
    shape
        (split_count, node_count).
    train, valid, test
        Boolean masks or index expressions into an array of that shape.

    Returns
    -------
    codes
        The int8 codes TRAIN, VALID and TEST, and UNUSED elsewhere.
    """
    codes = np.full(shape, UNUSED, np.int8)
    codes[train], codes[valid], codes[test] = TRAIN, VALID, TEST
    return codes
