"""Score one row at one seed. The rule `score` and `netspectra verify` share this code."""

from netspectra.report.record import Record
from netspectra.workflow.stage import Stage


def score_predictions(stage: Stage) -> list[Record]:
    """Return one record for each metric at `stage.seed`, without costs."""
    predictions, answers = stage.load_arrays("predictions")["predictions"], stage.load_arrays("answers")
    graph = (
        [stage.load_graph("visible"), stage.load_arrays("features")] if stage.inputs.get("visible") else []
    )
    scores = stage.load_function("score")(predictions, answers, *graph)
    if evaluator := stage.options["evaluator"]:
        scores |= stage.load_function("official")(evaluator, predictions, answers["labels"])
    return [
        Record(
            **stage.options["row"],
            split=int(answers["split"]),
            seed=stage.seed,
            overlap=float(answers["overlap"]),
            metric=metric,
            value=float(value),
        )
        for metric, value in scores.items()
    ]
