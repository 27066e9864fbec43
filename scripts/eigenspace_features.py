"""Compute the Laplacian's eigenvectors within the span of a visible graph's attributes."""

from netspectra.features.eigenspace import compute_arrays
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays("eigenspace", compute_arrays(stage.load_graph("visible")))
