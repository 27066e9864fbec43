"""Split a graph into a view, which methods read, and the answers, which only scoring reads."""

from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    view, answers = stage.load_function("split")(stage.load_graph("graph"), stage.seed, **stage.options)
    stage.save_view(view)
    stage.save_arrays("answers", answers)
