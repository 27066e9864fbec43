"""A leaderboard's link score is the one that users get, and no method can derive it from the split."""

import numpy as np
import pandas as pd
import pytest
from pipeline_runs import (
    create_config,
    generate_own_graph,
    load_predictions,
    open_job,
    read_leaderboard,
    run_in_process,
    write_graph,
)

import netspectra
from netspectra.data.generators import generate_planted_partition
from netspectra.errors import UserError
from netspectra.workflow.planning import create_plan

LINK_STUDY = {"seeds": [0], "transfer": {"tasks": ["link_prediction"]}}
SEED_HASH_METHOD = """
import numpy as np

def links(view, context):
    keys = view.queries[:, 0] * view.graph.node_count + view.queries[:, 1]
    mixed = keys.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed += np.random.SeedSequence(context.seed).generate_state(1, np.uint64)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return -(mixed ^ (mixed >> np.uint64(31))).astype(float)
"""
THREE_COLUMN_METHOD = """
import numpy as np

def links(view, context):
    return np.zeros((len(view.queries), 3))
"""


def run_methods(directory, graph, methods):
    config = write_graph(directory, graph.edges(), graph.labels)
    return run_in_process(directory, config, LINK_STUDY, {"transfer": {"methods": methods}})


def test_hashing_pairs_with_the_seed_scores_at_chance(tmp_path):
    (tmp_path / "seed_hash.py").write_text(SEED_HASH_METHOD)
    run_methods(tmp_path, generate_planted_partition(2000, 4, degree=12), ["seed_hash.py"])
    aucs = read_leaderboard(tmp_path).query("metric.str.startswith('auc')")["mean"]
    assert aucs.tolist() == pytest.approx([0.5] * 3, abs=0.04)


@pytest.mark.parametrize("method", ["netfm_released", "resource_allocation"])
def test_pipeline_predictions_equal_api_output_on_visible_graph(tmp_path, method):
    plan = run_methods(tmp_path, generate_own_graph(), [method])
    ((queries, expected),) = load_predictions(tmp_path, plan).values()
    (job,) = plan.list_jobs("predict")
    visible = open_job(tmp_path, job).load_graph("visible")
    for name, pairs in ("visible", visible.edges()), ("pairs", queries):
        pd.DataFrame(visible.names[pairs], columns=["source", "target"]).to_csv(
            tmp_path / f"{name}.csv", index=False
        )
    table = netspectra.links(tmp_path / "visible.csv", tmp_path / "pairs.csv", method=method)
    np.testing.assert_allclose(table.score, expected, rtol=0, atol=1e-6)


def test_multiple_scores_per_pair_are_rejected_with_upgrade_hint(tmp_path):
    (method := tmp_path / "three_columns.py").write_text(THREE_COLUMN_METHOD)
    with pytest.raises(UserError, match=r"one score per pair.*CHANGELOG"):
        run_methods(tmp_path, generate_own_graph(), [method.name])
    with pytest.raises(UserError, match=r"one score per pair.*CHANGELOG"):
        netspectra.links(tmp_path / "edges.csv", top=3, method=str(method))


def test_few_shot_links_in_config_run_as_zero_shot():
    study = {
        "tasks": ["link_prediction"],
        "settings": ["few_shot"],
        "methods": ["svd", "variant"],
    }
    methods = {"variant": {"base": "netfm_released", "omit": ["link_prediction/few_shot"]}}
    rows = create_plan(create_config({"transfer": study, "methods": methods})).rows
    assert [(each.row["method"], each.row["setting"]) for each in rows] == [
        ("svd", "zero_shot"),
        ("variant", "zero_shot"),
    ]
