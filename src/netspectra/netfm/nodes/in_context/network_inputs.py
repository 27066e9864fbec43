"""Inputs of the gating network for one classification task, equivariant to class permutations."""

import numpy as np

from netspectra.netfm.conditional_logit import fit_conditional_logit, softmax
from netspectra.netfm.nodes.features.representations import NodeRepresentations
from netspectra.netfm.nodes.in_context.context_features import (
    compute_class_features,
    compute_label_density_features,
    compute_task_features,
)
from netspectra.netfm.nodes.in_context.expert_scores import ExpertScores, SupportSet, normalise_rows_l1
from netspectra.netfm.nodes.in_context.expert_statistics import (
    compute_typical_margin,
    compute_unlabelled_statistics,
    compute_validation_statistics,
)
from netspectra.netfm.nodes.in_context.experts import FIRST_STAGE_EXPERTS, PRIOR_SIGNS
from netspectra.netfm.nodes.in_context.pseudo_label_experts import (
    PSEUDO_LABEL_EXPERTS,
    fit_pseudo_label_experts,
)

ALL_EXPERTS = FIRST_STAGE_EXPERTS + PSEUDO_LABEL_EXPERTS
CANDIDATE_COUNT = 6
"""Classes reranked per node. The other classes keep their first-stage proportions."""
PRIOR_WEIGHTS = {
    "local": 0.03,
    "diffusion": 0.1,
    "spectral": 0.25,
    "structural": 0.02,
    "attributes": 0.3,
    "prior": 0.3,
}
STACKING_PRECISION, STACKING_TOLERANCE = 3.0, 0.02
STATISTICS_SAMPLE_SIZE = 400
"""Number of unlabelled nodes on which the expert statistics are estimated."""
PSEUDO_LABEL_SAMPLE_SIZE = 20_000
"""Number of nodes to which the pseudo-label experts are fitted."""
MAX_SCORE = 12
MAX_BATCH_ENTRIES = 2**16
"""Maximum of nodes times classes in one batch."""


