"""Compare a small run's resource requests with its jobs' usage."""

import json
import shutil

import pytest
from pipeline_runs import run_snakemake, write_config

from netspectra.workflow import usage

THREAD_COUNT_METHOD = """
import json, pathlib
import numba, numpy as np, scipy.linalg, threadpoolctl, torch

def embed(graph, context):
    pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    pools += [numba.get_num_threads(), torch.get_num_threads()]
    pathlib.Path("pools.json").write_text(json.dumps(pools))
    return np.eye(graph.node_count, 4)
"""
TWO_THREADS = {f"{library}_NUM_THREADS": "2" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


@pytest.fixture(scope="module")
def finished_run(tmp_path_factory):
    directory = tmp_path_factory.mktemp("usage")
    (directory / "pools.py").write_text(THREAD_COUNT_METHOD)
    write_config(directory, {"methods": {"pools": {"file": "pools.py"}}, "transfer": {"methods": ["pools"]}})
    run = run_snakemake(directory, **TWO_THREADS)
    assert run.returncode == 0, run.stdout
    return directory


def run_usage_check(directory, capsys):
    """Return the exit code of the check, and the faults by stage."""
    with pytest.raises(SystemExit) as exit_info:
        usage.main(directory / "outputs" / "small")
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines()[1:]]
    assert len(rows) == 6
    return exit_info.value.code, {row[0].partition("/")[0]: row[-1] for row in rows if row[-1]}


def test_every_thread_pool_of_small_job_has_one_thread(finished_run):
    pools = json.loads((finished_run / "pools.json").read_text())
    assert len(pools) > 2 and set(pools) == {1}


def test_small_run_stays_within_its_requests(finished_run, capsys):
    """A user's function gets a high default estimate, which the check may report."""
    assert run_usage_check(finished_run, capsys)[1] in ({}, {"embed": "too much memory"})


@pytest.mark.parametrize(
    "cost, fault",
    [
        ({"peak_memory_mb": 1501}, "too little memory"),
        ({"seconds": 4000}, "too little time"),
        ({"seconds": 10, "cpu_seconds": 19}, "too many threads"),
    ],
)
def test_check_reports_usage_above_request(finished_run, tmp_path, capsys, cost, fault):
    study = shutil.copytree(finished_run, tmp_path / "study")
    (path,) = study.glob("outputs/cache/split/*/0_1/costs.json")
    costs = json.loads(path.read_text())
    (split_cost,) = costs["1"].values()
    split_cost.update(cost)
    path.write_text(json.dumps(costs))
    exit_code, faults = run_usage_check(study, capsys)
    assert exit_code and faults["split"] == fault


def test_check_reports_excessive_memory_request(finished_run, monkeypatch, capsys):
    monkeypatch.setattr("netspectra.workflow.resources.MEMORY_MARGIN", 100)
    exit_code, faults = run_usage_check(finished_run, capsys)
    assert exit_code and faults["split"] == "too much memory"


def test_directory_without_plan_is_rejected(tmp_path):
    with pytest.raises(SystemExit, match="Give a run's directory"):
        usage.main(tmp_path)
