"""Import a step's function."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from netspectra.errors import UserError


def load_function(function: str) -> Callable[..., Any]:
    """Import `module:name` or `file.py:name`. A file's directory is appended to `sys.path`."""
    module, _, name = function.rpartition(":")
    if not module.endswith(".py"):
        return resolve_name(function)
    sys.path.append(str(Path(module).absolute().parent))
    imported_module = import_module(Path(module).stem)
    if not Path(module).samefile(getattr(imported_module, "__file__", None) or os.devnull):
        raise UserError(
            f"{module} is shadowed by another Python module named '{Path(module).stem}'. Rename it."
        )
    return getattr(imported_module, name)
