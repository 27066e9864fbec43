"""Pretrained gating network, in operations common to NumPy (inference) and torch (training).

A gate maps each expert's statistics to its weight for the task. A second network, shared by all classes,
adjusts those weights per node and adds a correction to the weighted sum.
"""

from collections.abc import Mapping
from typing import Any

from netspectra.netfm.nodes.in_context.experts import FIRST_STAGE_EXPERTS
from netspectra.netfm.nodes.in_context.pseudo_label_experts import PSEUDO_LABEL_EXPERTS

EXPERT_COUNT = len(FIRST_STAGE_EXPERTS) + len(PSEUDO_LABEL_EXPERTS)
TASK_WIDTH, STATISTICS_WIDTH, NODE_WIDTH, CLASS_WIDTH = 19, 13, 6, 4
"""Widths of the task, expert, node and class inputs."""
RELATIVE_STATISTIC_COUNT = 5
"""Number of leading expert statistics that are also given relative to the best first-stage expert."""
GATE_WIDTH, HIDDEN_WIDTH = 48, 48
LAYER_SHAPES = {
    "record": (STATISTICS_WIDTH + RELATIVE_STATISTIC_COUNT + 1, GATE_WIDTH),
    "identity": (EXPERT_COUNT, GATE_WIDTH),
    "task": (TASK_WIDTH, GATE_WIDTH),
    "expert": (GATE_WIDTH, GATE_WIDTH),
    "peers": (2 * GATE_WIDTH, GATE_WIDTH),
    "trust": (GATE_WIDTH, 3),
    "summary": (GATE_WIDTH + TASK_WIDTH, HIDDEN_WIDTH),
    "scores": (EXPERT_COUNT, HIDDEN_WIDTH),
    "standing": (CLASS_WIDTH + 2, HIDDEN_WIDTH),
    "node": (NODE_WIDTH, HIDDEN_WIDTH),
    "rivals": (HIDDEN_WIDTH, HIDDEN_WIDTH),
    "candidate": (HIDDEN_WIDTH, HIDDEN_WIDTH),
    "adjustment": (HIDDEN_WIDTH, EXPERT_COUNT),
    "correction": (HIDDEN_WIDTH, 1),
    "others": (HIDDEN_WIDTH, 1),
}
"""(Input width, output width) of each linear layer. The keys are tensor names in checkpoints."""
OUTPUT_LAYERS = "trust", "adjustment", "correction", "others"


