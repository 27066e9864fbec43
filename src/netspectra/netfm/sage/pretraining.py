"""Pretrain `netfm_sage` on masked input reconstruction, link prediction and structural regression."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from netspectra.features.structural import STRUCTURAL_FEATURE_NAMES
from netspectra.graph import Graph
from netspectra.models.message_passing import SparseOperator, multiply_pair_rows, select_rows
from netspectra.models.precision import create_autocast
from netspectra.models.pretraining_loop import TrainingStep, run_pretraining_loop
from netspectra.netfm.sage.batches import Batch, BatchSampler
from netspectra.netfm.sage.model import (
    FEATURE_VERSION,
    MODEL_NAME,
    EncoderInputs,
    SageNetFM,
    build_encoder_inputs,
)

HEADS = ("rebuild", "links", "structure")
REGRESSION_COLUMNS = [
    STRUCTURAL_FEATURE_NAMES.index("clustering"),
    STRUCTURAL_FEATURE_NAMES.index("triangles"),
]


def pretrain(
    graphs: Mapping[str, Graph],
    config: Mapping[str, Any],
    resume: Path,
    device: str,
    features: Mapping[str, Mapping[str, np.ndarray]],
) -> tuple[dict[str, torch.Tensor], dict[str, Any]]:
    """Pretrain the encoder and its three heads.

    Parameters
    ----------
    graphs
        Pretraining corpus by dataset name.
    config
        `seed`, `width`, `whole_graph_limit` and the keys that `run_pretraining_loop` reads.
    resume
        File from which interrupted training resumes.
    device
        Torch device name.
    features
        Cached structural and SVD arrays by dataset name.

    Returns
    -------
    weights
        State dict of the trained model.
    card
        Model name, feature version, config, corpus and per-epoch history.
    """
    torch.manual_seed(config["seed"])
    model = SageNetFM(config["width"]).to(device)
    step = build_sage_step(model, graphs, config, device, features)
    card = {
        "model": MODEL_NAME,
        "feature_version": FEATURE_VERSION,
        "config": dict(config),
        "corpus": list(graphs),
    }
    history = run_pretraining_loop(model, step, card, resume)
    return model.state_dict(), card | {"history": history}


def build_sage_step(
    model: SageNetFM,
    graphs: Mapping[str, Graph],
    config: Mapping[str, Any],
    device: str,
    features: Mapping[str, Mapping[str, np.ndarray]],
) -> TrainingStep:
    """Build a training step that samples a graph with probability proportional to sqrt(nodes).

    Parameters
    ----------
    model
        Encoder and pretraining heads.
    graphs
        Pretraining corpus by dataset name.
    config
        Supplies `whole_graph_limit`.
    device
        Torch device name.
    features
        Cached structural and SVD arrays by dataset name.

    Returns
    -------
    step
        Maps a generator to the combined loss and the metrics: the gate, and each head's loss and weight.
    """
    corpus = [
        (
            BatchSampler(graph, config["whole_graph_limit"]),
            build_encoder_inputs(graph, features[name], device),
        )
        for name, graph in graphs.items()
    ]
    sampling_weights = np.sqrt([graph.node_count for graph in graphs.values()])

    def compute_step_loss(rng: np.random.Generator) -> tuple[torch.Tensor, dict[str, float]]:
        sampler, inputs = corpus[rng.choice(len(corpus), p=sampling_weights / sampling_weights.sum())]
        with create_autocast(device):
            losses = compute_head_losses(model, sampler.sample_batch(rng), inputs, device)
        metrics = {"gate": model.encoder.gate.item()}
        for head, loss, weight in zip(HEADS, losses.tolist(), model.loss_weights.tolist(), strict=True):
            metrics |= {f"{head}_loss": loss, f"{head}_weight": weight}
        return model.combine_losses(losses), metrics

    return compute_step_loss


def compute_head_losses(model: SageNetFM, batch: Batch, inputs: EncoderInputs, device: str) -> torch.Tensor:
    """Compute the reconstruction, link and regression losses of one batch.

    Parameters
    ----------
    model
        Encoder and pretraining heads.
    batch
        Sampled nodes, mask, pairs and transition matrix.
    inputs
        Encoder inputs of the full graph.
    device
        Torch device name.

    Returns
    -------
    losses
        Shape (3,), in the order of `HEADS`.
    """
    nodes, masked, pairs, transition = batch
    if nodes is not None:
        inputs = EncoderInputs(
            select_rows(inputs.structural, nodes), select_rows(inputs.svd, nodes), inputs.context
        )
    unmasked, aggregate = torch.as_tensor(~masked[:, None], device=device), SparseOperator(transition, device)
    embedding = model.encoder(
        EncoderInputs(inputs.structural * unmasked, inputs.svd * unmasked, inputs.context), aggregate
    )

    originals = [select_rows(part, np.flatnonzero(masked)) for part in (inputs.structural, inputs.svd)]
    reconstructed = model.rebuild(select_rows(embedding, np.flatnonzero(masked)))
    channels = zip(reconstructed.split([part.shape[1] for part in originals], dim=1), originals, strict=True)

    logits = multiply_pair_rows(embedding, pairs).sum(dim=1) / embedding.shape[1] ** 0.5
    is_edge = (torch.arange(len(pairs), device=device) < len(pairs) // 2).float()

    return torch.stack(
        [
            torch.stack([mse_loss(*channel) for channel in channels]).sum(),
            binary_cross_entropy_with_logits(logits, is_edge),
            mse_loss(model.regress(embedding), inputs.structural[:, REGRESSION_COLUMNS]),
        ]
    )
