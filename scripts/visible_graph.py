"""Remove a graph's labels and hidden edges."""

from netspectra.store import pack_graph
from netspectra.tasks.visibility import create_visible_graph
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    link_seed = stage.seed if stage.options["hide_edges"] else None
    visible = create_visible_graph(stage.load_graph("graph"), link_seed, stage.options["attributes"])
    stage.save_arrays("visible", pack_graph(visible))
