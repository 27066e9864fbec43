"""Graph partitioning. This package shadows the function `netspectra.partition`, so it is callable.

`netspectra.api.partition.partition` documents the parameters.

Examples
--------
>>> import networkx as nx
>>> import netspectra
>>> len(netspectra.partition(nx.barbell_graph(5, 0), 2))
10
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _CallableModule(ModuleType):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return import_module("netspectra.api.partition").partition(*args, **kwargs)


sys.modules[__name__].__class__ = _CallableModule
