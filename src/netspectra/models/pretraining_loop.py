"""The pretraining loop: AdamW with a cosine schedule, and bit-exact resumption."""

import logging
import math
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file

from netspectra.errors import UserError
from netspectra.models.checkpoint import load_checkpoint, read_card, save_checkpoint

type TrainingStep = Callable[[np.random.Generator], tuple[torch.Tensor, Mapping[str, float]]]
"""Samples a batch with the given generator, and returns its loss and the metrics to record."""

log = logging.getLogger(__name__)


def run_pretraining_loop(
    model: torch.nn.Module, training_step: TrainingStep, card: Mapping[str, Any], resume_path: Path
) -> list[dict[str, float]]:
    """Train a model in place, and leave it in evaluation mode.

    Parameters
    ----------
    model
        The network.
    training_step
        Called once per optimiser step.
    card
        The model card. Its `config` gives `epochs`, `steps_per_epoch`, `learning_rate`, `weight_decay` and
        `seed`.
    resume_path
        A complete checkpoint, rewritten after each epoch. Training resumes from it if it is valid.

    Returns
    -------
    history
        For each epoch: `epoch`, `seconds`, and the means of `loss` and of the step's metrics.
    """
    config = card["config"]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=config["weight_decay"])
    history = _restore_state(model, optimiser, card, resume_path) if _has_valid_checksum(resume_path) else []
    steps_per_epoch = config["steps_per_epoch"]
    model.train()
    for epoch in range(len(history), config["epochs"]):
        # Each epoch is seeded separately, so the checkpoint needs no generator state.
        rng = np.random.default_rng([config["seed"], epoch])
        torch.manual_seed(int(rng.integers(2**62)))
        epoch_metrics, start_time = defaultdict(list), time.perf_counter()
        for step_index in range(epoch * steps_per_epoch, (epoch + 1) * steps_per_epoch):
            decay_factor = (1 + math.cos(math.pi * step_index / (config["epochs"] * steps_per_epoch))) / 2
            optimiser.param_groups[0]["lr"] = config["learning_rate"] * decay_factor
            loss, step_metrics = training_step(rng)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
            optimiser.step()
            for name, value in {"loss": loss.item(), **step_metrics}.items():
                epoch_metrics[name].append(value)
        means = {name: float(np.mean(values)) for name, values in epoch_metrics.items()}
        history.append({"epoch": epoch + 1, "seconds": time.perf_counter() - start_time, **means})
        optimiser_tensors = {
            f"optimiser.{index}.{name}": tensor
            for index, state in optimiser.state_dict()["state"].items()
            for name, tensor in state.items()
        }
        tensors = model.state_dict() | optimiser_tensors
        save_checkpoint(
            resume_path, tensors, {**card, "history": history, "checksum": _compute_checksum(tensors)}
        )
        log.info("epoch %d of %d: loss %.4f", epoch + 1, config["epochs"], means["loss"])
    model.eval()
    return history


def load_weights(model: torch.nn.Module, tensors: Mapping[str, torch.Tensor]) -> None:
    """Load a model's state from a checkpoint's tensors.

    Parameters
    ----------
    model
        The network, which is modified in place.
    tensors
        Tensors by name. Additional ones, such as the optimiser's, are ignored.
    """
    model.load_state_dict({name: tensors[name] for name in model.state_dict()})


def _compute_checksum(tensors: Mapping[str, torch.Tensor]) -> int:
    return zlib.crc32(b"".join(tensors[name].cpu().numpy().tobytes() for name in sorted(tensors)))


def _has_valid_checksum(resume_path: Path) -> bool:
    if not resume_path.exists():
        return False
    with suppress(UserError, ValueError):
        if read_card(resume_path).get("checksum") == _compute_checksum(load_file(resume_path)):
            return True
    log.warning("%s is unreadable or fails its checksum, so pretraining starts again", resume_path)
    return False


def _restore_state(
    model: torch.nn.Module, optimiser: torch.optim.Optimizer, card: Mapping[str, Any], resume_path: Path
) -> list[dict[str, float]]:
    tensors, saved_card = load_checkpoint(resume_path, card["model"], card["feature_version"])
    load_weights(model, tensors)
    state: dict[int, dict[str, torch.Tensor]] = defaultdict(dict)
    for key, tensor in tensors.items():
        if key.startswith("optimiser."):
            _, index, name = key.split(".")
            state[int(index)][name] = tensor
    optimiser.load_state_dict(optimiser.state_dict() | {"state": dict(state)})
    log.info("resuming after epoch %d", len(saved_card["history"]))
    return list(saved_card["history"])
