"""Archive what a user stores with a release: `python make_fixture.py CHECKOUT ARCHIVE.tar.xz`.

CHECKOUT is a clone at the released commit, after `make demo`. Only its own executables are run.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import pandas as pd

CONFIG = """\
name: mine
seeds: [0, 1]
site: {device: cpu}
graphs:
  friends: {edges: edges.csv, labels: labels.csv, attributes: attributes.csv, credit: Generated}
  fixed: {edges: edges.csv, labels: labels.csv, attributes: attributes.csv, splits: splits.csv}
methods:
  smoothed: {file: smoothed_noise.py, tune: {rounds: [1, 2, 4]}}
  common: {command: [python3, common_neighbours.py], does: [links]}
  euclidean_links: {grid: {dimensions: [2]}}
pretrain:
  netfm_sage: {corpus: [karate, planted_sparse], epochs: 2, steps_per_epoch: 20, width: 16}
  netfm:
    corpus: [karate, planted_sparse]
    epochs: 2
    steps_per_epoch: 20
    link_episodes: 4
    link_largest: 200
    node_graphs: 3
    node_largest: 200
transfer:
  datasets: [friends]
  settings: [zero_shot, few_shot]
  methods: [netfm, netfm_sage, smoothed, common]
  trials: 2
partition:
  graphs: [{dataset: friends, k: 3}]
  goals: [{objective: ratio}]
  methods: [cut_search, metis]
eigenspace:
  datasets: [fixed]
  methods: [eigenspace, gnn_gcn]
  trials: 2
  params: {epochs: 20}
  sweeps: {original: null, original_epochs: null, original_sizes: null, original_strategies: null}
halfhop:
  datasets: [friends]
  methods: [gnn_gcn, halfhop_gcn]
  trials: 2
  params: {epochs: 20}
  sweeps: {depth: null}
geometry:
  datasets: [friends]
  methods: [euclidean_gnn, hyperbolic_gnn]
  link_datasets: [friends]
  link_methods: [euclidean_links]
  trials: 2
  params: {epochs: 20}
"""
CHECKPOINT_OPTIONS = {
    "netfm_released": "",
    "netfm": "--checkpoint outputs/mine/pretrain/netfm/model.safetensors",
    "netfm_sage": "--checkpoint outputs/mine/pretrain/netfm_sage/model.safetensors",
}
COMMANDS = {
    "embed": "embed edges.csv",
    "links": "links edges.csv --pairs pairs.csv",
    "classify": "classify edges.csv --labels few_labels.csv",
    "communities": "communities edges.csv -k 3",
}
EXCLUDED_PATTERNS = (
    ".snakemake",
    "**/__pycache__",
    "outputs/cache/features",
    "outputs/cache/embed",
    "outputs/mine/plans",
    "outputs/mine/process.json",
    "outputs/mine/leaderboard.html",
    "**/*.log",
)
"""Large files that can be rebuilt, and those that describe the host."""


def write_inputs(directory):
    graph, rng = nx.planted_partition_graph(3, 30, 0.25, 0.04, seed=0), np.random.default_rng(0)
    nodes = pd.DataFrame({"node": [f"n{node}" for node in graph]})
    classes = np.arange(len(nodes)) // 30
    labels = nodes.assign(label=[f"group {index}" for index in classes])
    attributes = pd.DataFrame(rng.normal(size=(len(nodes), 12)) + np.eye(12)[classes]).add_prefix("x")
    tables = {
        "edges": "n" + nx.to_pandas_edgelist(graph).astype(str),
        "labels": labels,
        "few_labels": labels[::6],
        "attributes": nodes.join(attributes.round(3)),
        "splits": nodes.assign(split=np.resize(["train", "train", "valid", "test"], len(nodes))),
        "pairs": pd.DataFrame(rng.choice(nodes.node, (60, 2)), columns=["source", "target"]),
    }
    for name, table in tables.items():
        table.to_csv(directory / f"{name}.csv", index=False)


def run_release(checkout, directory):
    environment = os.environ | {"PATH": f"{checkout}/.venv/bin{os.pathsep}{os.environ['PATH']}"}
    study, commands = directory / "study", {}

    def run_command(command, cwd=study):
        subprocess.run(command.split(), cwd=cwd, env=environment, check=True)

    run_command("netspectra init study", directory)
    shutil.copyfile(study / "config.yaml", study / "initial_config.yaml")
    (study / "config.yaml").write_text(CONFIG)
    write_inputs(study)
    for name in "smoothed_noise.py", "common_neighbours.py":
        shutil.copy(checkout / "examples" / name, study)
    run_command("snakemake --cores all --quiet rules")
    for method, checkpoint in CHECKPOINT_OPTIONS.items():
        for verb, arguments in COMMANDS.items():
            commands[f"{method}-{verb}"] = command = f"{arguments} --method {method} {checkpoint}".strip()
            run_command(f"netspectra {command} -o ../answers/{method}-{verb}.csv")
    (directory / "answers" / "commands.json").write_text(json.dumps(commands, indent=1))


def remove_host_details(checkout, directory):
    study = directory / "study"
    for path in [path for pattern in EXCLUDED_PATTERNS for path in study.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    plan = study / "outputs/mine/plan.json"
    plan.write_text(plan.read_text().replace(f"{study}/", "").replace(f"{checkout}/", "checkout/"))


def copy_manual(checkout, directory):
    """Write each page's code blocks, and the example methods that they use."""
    shutil.copytree(checkout / "examples", directory / "examples")
    (directory / "docs").mkdir()
    for page in checkout.glob("docs/**/*.md"):
        if blocks := re.findall(r"```\w+\n.*?```\n", page.read_text(), re.DOTALL):
            (directory / "docs" / page.name).write_text("\n".join(blocks))


def remove_owner(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main(checkout, archive_path):
    with TemporaryDirectory() as name:
        directory = Path(name).resolve()
        (directory / "answers").mkdir()
        run_release(checkout, directory)
        remove_host_details(checkout, directory)
        copy_manual(checkout, directory)
        with tarfile.open(archive_path, "w:xz") as archive:
            archive.add(directory, ".", filter=remove_owner)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
