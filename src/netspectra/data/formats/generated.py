"""Synthetic datasets, which have a generator instead of files."""

from pathlib import Path
from typing import Any

from netspectra.data.curved_graphs import CURVED_GENERATORS
from netspectra.data.generators import GENERATORS
from netspectra.errors import UserError, make_unknown_name_error
from netspectra.graph import Graph


def load(directory: Path, generator: str, **parameters: Any) -> Graph:
    """Generate a graph.

    Parameters
    ----------
    directory
        Only its name is used, in error messages.
    generator
        A key of GENERATORS or CURVED_GENERATORS.
    **parameters
        The generator's arguments.

    Returns
    -------
    Graph
        The generated graph.

    Raises
    ------
    UserError
        If the generator or a parameter is unknown.
    """
    generators = GENERATORS | CURVED_GENERATORS
    if generator not in generators:
        raise make_unknown_name_error("generator", generator, generators)
    try:
        return generators[generator](**parameters)
    except TypeError as error:
        raise UserError(f"{error}. Correct the options of dataset '{directory.name}'.") from error
