import contextlib

import pytest
import yaml
from pipeline_runs import ROOT, create_config, read_leaderboard, run_in_process

from netspectra.report.charts.style import serialise_chart
from netspectra.runs.reporting import collect_contents
from netspectra.workflow.planning import create_plan


def create_dataset_entry(generator, **options):
    return {
        "loader": "netspectra.data.formats.generated:load",
        "options": {"generator": generator, **options},
    }


STUDY = {
    "studies": ["geometry"],
    "seeds": [3, 4],
    "datasets": {
        "small_sphere": create_dataset_entry("spherical_task", nodes=150, width=8),
        "small_tree": create_dataset_entry("tree", nodes=150),
    },
    "methods": {name: {"grid": {"dimensions": [2, 4]}} for name in ("euclidean_links", "hyperbolic_links")},
    "geometry": {
        "datasets": ["small_sphere"],
        "methods": ["mlp", "euclidean_gnn", "spherical_gnn", "spherical_learned"],
        "link_datasets": ["small_tree"],
        "link_methods": ["euclidean_links", "hyperbolic_links", "resource_allocation"],
        "trials": 2,
        "params": {"epochs": 5},
    },
}


def test_study_runs_and_reports_custom_graphs_and_methods(tmp_path):
    plan = run_in_process(tmp_path, STUDY)
    assert set(read_leaderboard(tmp_path).status) == {"ok"}
    with contextlib.chdir(tmp_path):
        (findings,) = collect_contents(plan).findings
    tables = {table.name: table.frame for table in findings.tables}
    assert set(tables["curvature"].method) == {"spherical_gnn", "spherical_learned", "hyperbolic_links"}
    assert len(tables["gains"]) == 2 + 2 * 3 and len(tables["link-auc"]) == 5
    assert "published-claims" not in tables  # no claim names these datasets
    figures = {figure.name: figure.chart for figure in findings.figures}
    assert list(figures) == ["dimensions", "embeddings-first", "embeddings-last"]
    assert all(serialise_chart(chart) for chart in figures.values())
    assert figures["embeddings-last"].data.method.value_counts().to_dict() == {
        "euclidean_gnn": 30,
        "spherical_gnn": 30,
    }


@pytest.mark.parametrize("task", ["node_classification", "link_prediction"])
def test_only_selected_task_is_planned(task):
    plan = create_plan(create_config(STUDY, {"geometry": {"tasks": [task]}}))
    assert {planned.row["task"] for planned in plan.rows} == {task}


def test_claims_reference_planned_rows():
    rows = create_plan(create_config({"studies": ["geometry"]})).rows
    planned = {(each.row["dataset"], each.row["method"]) for each in rows}
    for claim in yaml.safe_load((ROOT / "configs/published/geometry.yaml").read_text())["claims"]:
        methods = [selector["method"] for selector in (claim["subject"], *claim["rivals"])]
        assert {(dataset, method) for dataset in claim["datasets"] for method in methods} <= planned
