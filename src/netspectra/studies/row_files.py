"""What the function behind a study's figure reads."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np

from netspectra.graph import Graph
from netspectra.tasks.context import Context
from netspectra.tasks.views import View


class RowFiles(Protocol):
    """One seed of the files that a FigureSpec requests for one row."""

    @property
    def seed(self) -> int: ...
    def load_arrays(self, name: str) -> dict[str, np.ndarray]: ...
    def load_graph(self, name: str) -> Graph: ...
    def load_view(self) -> View: ...
    def create_context(self) -> Context: ...


type FilesByMethod = Mapping[str, Sequence[RowFiles]]
"""For each row's method, its files for each seed."""
