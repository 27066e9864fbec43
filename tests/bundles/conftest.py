import contextlib
import sys
from pathlib import Path

import pytest
from pipeline_runs import generate_own_graph, run_in_process, write_graph

from netspectra.bundles.creation import create_bundle
from netspectra.runs.provenance import record_provenance
from netspectra.workflow.plan import LATEST_PLAN
from netspectra.workflow.snapshot import save_plan, serialise_plan

METHOD = """\
from bundled_helper import draw_scores

NOTES = "/home/jsmith/notes.txt"


def classify(view, context):
    return draw_scores(len(view.queries), view.classes, context.seed)
"""
HELPER = """\
import numpy as np


def draw_scores(row_count, column_count, seed):
    return np.random.default_rng(seed).random((row_count, column_count))
"""


@pytest.fixture(scope="session")
def run_study():
    """A function that runs a study as user `jsmith`, records it as Snakemake would, and returns its plan."""

    def run(directory, *changes):
        plan = run_in_process(directory, *changes)
        with contextlib.chdir(directory), pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "argv", ["snakemake", "--default-resources", "slurm_account=jsmith"])
            save_plan(serialise_plan(plan), plan.run_directory / LATEST_PLAN)
            record_provenance(plan)
        return plan

    return run


@pytest.fixture(scope="session")
def study(tmp_path_factory, run_study):
    """A finished study with a catalog graph, a user's graph, and a user's method outside its directory."""
    home = tmp_path_factory.mktemp("home") / "jsmith"
    graph = generate_own_graph()
    config = write_graph(home / "study", graph.edges(), graph.labels)
    (home / "bundled_method.py").write_text(METHOD)
    (home / "bundled_helper.py").write_text(HELPER)
    changes = {
        "site": {"account": "jsmith", "cache": str(home / "cache")},
        "methods": {"mine": {"file": str(home / "bundled_method.py")}},
        "transfer": {"datasets": ["planted_partition", "own"], "methods": ["mine", "label_propagation"]},
    }
    run_study(home / "study", config, changes)
    return home / "study"


@pytest.fixture(scope="session")
def bundle_path(study):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOGNAME", "jsmith")
        create_bundle(study / "outputs/small", path := Path(study, "small.zip"))
    return path
