"""Joint pretraining of NetFM's link model and node model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from netspectra.graph import Graph
from netspectra.models.pretraining_loop import run_pretraining_loop
from netspectra.netfm.channels import FEATURE_VERSION
from netspectra.netfm.links.pretraining import build_link_step
from netspectra.netfm.model import initialise_model
from netspectra.netfm.nodes.pretraining import build_node_step


def pretrain(
    graphs: Mapping[str, Graph], config: Mapping[str, Any], resume: Path, device: str = "cpu"
) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    """Pretrain NetFM on the sum of the link loss and the node loss.

    Parameters
    ----------
    graphs
        Pretraining corpus by dataset name.
    config
        The keys that `run_pretraining_loop`, `build_link_step` and `build_node_step` read.
    resume
        File from which interrupted training resumes.
    device
        Torch device name.

    Returns
    -------
    weights
        State dict of the trained model.
    card
        Model name, feature version, config, corpus and per-epoch history.
    """
    graphs = dict(sorted(graphs.items()))
    model = initialise_model(config["seed"]).to(device)
    link_step = build_link_step(model.links, graphs, config, device)
    node_step = build_node_step(model.nodes, graphs, config, device)

    def compute_step_loss(rng: np.random.Generator) -> tuple[torch.Tensor, dict[str, float]]:
        (link_loss, link_metrics), (node_loss, node_metrics) = link_step(rng), node_step(rng)
        return link_loss + node_loss, {**link_metrics, **node_metrics}

    card = {
        "model": "netfm",
        "feature_version": FEATURE_VERSION,
        "config": dict(config),
        "corpus": list(graphs),
    }
    history = run_pretraining_loop(model, compute_step_loss, card, resume)
    return model.state_dict(), card | {"history": history}
