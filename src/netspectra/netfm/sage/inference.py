"""Inference with the frozen `netfm_sage` encoder."""

import numpy as np
import torch

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.models.checkpoint import load_checkpoint
from netspectra.models.message_passing import SparseOperator
from netspectra.models.pretraining_loop import load_weights
from netspectra.netfm.sage.model import (
    FEATURE_VERSION,
    MODEL_NAME,
    SageEncoder,
    SageNetFM,
    build_encoder_inputs,
    migrate_weights,
)
from netspectra.spectral.operators import build_transition_matrix
from netspectra.tasks.context import Context


@torch.no_grad()
def embed(graph: Graph, context: Context) -> np.ndarray:
    """Embed the nodes with the frozen encoder.

    Parameters
    ----------
    graph
        Input graph.
    context
        Checkpoint, device, and the cached structural and SVD features.

    Returns
    -------
    embedding
        Shape (nodes, width).
    """
    aggregate = SparseOperator(build_transition_matrix(graph.adjacency), context.device)
    encoder = load_encoder(context)
    return encoder(build_encoder_inputs(graph, context.arrays, context.device), aggregate).cpu().numpy()


def load_encoder(context: Context) -> SageEncoder:
    """Load the pretrained encoder.

    Parameters
    ----------
    context
        Checkpoint and device.

    Returns
    -------
    encoder
        Encoder in evaluation mode on `context.device`.

    Raises
    ------
    UserError
        If the checkpoint is missing or incompatible.
    """
    if context.checkpoint is None:
        raise UserError(
            f"Method '{MODEL_NAME}' ships no checkpoint; got checkpoint=None. "
            "Pretrain one with the pipeline and pass --checkpoint."
        )
    tensors, card = load_checkpoint(context.checkpoint, MODEL_NAME, FEATURE_VERSION)
    model = SageNetFM(card["config"]["width"])
    load_weights(model, migrate_weights(tensors))
    return model.encoder.to(context.device).eval()
