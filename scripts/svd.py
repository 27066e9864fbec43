"""Compute the leading singular vectors of a visible graph."""

from netspectra.features.cached.svd import compute_arrays
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays("svd", compute_arrays(stage.load_graph("visible"), stage.device))
