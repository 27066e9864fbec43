import numpy as np
import pytest
from pipeline_runs import generate_own_graph

from netspectra.tasks.nodes.split import split_nodes
from netspectra.tasks.trials import create_trial_views

GRAPH = generate_own_graph()


@pytest.mark.parametrize(("validation", "overlap_count"), [("kept", 24), ("halved", 0), ("withheld", 0)])
def test_trial_is_scored_on_validation_nodes_only(validation, overlap_count):
    view, _ = split_nodes(GRAPH, 0)
    ((trial, answers),) = create_trial_views(view, validation, 0)
    assert set(trial.queries) <= set(view.valid[0].items) and np.array_equal(
        answers, GRAPH.labels[trial.queries]
    )
    assert (
        sum(np.isin(each.items, trial.queries).sum() for each in (trial.train, *trial.valid)) == overlap_count
    )