class NetworkInputBuilder:
    """Stack the first-stage experts, fit the pseudo-label experts and assemble the network's inputs.

    Parameters
    ----------
    representations
        Label-independent node representations of the graph.
    support
        Labelled nodes and their validation split.
    expert_scores
        First-stage scores by expert name.
    excluded_channel
        Name of the input channel to omit, or None.
    rng
        Random number generator.
    """

    def __init__(
        self,
        representations: NodeRepresentations,
        support: SupportSet,
        expert_scores: dict[str, ExpertScores],
        excluded_channel: str | None,
        rng: np.random.Generator,
    ) -> None:
        node_count, self.class_count = len(representations.node_features), support.targets.shape[1]
        validation_labels = support.targets[support.validation_rows].argmax(axis=1)
        order = rng.permutation(node_count)
        unlabelled = order[~np.isin(order, support.nodes)]
        sample = (unlabelled if len(unlabelled) >= 10 else order)[:STATISTICS_SAMPLE_SIZE]
        self._experts: dict[str, ExpertScores] = {}
        self._margins: dict[str, float] = {}

        self._register_experts(expert_scores, sample)
        validation_scores = self._compute_validation_scores(FIRST_STAGE_EXPERTS, len(validation_labels))
        prior = [PRIOR_WEIGHTS[name.split(".")[0]] * (name in expert_scores) for name in FIRST_STAGE_EXPERTS]
        self.stacking = fit_conditional_logit(
            validation_scores,
            validation_labels,
            np.array(prior, np.float32),
            STACKING_PRECISION,
            STACKING_TOLERANCE,
            non_negative=True,
        )
        pseudo_labels = np.empty((node_count, self.class_count), np.float32)
        for batch in self.split_batches(node_count):
            pseudo_labels[batch] = self._predict_first_stage(
                self._compute_scores(FIRST_STAGE_EXPERTS, np.arange(*batch.indices(node_count)))
            )
        sample_probabilities = pseudo_labels[sample]
        validation_probabilities = self._predict_first_stage(validation_scores)
        pseudo_labels[support.nodes] = support.targets

        use_context = excluded_channel != "context"
        neighbours = _sample_neighbours(representations, sample, rng)
        self.class_features = compute_class_features(support, pseudo_labels, validation_probabilities)
        self.node_features = np.hstack(
            [
                representations.node_features * use_context,
                compute_label_density_features(representations, support),
            ]
        )
        label_features = compute_task_features(
            support, node_count, validation_probabilities, sample_probabilities, pseudo_labels[neighbours]
        )
        self.task_features = np.concatenate([label_features, representations.graph_features * use_context])

        self._register_experts(
            fit_pseudo_label_experts(
                representations, support, pseudo_labels, order[:PSEUDO_LABEL_SAMPLE_SIZE], excluded_channel
            ),
            sample,
        )
        validation_scores = np.concatenate(
            [validation_scores, self._compute_validation_scores(PSEUDO_LABEL_EXPERTS, len(validation_labels))]
        )
        unlabelled_statistics = compute_unlabelled_statistics(
            self._compute_scores(ALL_EXPERTS, sample),
            self._compute_scores(ALL_EXPERTS, neighbours),
            sample_probabilities,
        )
        margins = np.array([self._margins.get(name, 0) for name in ALL_EXPERTS])
        statistics = np.column_stack(
            [
                *compute_validation_statistics(validation_scores, validation_labels),
                *unlabelled_statistics,
                np.log(margins + 1e-3) / 2,
                margins > 0,
            ]
        )
        self.expert_statistics = (statistics.clip(-4, 4) * (margins > 0)[:, None]).astype(np.float32)

    def split_batches(self, node_count: int) -> list[slice]:
        """Split a range of nodes into batches of at most `MAX_BATCH_ENTRIES` scores.

        Parameters
        ----------
        node_count
            Number of nodes.

        Returns
        -------
        batches
            Consecutive slices that cover `range(node_count)`.
        """
        batch_size = max(MAX_BATCH_ENTRIES // max(self.class_count, 32), 1)
        return [slice(start, start + batch_size) for start in range(0, node_count, batch_size)]

    def get_task_inputs(self) -> dict[str, np.ndarray]:
        """Return the inputs that all nodes of the task share.

        Returns
        -------
        inputs
            Task features, expert statistics, and the stacking weights, gradient and Hessian.
        """
        return {
            "task": self.task_features,
            "expert_statistics": self.expert_statistics,
            **vars(self.stacking),
        }

    def build_node_inputs(self, nodes: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
        """Select each node's candidate classes and build its inputs.

        Parameters
        ----------
        nodes
            Node indices.

        Returns
        -------
        inputs
            Arrays by input name, each with a leading node axis.
        candidates
            The most probable first-stage classes, shape (nodes, at most CANDIDATE_COUNT).
        remainder_distribution
            First-stage probabilities renormalised over the other classes, shape (nodes, classes).
        """
        scores = self._compute_scores(ALL_EXPERTS, nodes)
        remainder = self._predict_first_stage(scores[: len(FIRST_STAGE_EXPERTS)])
        rows = np.arange(len(nodes))[:, None]
        candidates = np.argsort(-remainder, axis=1)[:, :CANDIDATE_COUNT]
        candidate_scores = scores[:, rows, candidates].transpose(1, 2, 0)
        candidate_mass = remainder[rows, candidates].sum(axis=1)
        remainder[rows, candidates] = 0
        inputs = {
            "scores": (candidate_scores - candidate_scores[:, :1]).clip(-MAX_SCORE, MAX_SCORE),
            "classes": self.class_features[candidates],
            "nodes": self.node_features[nodes],
            "others": np.log(remainder.sum(axis=1).clip(1e-6) / candidate_mass),
            "padding": np.zeros(candidates.shape, np.float32),
        }
        return inputs, candidates, normalise_rows_l1(remainder, 1e-30)

    def _register_experts(self, expert_scores: dict[str, ExpertScores], sample: np.ndarray) -> None:
        for name, expert in expert_scores.items():
            # Priors use a fixed scale; normalising would amplify a difference of a single label.
            if margin := 2.0 if name in PRIOR_SIGNS else compute_typical_margin(expert(sample)):
                self._experts[name], self._margins[name] = expert, margin

    def _predict_first_stage(self, scores: np.ndarray) -> np.ndarray:
        return softmax(np.tensordot(self.stacking.weights, scores, 1))

    def _compute_scores(self, names: tuple[str, ...], nodes: np.ndarray) -> np.ndarray:
        """Return shape (experts, nodes, classes), in units of each expert's margin; 0 if it is absent."""
        scores = np.zeros((len(names), len(nodes), self.class_count), np.float32)
        for row, name in zip(scores, names, strict=True):
            if name in self._experts:
                np.divide(self._experts[name](nodes), self._margins[name], out=row)
        return scores

    def _compute_validation_scores(self, names: tuple[str, ...], validation_count: int) -> np.ndarray:
        """Return the held-out scores of the validation rows, scaled by margin, centred and clipped."""
        scores = np.zeros((len(names), validation_count, self.class_count), np.float32)
        for row, name in zip(scores, names, strict=True):
            if expert := self._experts.get(name):
                np.divide(expert.transform(expert.validation_scores), self._margins[name], out=row)
        return (scores - scores.mean(axis=2, keepdims=True)).clip(-MAX_SCORE, MAX_SCORE)


def _sample_neighbours(
    representations: NodeRepresentations, nodes: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Sample one neighbour per node, or a uniformly random node for an isolated one."""
    indptr = representations.adjacency.indptr
    neighbours = rng.integers(len(representations.node_features), size=len(nodes))
    has_neighbours = indptr[nodes] < indptr[nodes + 1]
    neighbours[has_neighbours] = representations.adjacency.indices[
        rng.integers(indptr[nodes[has_neighbours]], indptr[nodes[has_neighbours] + 1])
    ]
    return neighbours
