"""Graph representation learning: embeddings, link prediction, node classification and clustering.

The functions and transforms in `__all__` are imported lazily.
"""

from importlib import import_module
from typing import Any

from netspectra.user_cache import ensure_user_cache

ensure_user_cache()  # before any module defines a function that numba caches

__all__ = [
    "EigenspaceTransformer",
    "HalfHop",
    "PropagatedEigenspaceTransformer",
    "classify",
    "communities",
    "embed",
    "evaluate",
    "links",
    "partition",
]
_TRANSFORM_MODULES = {
    "EigenspaceTransformer": "models.transformers",
    "PropagatedEigenspaceTransformer": "models.transformers",
    "HalfHop": "features.halfhop",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'netspectra' has no attribute '{name}'")
    if name == "partition":  # The subpackage shadows the function, so the subpackage is callable.
        return import_module("netspectra.partition")
    return getattr(import_module(f"netspectra.{_TRANSFORM_MODULES.get(name, f'api.{name}')}"), name)
