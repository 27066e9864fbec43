"""Compute the values by which a pretraining corpus may identify a graph."""

from netspectra.report.contamination import compute_fingerprints
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays("fingerprints", compute_fingerprints(stage.load_graph("graph")))
