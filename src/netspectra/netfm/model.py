"""The NetFM module and its seeded initialisation."""

import torch
from torch import nn

from netspectra.netfm.links.model import LinkModel
from netspectra.netfm.nodes.model import NodeModel


class NetFM(nn.Module):
    """Link model and node model, pretrained jointly and stored in one checkpoint."""

    def __init__(self) -> None:
        super().__init__()
        self.links = LinkModel()
        self.nodes = NodeModel()


def initialise_model(seed: int) -> NetFM:
    """Create a randomly initialised model without changing torch's global generator state.

    Parameters
    ----------
    seed
        Random seed.

    Returns
    -------
    model
        Untrained model on the CPU.
    """
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        return NetFM()
