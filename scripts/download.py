"""Fetch a dataset's files from the mirror or the web."""

from pathlib import Path

from netspectra.data.catalog import Dataset
from netspectra.data.download import fetch
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    directory, mirror = Path(stage.options["directory"]), stage.options["mirror"]
    dataset = Dataset(**stage.options["dataset"])
    # This runs on the login node. The `graph` job checks the counts before any other job reads the graph.
    fetch(directory.name, dataset, directory, Path(mirror) if mirror else None, load_large_graphs=False)
