"""Mixed-precision training. Products use bfloat16; weights and predictions stay float32."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

_is_float32_forced = ContextVar("is_float32_forced", default=False)

# oneDNN caches megabytes for each of the last 1,024 operand shapes, and every sampled batch has a new shape.
for variable_name in "ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY":
    os.environ.setdefault(variable_name, "64")


@contextmanager
def force_float32() -> Iterator[None]:
    """Disable bfloat16 within the block, so that the precision is the same on all hardware."""
    with _is_float32_forced.set(True):
        yield


def create_autocast(device: str) -> AbstractContextManager[Any]:
    """Create a bfloat16 autocast context.

    Parameters
    ----------
    device
        The device type, `cpu` or `cuda`.

    Returns
    -------
    context
        Enabled only if the hardware supports bfloat16 without emulation, and not within `force_float32`.
    """
    import torch  # every job imports this module, and most need no torch

    if device == "cpu":
        has_native_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    else:
        has_native_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.autocast(
        device, torch.bfloat16, enabled=has_native_bfloat16 and not _is_float32_forced.get()
    )