class GatingNetwork:
    """Forward pass of the node model. Every input has a leading task axis.

    Parameters
    ----------
    state
        Weights and biases of the layers in `LAYER_SHAPES`.
    xp
        Array namespace: `numpy` or `torch`.
    """

    def __init__(self, state: Mapping[str, Any], xp: Any) -> None:
        self.state, self.xp = state, xp

    def compute_expert_weights(self, inputs: Mapping[str, Any]) -> tuple[Any, Any]:
        """Compute the task-level weight of each expert.

        Parameters
        ----------
        inputs
            Output of `NetworkInputBuilder.get_task_inputs`.

        Returns
        -------
        weights
            Shape (tasks, EXPERT_COUNT).
        summary
            Task embedding, shape (tasks, HIDDEN_WIDTH).
        """
        xp = self.xp
        statistics = inputs["expert_statistics"]
        stacking_weights = inputs["weights"]
        first_stage_count = len(FIRST_STAGE_EXPERTS)
        identity = xp.eye(EXPERT_COUNT, dtype=statistics.dtype, device=statistics.device)
        padded_weights = stacking_weights @ identity[:first_stage_count]
        gap_to_best = (
            statistics[..., :RELATIVE_STATISTIC_COUNT]
            - xp.amax(statistics[:, :first_stage_count, :RELATIVE_STATISTIC_COUNT], 1)[:, None]
        )
        present = statistics[..., -1:]
        hidden = self._apply_linear("record", statistics, 2 * gap_to_best, padded_weights[..., None])
        hidden = _relu(
            hidden
            + self._apply_linear("identity", identity)
            + self._apply_linear("task", inputs["task"])[:, None]
        )
        hidden = hidden * present
        weighted_hidden = (hidden * padded_weights[..., None]).sum(1) / (padded_weights.sum(1)[:, None] + 1)
        hidden = _relu(
            self._apply_linear("expert", hidden)
            + self._apply_linear("peers", hidden.mean(1), weighted_hidden)[:, None]
        )
        gate_outputs = self._apply_linear("trust", hidden)
        prior = (padded_weights * (1 + gate_outputs[..., 0]) + gate_outputs[..., 1] / 2) * present[..., 0]
        # One Newton step from the stacking weights under the gate's Gaussian prior. With many labels,
        # the likelihood dominates the prior.
        precision = xp.exp(3 + 5 * xp.tanh(gate_outputs[:, :first_stage_count, 2]))
        negative_gradient = precision * (prior[:, :first_stage_count] - stacking_weights) - inputs["gradient"]
        system = inputs["hessian"] + precision[..., None] * identity[:first_stage_count, :first_stage_count]
        posterior = stacking_weights + xp.linalg.solve(system, negative_gradient[..., None])[..., 0]
        summary = self._apply_linear("summary", (hidden * present).mean(1), inputs["task"])
        return xp.concatenate([posterior, prior[:, first_stage_count:]], 1), summary

    def compute_logits(self, weights: Any, summary: Any, inputs: Mapping[str, Any]) -> Any:
        """Combine the expert scores of each node's candidate classes.

        Parameters
        ----------
        weights
            Expert weights from `compute_expert_weights`.
        summary
            Task embedding from `compute_expert_weights`.
        inputs
            Inputs from `NetworkInputBuilder.build_node_inputs`.

        Returns
        -------
        logits
            Shape (tasks, nodes, candidates + 1): log probabilities among the candidates, then the log-odds of
            all other classes combined.
        """
        xp, scores, padding = self.xp, inputs["scores"], inputs["padding"]
        log_probabilities = self._log_softmax((scores * weights[:, None, None]).sum(-1) + padding)[..., None]
        probabilities = xp.exp(log_probabilities)
        scores = scores - (scores * probabilities).sum(2)[:, :, None]
        hidden = self._apply_linear("scores", xp.tanh(scores / 2))
        hidden = hidden + self._apply_linear(
            "standing", inputs["classes"], log_probabilities.clip(min=-12) / 3, probabilities
        )
        hidden = _relu(hidden + (self._apply_linear("node", inputs["nodes"]) + summary[:, None])[:, :, None])
        node_hidden = self._apply_linear("rivals", (hidden * probabilities).sum(2))
        correction = self._apply_linear(
            "correction", _relu(self._apply_linear("candidate", hidden) + node_hidden[:, :, None])
        )
        node_hidden = _relu(node_hidden)
        weights = weights[:, None] * (1 + xp.tanh(self._apply_linear("adjustment", node_hidden)))
        candidate_logits = self._log_softmax(
            (scores * weights[:, :, None]).sum(-1) + correction[..., 0] + padding
        )
        return xp.concatenate(
            [candidate_logits, inputs["others"][..., None] + self._apply_linear("others", node_hidden)], -1
        )

    def _apply_linear(self, name: str, *parts: Any) -> Any:
        concatenated = self.xp.concatenate(parts, -1) if len(parts) > 1 else parts[0]
        flat = (
            concatenated.reshape(-1, concatenated.shape[-1]) @ self.state[f"{name}.weight"].T
            + self.state[f"{name}.bias"]
        )
        return flat.reshape(*concatenated.shape[:-1], -1)

    def _log_softmax(self, logits: Any) -> Any:
        logits = (logits - self.xp.amax(logits, -1)[..., None]).clip(min=-30)
        return logits - self.xp.log(self.xp.exp(logits).sum(-1))[..., None]


def _relu(values: Any) -> Any:
    return values.clip(min=0)
