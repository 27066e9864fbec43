"""Pretrain NetFM's link model with six graphs held out, and compare it with the baselines on them.

python benchmarks/netfm_links.py MIRROR CHECKPOINT

A complete CHECKPOINT is evaluated without training; an incomplete one is resumed.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from netspectra.baselines.proximity import score_personalised_pagerank, score_resource_allocation
from netspectra.data.catalog import catalog
from netspectra.data.load import load_dataset
from netspectra.graph import Graph
from netspectra.models.checkpoint import read_card
from netspectra.models.pretraining_loop import run_pretraining_loop
from netspectra.netfm.channels import FEATURE_VERSION
from netspectra.netfm.links.inference import links
from netspectra.netfm.links.model import LinkModel
from netspectra.netfm.links.pretraining import build_link_step
from netspectra.tasks.context import Context
from netspectra.tasks.criteria import compute_auc
from netspectra.tasks.links.split import split_links
from netspectra.tasks.nodes.scoring import compute_calibration_error
from netspectra.tasks.views import NEGATIVE_KINDS

CORPUS = (
    "actor",
    "airports_brazil",
    "as733",
    "ca_grqc",
    "chameleon",
    "chameleon_filtered",
    "com_dblp",
    "cornell",
    "disease_lp",
    "facebook_ego",
    "oregon_1",
    "soc_epinions1",
    "texas",
    "twitch_en",
    "web_notredame",
    "wisconsin",
)
SPLIT_COUNTS = {
    "pubmed": 1,
    "coauthor_cs": 1,
    "power_grid": 3,
    "airports_europe": 3,
    "squirrel_filtered": 1,
    "ppi": 1,
}
CONFIG = {
    **{"epochs": 20, "steps_per_epoch": 300, "learning_rate": 3e-3, "weight_decay": 0.01, "seed": 0},
    **{"link_episodes": 1000, "link_largest": 12_000, "link_batch": 192},
}


def pretrain_link_model(graphs: dict[str, Graph], checkpoint: Path) -> None:
    """Pretrain the link model on `graphs`, and write it to `checkpoint`."""
    torch.manual_seed(0)
    link_model = LinkModel()
    card = {"model": "netfm", "feature_version": FEATURE_VERSION, "config": CONFIG, "corpus": CORPUS}
    run_pretraining_loop(
        torch.nn.ModuleDict({"links": link_model}),
        build_link_step(link_model, graphs, CONFIG, "cpu"),
        card,
        checkpoint,
    )


def evaluate_methods(graph: Graph, seed: int, checkpoint: Path) -> dict[str, dict[str, float]]:
    """Return each method's CPU seconds and AUC per negative kind on one link split."""
    attributed_view, answers = split_links(graph, seed)
    view = replace(attributed_view, graph=replace(attributed_view.graph, attributes=None))
    context = Context(seed, checkpoint=checkpoint)
    runs = {
        "resource_allocation": (score_resource_allocation, view, context),
        "personalised_pagerank": (score_personalised_pagerank, view, replace(context, params={"steps": 20})),
        "netfm": (links, view, context),
        "untrained": (links, view, replace(context, params={"untrained": True})),
    }
    if graph.attributes is not None:
        runs["attributes"] = links, attributed_view, context
    metrics = {}
    for name, (method, *arguments) in runs.items():
        start = time.process_time()
        scores = method(*arguments)
        metrics[name] = {"cpu_seconds": time.process_time() - start}
        for kind in NEGATIVE_KINDS:
            metrics[name][kind] = compute_auc(scores[answers["edges"]], scores[answers[kind]])
        if name == "netfm":
            probabilities = scores[np.concatenate([answers["edges"], answers["uniform"]])]
            labels = np.repeat([1, 0], len(answers["edges"]))
            metrics[name]["calibration_error"] = compute_calibration_error(probabilities, labels)
    return metrics


def main(mirror: Path, checkpoint: Path) -> None:
    def load_graph(name: str) -> Graph:
        return load_dataset(catalog()[name], mirror / name)

    if not checkpoint.exists() or len(read_card(checkpoint)["history"]) < CONFIG["epochs"]:
        pretrain_link_model({name: load_graph(name) for name in CORPUS}, checkpoint)
        print(f"pretrained after {time.process_time():.0f} CPU seconds")
    rows = [
        {"graph": name, "method": method, **metrics}
        for name, split_count in SPLIT_COUNTS.items()
        for seed in range(split_count)
        for method, metrics in evaluate_methods(load_graph(name), seed, checkpoint).items()
    ]
    table = pd.DataFrame(rows).groupby(["graph", "method"], sort=False).mean()
    print(table.round(4).to_string(na_rep=""))
    errors = (1 - table[list(NEGATIVE_KINDS)]).drop("attributes", level="method")
    best_baseline_errors = (
        errors.loc[:, ["resource_allocation", "personalised_pagerank"], :].groupby("graph").min()
    )
    print("\nError over the best baseline's, geometric mean")
    print(np.exp(np.log(errors / best_baseline_errors).groupby("method", sort=False).mean()).round(3))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
