"""Load NetFM's weights as NumPy arrays, because importing torch takes longer than most predictions."""

import numpy as np
from safetensors.numpy import load_file

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.models.checkpoint import read_compatible_card
from netspectra.netfm.channels import CHANNELS, FEATURE_VERSION
from netspectra.tasks.context import Context


def load_submodel_weights(context: Context, submodel: str) -> dict[str, np.ndarray]:
    """Load the weights of the link model or the node model.

    Parameters
    ----------
    context
        Supplies the checkpoint. With the parameter `untrained`, weights are initialised from its seed
        instead.
    submodel
        "links" or "nodes".

    Returns
    -------
    weights
        Arrays by parameter name, without the submodel prefix.

    Raises
    ------
    UserError
        If the checkpoint is missing or incompatible.
    """
    if context.params.get("untrained"):
        from netspectra.netfm.model import initialise_model

        tensors = {
            name: tensor.numpy() for name, tensor in initialise_model(context.seed).state_dict().items()
        }
    elif context.checkpoint is None:
        raise UserError(
            "Method 'netfm' needs a checkpoint; got checkpoint=None. "
            "Pass a checkpoint or use the method 'netfm_released'."
        )
    else:
        read_compatible_card(context.checkpoint, "netfm", FEATURE_VERSION)
        tensors = load_file(context.checkpoint)
    prefix = f"{submodel}."
    return {name.removeprefix(prefix): tensor for name, tensor in tensors.items() if name.startswith(prefix)}


def get_excluded_channel(context: Context) -> str | None:
    """Return the input channel that the parameter `without` names.

    Parameters
    ----------
    context
        Supplies the method parameters.

    Returns
    -------
    channel
        An element of `CHANNELS`, or None if the parameter is unset.

    Raises
    ------
    UserError
        If the name is not in `CHANNELS`.
    """
    channel: str | None = context.params.get("without")
    if channel is not None and channel not in CHANNELS:
        raise make_unknown_name_error("input channel", str(channel), CHANNELS)
    return channel
