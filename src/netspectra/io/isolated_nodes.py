"""Find the nodes that a user's labels, splits or attributes add to their edge list."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from netspectra.errors import UserError
from netspectra.io.own_graph import load

NODE_TABLE_OPTIONS = ("labels", "splits", "attributes", "multilabel")


def find_isolated_nodes(options: Mapping[str, Any]) -> list[str] | None:
    """Return the names of those nodes in the graph's order, or None if a file is invalid.

    Parameters
    ----------
    options
        A graph's entry under the config's `graphs`.
    """
    logging.disable()  # the job that reads the graph reports its warnings and errors
    try:
        names = load(Path(), **options).names.tolist()
        edge_options = {key: value for key, value in options.items() if key not in NODE_TABLE_OPTIONS}
        endpoints = set(load(Path(), **edge_options).names.tolist())
    except UserError:
        return None
    finally:
        logging.disable(logging.NOTSET)
    return [name for name in names if name not in endpoints]
