"""Compute the smallest Laplacian eigenpairs of a visible graph."""

from netspectra.features.cached.eigenpairs import compute_arrays
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays("eigenpairs", compute_arrays(stage.load_graph("visible"), stage.device))
