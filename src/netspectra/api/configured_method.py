"""Resolve a method by name and run it in this process."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.methods import run
from netspectra.methods.loading import load_function
from netspectra.methods.memory import check_memory
from netspectra.methods.user_methods import find_method
from netspectra.registry import FEATURES, METHODS, Method, Step
from netspectra.tasks.context import Context
from netspectra.tasks.table import LINKS, NODES
from netspectra.tasks.views import View

DEFAULT_METHOD = "netfm_released"
EMBEDDING = "embedding"
"""The pseudo-task that selects a method's embedding step."""
type CheckpointPath = str | PathLike | None

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ConfiguredMethod:
    """A method bound to its seed, checkpoint and parameters.

    Parameters
    ----------
    name
        The method's name, for messages.
    method
        Its registry entry.
    context
        The context that its steps receive.
    """

    name: str
    method: Method
    context: Context

    def supports_task(self, task: str) -> bool:
        """Test whether the method has a step for `task`."""
        return _find_step(self.method, task) is not None

    def get_step(self, task: str) -> Step:
        """Return the method's step for `task`. Raise UserError if it has none."""
        if (step := _find_step(self.method, task)) is None:
            supporting_methods = ", ".join(
                name for name, method in METHODS.items() if _find_step(method, task)
            )
            raise UserError(
                f"method '{self.name}' does not support {task.replace('_', ' ')}. "
                f"Choose from: {supporting_methods}."
            )
        return step

    def replace_params(self, **params: Any) -> Self:
        """Return a copy with `params` set, ignoring any that the method does not declare."""
        accepted = {name: value for name, value in params.items() if name in self.method.params}
        return replace(self, context=replace(self.context, params={**self.context.params, **accepted}))

    def embed(self, graph: Graph) -> np.ndarray:
        """Compute the node embeddings of `graph`, of shape (node_count, dimensions)."""
        return self._run_task(
            EMBEDDING, graph, 0, lambda _: run.compute_embedding(self.method, graph, self.context)
        )

    def predict(self, task: str, view: View) -> np.ndarray:
        """Run the method's step for `task` on `view`, and return its predictions."""
        return self._run_task(
            task,
            view.graph,
            view.classes * (task == NODES),
            lambda step: run.run_step(self.method, step, view, self.context),
        )

    def propose_links(
        self, graph: Graph, sources: np.ndarray, count_per_node: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the candidate pairs and the scores of the method's `link_proposer`."""
        assert self.method.link_proposer is not None
        context = run.prepare_context(self.method, self._check_inputs(LINKS, graph, 0), graph, self.context)
        pairs, scores = load_function(self.method.link_proposer)(graph, sources, count_per_node, context)
        return pairs, scores

    def _check_inputs(self, task: str, graph: Graph, class_count: int) -> Step:
        """Check the memory estimate, warn about ignored inputs, and return the step for `task`."""
        step = self.get_step(task).resolve_needs(graph.attributes is not None)
        steps = [step, self.get_step(EMBEDDING)] if "embedding" in step.needs else [step]
        features = [FEATURES[need].function for step in steps for need in step.needs if need in FEATURES]
        for function in *features, *(step.function for step in steps):
            check_memory(function, graph.node_count, graph.edge_count, class_count)
        inputs = {"weights": graph.weighted, "attributes": graph.attributes is not None}
        for input_name, is_present in inputs.items():
            if is_present and input_name in self.method.ignores:
                log.warning("method '%s' ignores %s", self.name, input_name)
        log.info("%s with %s", task.replace("_", " "), self.name)
        return step

    def _run_task(
        self, task: str, graph: Graph, class_count: int, run_function: Callable[[Step], np.ndarray]
    ) -> np.ndarray:
        """Check the inputs, run the step and validate its output."""
        result = run_function(self._check_inputs(task, graph, class_count))
        if not np.isfinite(result).all():
            raise UserError(
                f"method '{self.name}' returned NaN or infinity on this graph. Choose another method."
            )
        return result


def configure_method(
    name: str, task: str | None = None, *, seed: int = 0, checkpoint: CheckpointPath = None
) -> ConfiguredMethod:
    """Resolve a method and validate its arguments, before any computation.

    Parameters
    ----------
    name
        A registered method, or the path of a .py file. `netfm` without a checkpoint is DEFAULT_METHOD.
    task
        A task that the method must support, or EMBEDDING.
    seed
        The random seed, from 0 to 2**32 - 1.
    checkpoint
        The weights of a pretrained method.

    Returns
    -------
    ConfiguredMethod
        The method, ready to run.

    Raises
    ------
    UserError
        If the name, task or seed is invalid, or the checkpoint is missing or not applicable.
    """
    if not 0 <= seed < 2**32:
        raise UserError(f"seed must be from 0 to {2**32 - 1}; got {seed}.")
    if name == "netfm" and checkpoint is None:
        name = DEFAULT_METHOD
    method = find_method(name)
    if checkpoint is not None and method.model is None:
        raise UserError(
            f"method '{name}' is not pretrained and takes no checkpoint; got '{checkpoint}'. "
            "Omit --checkpoint."
        )
    if checkpoint is None and method.model and method.checkpoint is None:
        raise UserError(
            f"method '{name}' has no bundled checkpoint. "
            "Pass --checkpoint FILE, with a file from the `pretrain` target."
        )
    configured = ConfiguredMethod(
        name, method, Context(seed, checkpoint=None if checkpoint is None else Path(checkpoint))
    )
    if task is not None:
        configured.get_step(task)
    return configured


def _find_step(method: Method, task: str) -> Step | None:
    """Return the first step for `task`. The registry lists a pretrained model's frozen setting first."""
    if task == EMBEDDING:
        return method.embed
    return next((step for (step_task, _), step in method.steps.items() if step_task == task), None)
