"""Read a dataset's files into the canonical graph."""

from pathlib import Path

from netspectra.data.catalog import Dataset
from netspectra.data.load import load_dataset
from netspectra.store import pack_graph
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    graph = load_dataset(Dataset(**stage.options["dataset"]), Path(stage.options["directory"]))
    stage.save_arrays("graph", pack_graph(graph))
