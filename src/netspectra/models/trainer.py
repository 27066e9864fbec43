"""Supervised training with Adam and early stopping."""

import logging
from collections.abc import Callable, Iterable
from contextlib import nullcontext

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.optim.adam import adam

from netspectra.models.precision import create_autocast

VALIDATION_INTERVAL = 5
EARLY_STOPPING_EPOCHS = 40
MIN_IMPROVEMENT = 1e-3

type StateDict = dict[str, torch.Tensor]
log = logging.getLogger(__name__)


def compute_supervised_loss(logits: torch.Tensor, targets: np.ndarray) -> torch.Tensor:
    """Compute the mean cross-entropy.

    Parameters
    ----------
    logits
        Shape (examples,) for links, or (examples, classes).
    targets
        Binary indicators of the same shape as `logits`, or class indices of shape (examples,).

    Returns
    -------
    loss
        A scalar: binary cross-entropy for indicators, otherwise categorical.
    """
    target_tensor = torch.as_tensor(targets, device=logits.device)
    if target_tensor.shape == logits.shape:
        return binary_cross_entropy_with_logits(logits, target_tensor.float())
    return cross_entropy(logits, target_tensor.long())


def fit_model(
    model: torch.nn.Module,
    compute_loss: Callable[[], torch.Tensor],
    compute_score: Callable[[], float] | None,
    epochs: int,
    learning_rate: float,
    weight_decay: float,
    *,
    early_stopping_epochs: int = EARLY_STOPPING_EPOCHS,
    use_mixed_precision: bool = True,
) -> None:
    """Train a model in place, and leave it in evaluation mode with its best validation weights.

    Parameters
    ----------
    model
        The network.
    compute_loss
        Returns the training loss. It is called once per epoch.
    compute_score
        Returns the validation score, where higher is better. It is called every `VALIDATION_INTERVAL` epochs.
        If None, all epochs run and the final weights are kept.
    epochs
        The maximum number of optimiser steps.
    learning_rate, weight_decay
        Adam's hyperparameters.
    early_stopping_epochs
        Training stops after this many epochs without an improvement of `MIN_IMPROVEMENT`.
    use_mixed_precision
        Whether to allow bfloat16, which is faster only for wide dense layers.
    """
    optimiser = _Adam(model.parameters(), learning_rate, weight_decay)
    autocast = create_autocast(next(model.parameters()).device.type) if use_mixed_precision else nullcontext()
    best_state, best_score, last_improvement_epoch = None, -np.inf, 0
    model.train()
    for epoch in range(1, epochs + 1):
        with autocast:
            loss = compute_loss()
        loss.backward()
        optimiser.step()
        if epoch % VALIDATION_INTERVAL and epoch < epochs:
            continue
        if compute_score is None:
            log.debug("epoch %d of %d: loss %.4f", epoch, epochs, loss.detach())
            continue
        model.eval()
        with torch.no_grad():
            score = compute_score()
        model.train()
        log.debug("epoch %d of %d: loss %.4f, validation %.4f", epoch, epochs, loss.detach(), score)
        if (improvement := score - best_score) > 0:
            best_state, best_score = _copy_state(model), score
            last_improvement_epoch = epoch if improvement >= MIN_IMPROVEMENT else last_improvement_epoch
        if epoch - last_improvement_epoch >= early_stopping_epochs:
            break
    model.eval()
    if best_state is not None:
        model.load_state_dict(best_state)


def _copy_state(model: torch.nn.Module) -> StateDict:
    return {name: tensor.clone() for name, tensor in model.state_dict().items()}


class _Adam:
    """torch's fused Adam. `torch.optim.Adam` imports the compiler, which takes longer than a small fit."""

    def __init__(self, weights: Iterable[torch.Tensor], learning_rate: float, weight_decay: float) -> None:
        self._states = [
            (weight, torch.zeros_like(weight), torch.zeros_like(weight), weight.new_zeros(()).float())
            for weight in weights
        ]
        self._learning_rate, self._weight_decay = learning_rate, weight_decay

    @torch.no_grad()
    def step(self) -> None:
        active_states = [(*state, state[0].grad) for state in self._states if state[0].grad is not None]
        weights, first_moments, second_moments, step_counts, gradients = map(
            list, zip(*active_states, strict=True)
        )
        adam(
            *(weights, gradients, first_moments, second_moments, [], step_counts),
            fused=True,
            amsgrad=False,
            maximize=False,
            beta1=0.9,
            beta2=0.999,
            eps=1e-8,
            lr=self._learning_rate,
            weight_decay=self._weight_decay,
        )
        for weight in weights:
            weight.grad = None
