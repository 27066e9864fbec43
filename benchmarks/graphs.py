"""Graphs by name: a catalog entry, or a generator with its arguments, such as `power_law:20000:3`."""

from ast import literal_eval
from pathlib import Path

import click

from netspectra.data.generators import GENERATORS
from netspectra.graph import Graph

POWER_LAW_GRAPH = "power_law:50000:5"
ROAD_GRAPH = "road_grid:300:300"
DENSE_GRAPH = "planted_partition:5000:20:300"


def is_generated(name: str) -> bool:
    """Return whether `name` has the form `generator:arguments`."""
    return ":" in name and name.partition(":")[0] in GENERATORS


def load_graph(name: str, mirror: Path | None) -> Graph:
    """Generate the graph `name`, or load it from the dataset directory `mirror`."""
    if is_generated(name):
        generator, *arguments = name.split(":")
        return GENERATORS[generator](*map(literal_eval, arguments))
    from netspectra.data.catalog import catalog
    from netspectra.data.load import load_dataset

    if name not in catalog() or mirror is None:
        raise click.UsageError(
            f"Cannot load graph {name!r} with --mirror={mirror}. Pass GENERATOR:ARGUMENTS, or a catalog "
            "name together with --mirror."
        )
    return load_dataset(catalog()[name], mirror / name)
