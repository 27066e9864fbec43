"""Evaluate NetFM with node attributes on Cora and CiteSeer, using only the public training labels.

python benchmarks/attributes.py MIRROR [--checkpoint FILE] [--on validation]
"""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from netspectra.data.catalog import catalog
from netspectra.data.load import load_dataset
from netspectra.models.checkpoint import read_card
from netspectra.netfm.nodes.inference import classify
from netspectra.registry import RELEASED
from netspectra.tasks.context import Context
from netspectra.tasks.nodes.scoring import compute_calibration_error
from netspectra.tasks.nodes.split import split_nodes

DATASETS = "cora", "citeseer"
SEEDS = range(5)
VARIANTS = {"netfm": {}, "untrained": {"untrained": True}, "without attributes": {"without": "attributes"}}


@click.command(help=__doc__)
@click.argument("mirror", type=Path)
@click.option("--checkpoint", type=Path, default=RELEASED)
@click.option("--on", "split", type=click.Choice(["test", "validation"]), default="test")
def main(mirror: Path, checkpoint: Path, split: str) -> None:
    if leaked_datasets := set(DATASETS) & set(read_card(checkpoint)["corpus"]):
        raise click.ClickException(
            f"Checkpoint {checkpoint} was pretrained on {', '.join(sorted(leaked_datasets))}. "
            "Pass a --checkpoint whose corpus excludes the evaluation datasets."
        )
    for name in DATASETS:
        view, answers = split_nodes(load_dataset(catalog()[name], mirror / name), 0)
        nodes, labels = view.queries, answers["labels"]
        if split == "validation":
            nodes, labels = view.valid[0].items, view.valid[0].targets
        view = replace(view, valid=(), queries=nodes)
        for variant, params in VARIANTS.items():
            probabilities = np.array(
                [classify(view, Context(seed, params, checkpoint=checkpoint)) for seed in SEEDS]
            )
            is_correct = probabilities.argmax(axis=2) == labels
            error = compute_calibration_error(probabilities.max(axis=2).ravel(), is_correct.ravel())
            mean, std = 100 * is_correct.mean(), 100 * is_correct.mean(axis=1).std()
            print(f"{name}, {len(view.train)} labels, {len(nodes)} {split} nodes, {variant}: ", end="")
            print(f"{mean:.1f} +- {std:.1f}, calibration error {error:.3f}")


if __name__ == "__main__":
    main()
