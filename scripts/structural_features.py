"""Compute the structural features of a visible graph."""

from netspectra.features.cached.structural import compute_arrays
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays("structural", compute_arrays(stage.load_graph("visible")))
