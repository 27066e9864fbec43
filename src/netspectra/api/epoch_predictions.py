"""A checkpoint's predictions on one of the pipeline's splits, at each epoch of fine-tuning."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from netspectra.api.configured_method import ConfiguredMethod
from netspectra.graph import Graph, compute_pair_keys
from netspectra.methods import run
from netspectra.methods.memory import check_memory
from netspectra.netfm import finetuning
from netspectra.netfm.sage import finetuning as sage_finetuning
from netspectra.tasks.evaluation import make_view, score_predictions
from netspectra.tasks.table import FEW_SHOT, LINKS, NODES
from netspectra.tasks.views import Examples, View

REPORTED_METRICS = ("accuracy", "macro_f1", "roc_auc", "micro_f1", "auc", "auc/hard", "calibration_error")


def predict_per_epoch(
    graph: Graph, task: str, configured: ConfiguredMethod, shots: int | None, epochs: int
) -> dict[str, np.ndarray]:
    """Fine-tune a pretrained model on one split, and record its test predictions at each epoch.

    Parameters
    ----------
    graph
        The full graph, with labels for node classification.
    task
        NODES or LINKS.
    configured
        `netfm` or `netfm_sage`. Its seed selects the split.
    shots
        The number of training labels per class, or None for the full training split.
    epochs
        The number of fine-tuning epochs. Row 0 of the results precedes fine-tuning.

    Returns
    -------
    arrays
        - `tested`: the test nodes, or the test edges and equally many uniform non-edges.
        - `truth`: their classes; for pairs, 1 marks an edge.
        - `examples`: the nodes or edges that were trained on.
        - `withheld`: the edges that are hidden from the model.
        - `predicted`, `confidence`, `correct`: shape (epochs + 1, len(tested)). For a multi-label
          node, the most probable label is predicted, and is correct if the node has it.
        - `metrics`, `scores`: the metric names, and their values of shape (epochs + 1, len(metrics)).
    """
    view, answers = make_view(graph, task, configured.context.seed, shots)
    if task == LINKS:
        rows = np.concatenate([answers["edges"], answers["uniform"]])
        targets = np.repeat([1, 0], [len(answers["edges"]), len(answers["uniform"])])
    else:
        rows, targets = np.arange(len(view.queries)), answers["labels"]
    predicted, confidence, scores = [], [], []
    for predictions in _iterate_predictions(task, view, configured, epochs):
        scores.append(score_predictions(task, predictions, answers))
        probabilities = predictions.reshape(len(predictions), -1)[rows]
        if task == LINKS:
            probabilities = np.column_stack([1 - probabilities[:, 0], probabilities[:, 0]])
        predicted.append(probabilities.argmax(axis=1).astype(np.int32))
        confidence.append(probabilities.max(axis=1).astype(np.float32))
    metrics, predicted_classes = [name for name in REPORTED_METRICS if name in scores[0]], np.array(predicted)
    edges = graph.edges()
    is_visible = np.isin(
        compute_pair_keys(edges, graph.node_count), compute_pair_keys(view.graph.edges(), graph.node_count)
    )
    examples = _get_training_examples(task, view, configured)
    return {
        "tested": view.queries[rows],
        "truth": targets,
        "examples": examples.items[examples.targets == 1] if task == LINKS else examples.items,
        "withheld": edges[~is_visible],
        "predicted": predicted_classes,
        "confidence": np.array(confidence),
        "correct": targets[np.arange(len(targets)), predicted_classes]
        if targets.ndim == 2
        else predicted_classes == targets,
        "metrics": np.array(metrics),
        "scores": np.array([[epoch_scores.get(name, np.nan) for name in metrics] for epoch_scores in scores]),
    }


def _iterate_predictions(
    task: str, view: View, configured: ConfiguredMethod, epochs: int
) -> Iterator[np.ndarray]:
    """Yield each epoch's predictions. Epoch 0 is frozen NetFM, or `netfm_sage` with an untrained head."""
    is_netfm = configured.method.model == "netfm"
    # For netfm_sage, the few-shot step declares the features to compute.
    step = configured.get_step(task) if is_netfm else configured.method.steps[NODES, FEW_SHOT]
    check_memory(step.function, view.graph.node_count, view.graph.edge_count, view.classes)
    if is_netfm:
        yield configured.predict(task, view)
    context = run.prepare_context(configured.method, step, view.graph, configured.context)
    if not is_netfm:
        yield from sage_finetuning.predict_per_epoch(
            view, replace(context, params={"finetune_steps": epochs})
        )
    elif epochs:
        finetune = finetuning.classify if task == NODES else finetuning.links
        yield from finetune(view, context, epochs)


def _get_training_examples(task: str, view: View, configured: ConfiguredMethod) -> Examples:
    return (
        view.valid[0] if task == LINKS and view.valid and configured.method.model == "netfm" else view.train
    )
