"""Compute a method's predictions for the queries of a view."""

from netspectra.tasks.disconnected import handle_disconnected_nodes
from netspectra.tasks.few_shot import sample_few_shot_view
from netspectra.tasks.output_checks import check_output
from netspectra.tasks.predictions import compute_predictions
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    view = stage.load_view()
    if stage.options["shots"]:
        view = sample_few_shot_view(view, stage.options["shots"], stage.seed)
    if stage.options["merge_validation"] and view.queries.ndim == 1:
        view = view.merge_validation()
    function = handle_disconnected_nodes(stage.load_function("method"), stage.options["ignores"])
    predictions = compute_predictions(function, view, stage.create_context())
    check_output(predictions)
    stage.save_arrays("predictions", {"predictions": predictions})
