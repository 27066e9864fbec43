"""Checkpoints: a model's weights in safetensors format, with a JSON model card as metadata."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open

from netspectra.errors import UserError
from netspectra.store import FORMAT_VERSION, check_format_version, write_atomically


def save_checkpoint(path: Path, tensors: Mapping[str, Any], card: Mapping[str, Any]) -> None:
    """Write a checkpoint atomically.

    Parameters
    ----------
    path
        The output file.
    tensors
        Tensors by name, on any device.
    card
        JSON-serialisable metadata with at least `model`, `feature_version`, `config` and `corpus`.
    """
    from safetensors.torch import save  # the planner reads cards without importing torch

    weights = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    with write_atomically(path) as temporary_path:
        temporary_path.write_bytes(save(weights, {"card": json.dumps({"format": FORMAT_VERSION, **card})}))


def read_card(path: Path) -> dict[str, Any]:
    """Read a checkpoint's model card without loading its tensors.

    Parameters
    ----------
    path
        The checkpoint file.

    Returns
    -------
    card
        The metadata passed to `save_checkpoint`, and the `format` version.

    Raises
    ------
    UserError
        If `path` is not a checkpoint, or its format version is unsupported.
    """
    try:
        with safe_open(path, "numpy") as file:
            card: dict[str, Any] = json.loads((file.metadata() or {})["card"])
    except (OSError, SafetensorError, KeyError) as error:
        raise UserError(f"{path} is not a netspectra checkpoint ({error}). Check the path.") from error
    check_format_version(path, card.get("format"))
    return card


def read_compatible_card(path: Path, model: str, feature_version: int) -> dict[str, Any]:
    """Read a model card and check that it matches the calling model.

    Parameters
    ----------
    path
        The checkpoint file.
    model, feature_version
        The expected values of the card's keys of the same names.

    Returns
    -------
    card
        See `read_card`.

    Raises
    ------
    UserError
        If either value differs.
    """
    card = read_card(path)
    if card["model"] != model:
        raise UserError(f"{path} is a checkpoint of {card['model']}; expected a checkpoint of {model}.")
    if card["feature_version"] != feature_version:
        raise UserError(
            f"{path} was trained on version {card['feature_version']} of the features; "
            f"expected feature_version={feature_version}. Pretrain the model again."
        )
    return card


def load_checkpoint(path: Path, model: str, feature_version: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """Load a checkpoint on to the CPU.

    Parameters
    ----------
    path, model, feature_version
        See `read_compatible_card`.

    Returns
    -------
    tensors, card
        The tensors by name, and the model card.
    """
    from safetensors.torch import load_file

    card = read_compatible_card(path, model, feature_version)
    return load_file(path), card
