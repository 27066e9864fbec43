"""Compute a method's embedding of a visible graph."""

import numpy as np

from netspectra.tasks.output_checks import check_output
from netspectra.workflow.stage import Stage


def run(stage: Stage) -> None:
    graph = stage.load_graph("visible")
    embedding = np.atleast_2d(stage.load_function("method")(graph, stage.create_context()))
    check_output(embedding, (graph.node_count, embedding.shape[1]))
    stage.save_arrays("embedding", {"embedding": embedding})
