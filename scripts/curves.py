"""Write a checkpoint's metrics, and plot its training curves."""

from netspectra.models.checkpoint import read_card
from netspectra.report.charts.curves import plot_training_curves
from netspectra.report.charts.style import save_chart
from netspectra.store import save_json
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    card = read_card(stage.inputs["model"][0])
    save_json(stage.outputs["metrics"], card)
    save_chart(plot_training_curves(card["history"]), stage.outputs["curves"])
