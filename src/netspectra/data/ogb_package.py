"""Import the `ogb` package with its online version check disabled."""

import importlib
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # also adds the package's version to code fingerprints
    from ogb.nodeproppred import Evaluator


def import_ogb_module(module: str) -> Any:
    """Import and return `ogb.<module>`, such as `ogb.io.read_graph_raw`."""
    # On import, ogb queries the package index for its latest version, unless `outdated` cannot be imported.
    sys.modules.setdefault("outdated", None)  # type: ignore[arg-type]
    return importlib.import_module(f"ogb.{module}")


def create_node_evaluator(name: str) -> Evaluator:
    """Create OGB's official evaluator for a node classification dataset.

    Parameters
    ----------
    name
        OGB's name of the dataset, such as `ogbn-arxiv`.

    Returns
    -------
    Evaluator
        Its `eval({"y_true": ..., "y_pred": ...})` takes two arrays of shape (node_count, task_count):
        one column of class indices, or one column of scores per label. It returns `acc` or `rocauc`.
    """
    return import_ogb_module("nodeproppred").Evaluator(name)
