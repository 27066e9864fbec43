"""A new task, baseline or study is one new module and one line in a table."""

from pipeline_runs import copy_package, edit_file, read_leaderboard, run_snakemake, write_config

TASK = """
import numpy as np

from netspectra.tasks.views import View
from netspectra.tasks.visibility import create_visible_graph


def split(graph, seed):
    return View(create_visible_graph(graph)), {"degrees": graph.degrees, "split": seed, "overlap": 0}


def score(predictions, answers):
    return {"degree_error": np.abs(predictions - answers["degrees"]).mean()}
"""
TASK_LINE = (
    '"degrees": Task("netspectra.tasks.toy:split", "netspectra.tasks.toy:score", '
    '"degrees", {"degree_error": LOWER}),'
)
BASELINE = """
def predict_degrees(view, context):
    return view.graph.degrees + 2
"""
BASELINE_LINE = '"toy": Method({("degrees", ZERO_SHOT): _create_step("baselines.toy:predict_degrees")}),'
OWN_METHOD = """
def degrees(view, context):
    return view.graph.degrees + 1
"""
STUDY = """
from netspectra.studies.config import StrictModel
from netspectra.studies.declarations import RowSpec
from netspectra.studies.variants import create_variants


class Section(StrictModel):
    dataset: str


def declare_rows(section, config):
    (variant,) = create_variants("toy", config)
    row = variant.create_row("toy_study", section.dataset, "degrees", "zero_shot", "no labels")
    return [RowSpec(row, variant, variant.method.steps["degrees", "zero_shot"], config.seeds)]
"""


def test_a_toy_task_baseline_and_study_reach_the_leaderboard_and_the_exports(tmp_path):
    package = copy_package(tmp_path)
    (package / "studies/toy").mkdir()
    for module, source, table, opening, line in [
        ("tasks/toy.py", TASK, "tasks/table.py", "TASKS = {", TASK_LINE),
        ("baselines/toy.py", BASELINE, "registry.py", "_METHODS = {", BASELINE_LINE),
        (
            "studies/toy/rows.py",
            STUDY,
            "studies/table.py",
            "STUDIES = {",
            '"toy_study": "netspectra.studies.toy",',
        ),
    ]:
        (package / module).write_text(source)
        edit_file(package / table, opening, opening + line)
    (tmp_path / "own.py").write_text(OWN_METHOD)
    transfer = {"tasks": ["degrees"], "methods": ["toy", "own.py"]}
    studies = {"studies": ["transfer", "toy_study"], "transfer": transfer, "toy_study": {"dataset": "karate"}}
    write_config(tmp_path, studies)

    run = run_snakemake(tmp_path, "toy_study", "leaderboard", PYTHONPATH=str(package.parent))
    assert run.returncode == 0, run.stdout
    lines = read_leaderboard(tmp_path)[["study", "method", "metric", "mean", "rank"]]
    assert sorted(lines.to_numpy().tolist()) == [
        ["toy_study", "toy", "degree_error", 2, 1],
        ["transfer", "own.py", "degree_error", 1, 1],
        ["transfer", "toy", "degree_error", 2, 2],
    ]
    assert list(tmp_path.glob("outputs/small/studies/toy_study/*.tex"))
