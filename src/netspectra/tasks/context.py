"""The second argument of every method function.

A method is one or more functions, named in the registry:

    embed(graph, context)        -> array of shape (node_count, width)
    classify(view, context)      -> probabilities of shape (query_count, classes)
    links(view, context)         -> one score per query
    communities(view, context)   -> one community index per node
    partition(view, context)     -> one part index per node
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Context:
    """The seed, parameters and precomputed inputs of one method call.

    Attributes
    ----------
    seed
        The seed for all of the method's random draws.
    params
        The method's parameters: its defaults, overridden by the config and by tuning.
    arrays
        The features or embedding that the step requires, by name, computed from the visible edges.
    checkpoint
        The path of the pretrained weights, or None.
    device
        The torch device, such as `cpu` or `cuda`.
    """

    seed: int = 0
    params: Mapping[str, Any] = field(default_factory=dict)
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict)
    checkpoint: Path | None = None
    device: str = "cpu"


def is_built_in(module: str) -> bool:
    """Return whether `module` contains a built-in method, as opposed to user code or the command adapter."""
    return module.startswith("netspectra.") and module != "netspectra.methods.command"
