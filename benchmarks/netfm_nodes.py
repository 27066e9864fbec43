"""Pretrain NetFM's classifier with some graphs held out, and compare it with the baselines on them.

python benchmarks/netfm_nodes.py MIRROR CHECKPOINT

CHECKPOINT contains only the node model. A complete one is evaluated without training; an incomplete one is
resumed.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import torch
import yaml
from sklearn.metrics import normalized_mutual_info_score

from netspectra.data.catalog import catalog
from netspectra.data.generators import generate_planted_partition
from netspectra.data.load import load_dataset
from netspectra.graph import Graph
from netspectra.methods.run import prepare_context
from netspectra.models.checkpoint import read_card
from netspectra.models.pretraining_loop import run_pretraining_loop
from netspectra.netfm.channels import FEATURE_VERSION
from netspectra.netfm.model import initialise_model
from netspectra.netfm.nodes.pretraining import build_node_step
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.few_shot import sample_few_shot_view
from netspectra.tasks.nodes.scoring import compute_calibration_error
from netspectra.tasks.nodes.split import split_nodes
from netspectra.tasks.table import COMMUNITIES, NODES, ZERO_SHOT
from netspectra.tasks.views import View
from netspectra.tasks.visibility import create_visible_graph

HELD_OUT_DATASETS = "pubmed", "coauthor_cs", "airports_europe", "digits"
BASELINES = "node2vec", "personalised_pagerank", "structural"
LABELS_PER_CLASS = 10


def pretrain_node_model(mirror: Path, checkpoint: Path) -> None:
    """Pretrain the node model on the default corpus without `HELD_OUT_DATASETS`."""
    config = yaml.safe_load((Path(__file__).parents[1] / "config.yaml").read_text())["pretrain"]["netfm"]
    corpus = {
        name: load_graph(mirror, name) for name in config.pop("corpus") if name not in HELD_OUT_DATASETS
    }
    model = torch.nn.ModuleDict({"nodes": initialise_model(config["seed"]).nodes})
    card = {"model": "netfm", "feature_version": FEATURE_VERSION, "config": config, "corpus": list(corpus)}
    start = time.process_time()
    run_pretraining_loop(model, build_node_step(model["nodes"], corpus, config, "cpu"), card, checkpoint)
    print(f"pretrained in {time.process_time() - start:.0f} CPU seconds", flush=True)


def is_pretraining_complete(checkpoint: Path) -> bool:
    """Return whether `checkpoint` exists and has completed all of its epochs."""
    return checkpoint.exists() and len((card := read_card(checkpoint))["history"]) == card["config"]["epochs"]


def load_graph(mirror: Path, name: str) -> Graph:
    """Load the catalog dataset `name` from `mirror`."""
    return load_dataset(catalog()[name], mirror / name)


def generate_evaluation_graphs(mirror: Path) -> Iterator[tuple[str, Graph]]:
    """Yield the name and graph of each held-out dataset and of two planted partitions."""
    for name in HELD_OUT_DATASETS:
        yield name, replace(load_graph(mirror, name), splits=None, attributes=None)
    yield "planted, 40 dense classes", generate_planted_partition(1200, 40, degree=30, mixing=0.8)
    yield "planted, 2 classes", generate_planted_partition(1200, 2, degree=20, mixing=0.55)


def compare_methods(name: str, graph: Graph, checkpoint: Path) -> None:
    """Print each method's accuracy, calibration error and NMI on `graph`, where they apply."""
    variants = {"netfm": ("netfm", {}), "untrained": ("netfm", {"untrained": True})}
    variants |= {baseline: (baseline, {}) for baseline in BASELINES}
    is_small = graph.node_count < 2000
    results = defaultdict(list)
    for variant, (method_name, params) in variants.items():
        method = METHODS[method_name]
        step = method.steps[NODES, ZERO_SHOT]
        context = prepare_context(
            method, step, create_visible_graph(graph), Context(params=params, checkpoint=checkpoint)
        )
        for protocol, split_count in (
            (f"{LABELS_PER_CLASS} a class", 10 if is_small else 5),
            ("60%", 5 if is_small else 1),
        ):
            confidence, is_correct = [], []
            for seed in range(split_count):
                view, answers = split_nodes(graph, seed)
                view = view if protocol == "60%" else sample_few_shot_view(view, LABELS_PER_CLASS, seed)
                probabilities = resolve_name(step.function)(view, context)
                confidence.append(probabilities.max(axis=1))
                is_correct.append(probabilities.argmax(axis=1) == answers["labels"])
            results[protocol].append(f"{variant} {np.mean(is_correct):.3f}")
            if method_name == "netfm":
                error = compute_calibration_error(np.concatenate(confidence), np.concatenate(is_correct))
                results[protocol][-1] += f" (calibration error {error:.3f})"
        if variant in ("netfm", "node2vec"):
            detect_communities = resolve_name(method.steps[COMMUNITIES, ZERO_SHOT].function)
            view = View(create_visible_graph(graph), classes=graph.class_count)
            partitions = (detect_communities(view, replace(context, seed=seed)) for seed in range(3))
            score = np.mean(
                [normalized_mutual_info_score(graph.labels, communities) for communities in partitions]
            )
            results["NMI"].append(f"{variant} {score:.3f}")
    for protocol, row in results.items():
        print(f"{name}, {protocol}: {', '.join(row)}", flush=True)


if __name__ == "__main__":
    mirror, checkpoint = map(Path, sys.argv[1:])
    if not is_pretraining_complete(checkpoint):
        pretrain_node_model(mirror, checkpoint)
    for name, graph in generate_evaluation_graphs(mirror):
        compare_methods(name, graph, checkpoint)
