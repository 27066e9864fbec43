"""Validate what a method returns before it is stored."""

import numpy as np

from netspectra.errors import UserError


def check_output(array: np.ndarray, expected_shape: tuple[int, ...] | None = None) -> None:
    """Raise UserError unless `array` holds finite numbers, and has `expected_shape` if that is given."""
    if expected_shape and array.shape != expected_shape:
        raise UserError(f"the method returned shape {array.shape}, where {expected_shape} was expected.")
    if array.dtype.kind not in "biuf":
        raise UserError(f"the method returned non-numeric values (dtype={array.dtype}).")
    if count := np.count_nonzero(~np.isfinite(array)):
        raise UserError(
            f"the method returned {count} non-finite values (NaN or infinity; dtype={array.dtype})."
        )
