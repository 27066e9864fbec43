"""Compute the eigenpairs that relax a cut objective."""

from netspectra.partition.relaxation import compute_arrays
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    stage.save_arrays(
        "eigenpairs", compute_arrays(stage.load_graph("visible"), device=stage.device, **stage.options)
    )
