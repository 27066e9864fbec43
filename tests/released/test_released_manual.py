"""A program that follows a release's manual keeps working."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch
import yaml
from manual_examples import convert_to_shell, read_blocks, run_shell, run_study_page
from pipeline_runs import ROOT, merge_configs
from torch_geometric.data import Data
from torch_geometric.nn import GCNConv

import netspectra
from netspectra.workflow.planning import create_plan

KARATE = nx.karate_club_graph()


def run_python_blocks(release, page, **variables):
    for language, block in read_blocks(release, page):
        if language == "python":
            exec(block, variables)
    return variables


def test_commands_page(release):
    run_shell(convert_to_shell(release, "commands"), release)
    shapes = {
        name: pd.read_csv(release / f"{name}.csv").shape for name in ("scores", "likely", "clubs", "groups")
    }
    assert shapes == {"scores": (2, 3), "likely": (20, 3), "clubs": (34, 3), "groups": (34, 2)}


def test_partitioning_page(release):
    nx.write_edgelist(KARATE, release / "graph.txt", data=False)
    run_shell(read_blocks(release, "partitioning")[0][1], release)
    table = run_python_blocks(release, "partitioning", netspectra=netspectra, graph=KARATE)["table"]
    assert pd.read_csv(release / "parts.csv").part.nunique() == table.part.nunique() == 5


def test_transformers(release):
    attributes, adjacency = np.random.default_rng(0).normal(size=(34, 80)), nx.to_scipy_sparse_array(KARATE)
    inputs = {"X": attributes[:30], "X_new": attributes[30:], "adjacency": adjacency[:30, :30]}
    variables = run_python_blocks(
        release, "eigenspace", **inputs, X_grown=attributes, adjacency_grown=adjacency
    )
    assert variables["eigenspace"].transform(attributes).shape == (34, variables["eigenspace"].n_components_)


def test_halfhop_transform(release):
    data = Data(x=torch.eye(34), edge_index=torch.tensor(list(KARATE.to_directed().edges)).T)
    assert run_python_blocks(release, "halfhop", data=data, model=GCNConv(34, 2))["logits"].shape == (34, 2)


@pytest.mark.parametrize(
    ("page", "method"),
    [
        ("cluster", "netfm"),
        ("configuration", "biased[p=0.5,q=2]"),
        ("geometry", "hyperbolic_steep"),
        ("halfhop", "slow_sage"),
        ("tuning", "tuned_node2vec"),
        ("performance", "netfm"),
    ],
)
def test_config_example_is_planned(release, page, method, monkeypatch):
    monkeypatch.chdir(release / "examples")
    (block,) = (block for language, block in read_blocks(release, page) if language == "yaml")
    plan = create_plan(merge_configs(*map(yaml.safe_load, [(ROOT / "config.yaml").read_text(), block])))
    assert method in {planned.row["method"] for planned in plan.rows if planned.result}


@pytest.mark.slow
@pytest.mark.parametrize("page", ["own-graph", "own-method", "reruns"])
def test_study_page(release, page, tmp_path):
    assert set(run_study_page(release, page, tmp_path).status) == {"ok"}
