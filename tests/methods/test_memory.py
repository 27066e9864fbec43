import pytest
from pipeline_runs import run_in_process

import netspectra
from netspectra.data.generators import generate_road_grid
from netspectra.errors import UserError


@pytest.fixture(autouse=True)
def limit_memory_to_one_megabyte(monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "1")


def test_command_above_memory_limit_is_rejected_with_estimate():
    graph = generate_road_grid(40, 40, seed=0).adjacency
    with pytest.raises(
        UserError, match=r"svd needs at least 0.00\d+ GB for 1,\d+ nodes .* limit is 0.001 GB"
    ):
        netspectra.embed(graph, method="svd")
    assert len(netspectra.embed(graph, method="structural")) == graph.shape[0]


def test_job_above_memory_limit_is_rejected_with_estimate(tmp_path, monkeypatch):
    monkeypatch.setattr("netspectra.methods.memory.get_memory_limit", lambda: 300_000)
    with pytest.raises(UserError, match=r"svd needs at least 0.000\d+ GB for 400 nodes"):
        run_in_process(tmp_path, {"transfer": {"methods": ["svd"]}})
