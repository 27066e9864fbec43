"""Extract a graph's largest connected component."""

from netspectra.data.components import extract_largest_component
from netspectra.store import pack_graph
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays("component", pack_graph(extract_largest_component(stage.load_graph("graph"))))
