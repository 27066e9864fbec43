"""Figures of the model view, built from the arrays that `predict_per_epoch` returns."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from netspectra.explorer.graph_figure import format_class_names, format_hover_texts, sort_classes_by_size
from netspectra.explorer.plotting import (
    BLUE,
    ORANGE,
    RED,
    TEXT_COLOUR,
    Trace,
    build_chart,
    build_edge_trace,
    build_group_traces,
    build_marked_edge_traces,
    build_node_trace,
    escape_label,
)
from netspectra.explorer.scene import Scene
from netspectra.explorer.workspace import Arrays
from netspectra.graph import Graph, compute_pair_keys

DISPLAY_MODES = {"errors": "Errors", "predicted": "Predicted", "true": "True", "confidence": "Confidence"}
MAX_CONFUSION_CLASSES = 12
CORRECT_COLOUR, INCORRECT_COLOUR, TRAINING_COLOUR, NEUTRAL_COLOUR = BLUE, RED, "#3b4450", "#9aa3ad"
PROBABILITY_COLOURS = {0.9: "#0b4a8b", 0.7: "#2b9bd0", 0.5: "#a3c93a", 0.3: ORANGE, 0.0: RED}
"""Colour of each edge probability bin, keyed by the bin's lower bound."""


def build_model_traces(scene: Scene, results: Arrays, epoch: int, display_mode: str) -> list[Trace]:
    """Build the traces that overlay one epoch's predictions on a scene.

    Parameters
    ----------
    scene
        The sample to draw.
    results
        Output of `predict_per_epoch`, for node classification or link prediction.
    epoch
        Fine-tuning epoch; 0 is the frozen model.
    display_mode
        A key of `DISPLAY_MODES`.

    Returns
    -------
    list
        Edge and node traces.
    """
    build_traces = _build_link_traces if results["tested"].ndim == 2 else _build_classification_traces
    return build_traces(scene, results, epoch, display_mode)


def _build_classification_traces(scene: Scene, results: Arrays, epoch: int, display_mode: str) -> list[Trace]:
    class_names, hover_texts = format_class_names(scene.dataset.graph), format_hover_texts(scene)

    def build_trace(indices: np.ndarray, name: str, scale: float, **marker: Any) -> Trace:
        return build_node_trace(scene, indices, f"{name} ({len(indices):,})", hover_texts, scale, **marker)

    in_scene = scene.local_indices[results["tested"]] >= 0
    test_indices = scene.local_indices[results["tested"][in_scene]]
    train_indices = scene.local_indices[results["examples"]]
    train_indices = train_indices[train_indices >= 0]
    other_indices = np.setdiff1d(np.arange(len(scene.nodes)), np.concatenate([test_indices, train_indices]))
    predicted, confidences, is_correct = (
        results[key][epoch][in_scene] for key in ("predicted", "confidence", "correct")
    )
    outcomes = np.where(is_correct, "right", "wrong")
    for index, label, confidence, outcome in zip(test_indices, predicted, confidences, outcomes, strict=True):
        hover_texts[index] += f"<br><b>Predicted {class_names[label]}</b>, at {confidence:.0%}: {outcome}"
    for index in train_indices:
        hover_texts[index] += "<br><b>A training example</b>"
    traces = [
        build_edge_trace(scene, scene.graph.edges(), "Edges", NEUTRAL_COLOUR, 0.6),
        build_trace(other_indices, "Not in the test", 0.6, color="#d5d9df"),
        build_trace(train_indices, "Training examples", 0.8, color=TRAINING_COLOUR, symbol="square"),
    ]
    if display_mode in ("errors", "confidence"):
        colour_bar = {
            "title": {"text": "Confidence"},
            "len": 0.5,
            "y": 0.3,
            "thickness": 12,
            "tickformat": ".0%",
        }
        for name, mask, colour, symbol in (
            ("Right", is_correct, CORRECT_COLOUR, "circle"),
            ("Wrong", ~is_correct, INCORRECT_COLOUR, "diamond"),
        ):
            confidence_style = {
                "color": confidences[mask],
                "colorscale": "Viridis",
                "cmin": 0,
                "cmax": 1,
                "colorbar": colour_bar,
                "showscale": name == "Right",
            }
            style = confidence_style if display_mode == "confidence" else {"color": colour}
            traces.append(build_trace(test_indices[mask], name, 1.3, symbol=symbol, **style))
        return traces
    class_order, groups = sort_classes_by_size(scene.dataset.graph), np.full(len(scene.nodes), -1)
    if display_mode == "predicted":
        displayed_classes = predicted
    else:
        displayed_classes = _select_true_classes(results, epoch, class_order)[in_scene]
    groups[test_indices] = np.argsort(class_order)[displayed_classes]
    group_names = [class_names[index] for index in class_order]
    return [
        *traces,
        *build_group_traces(scene, groups, group_names, hover_texts, "Rarer classes", scale=1.3),
        build_trace(
            test_indices[~is_correct], "Wrong", 0.85, color=TEXT_COLOUR, symbol="x", line={"width": 0}
        ),
    ]


def _select_true_classes(results: Arrays, epoch: int, class_order: np.ndarray) -> np.ndarray:
    """Return one true class per test node: the predicted class if correct, otherwise the node's largest."""
    if (labels := results["truth"]).ndim == 1:
        return labels
    largest_classes = class_order[labels[:, class_order].argmax(axis=1)]
    return np.where(results["correct"][epoch], results["predicted"][epoch], largest_classes)


def _build_link_traces(scene: Scene, results: Arrays, epoch: int, display_mode: str) -> list[Trace]:
    def is_in_scene(pairs: np.ndarray) -> np.ndarray:
        return (scene.local_indices[pairs] >= 0).all(axis=1)

    in_scene, node_count = is_in_scene(results["tested"]), len(scene.nodes)
    test_pairs, is_edge = scene.local_indices[results["tested"][in_scene]], results["truth"][in_scene] == 1
    is_predicted = results["predicted"][epoch][in_scene] == 1
    confidences = results["confidence"][epoch][in_scene]
    probabilities = np.where(is_predicted, confidences, 1 - confidences)
    withheld_edges, train_edges = (
        scene.local_indices[results[key][is_in_scene(results[key])]] for key in ("withheld", "examples")
    )
    edges = scene.graph.edges()
    excluded_keys = compute_pair_keys(np.vstack([withheld_edges, train_edges]), node_count)
    visible_edges = edges[~np.isin(compute_pair_keys(edges, node_count), excluded_keys)]
    upper_bounds = [2, *PROBABILITY_COLOURS]
    categories = {
        "errors": [
            ("Hidden edges found", is_edge & is_predicted, CORRECT_COLOUR),
            ("Hidden edges missed", is_edge & ~is_predicted, INCORRECT_COLOUR),
            ("Non-edges taken for edges", ~is_edge & is_predicted, ORANGE),
        ],
        "predicted": [("Predicted edges", is_predicted, BLUE)],
        "true": [("Hidden edges", is_edge, BLUE)],
        "confidence": [
            (
                f"Hidden edges at {lower:.0%} to {min(upper, 1):.0%}",
                is_edge & (probabilities >= lower) & (probabilities < upper),
                colour,
            )
            for (lower, colour), upper in zip(PROBABILITY_COLOURS.items(), upper_bounds, strict=False)
        ],
    }[display_mode]
    node_texts = format_hover_texts(scene)
    traces = [
        build_edge_trace(scene, visible_edges, "Visible edges", NEUTRAL_COLOUR, 0.6),
        build_edge_trace(scene, train_edges, "Training examples", TRAINING_COLOUR, 0.7),
        build_node_trace(scene, np.arange(node_count), "Nodes", node_texts, 0.45, color=NEUTRAL_COLOUR),
    ]
    for name, mask, colour in categories:
        columns = scene.graph.names[test_pairs[mask]], is_edge[mask], probabilities[mask]
        pair_texts = [
            f"<b>{escape_label(source)} to {escape_label(target)}</b><br>"
            f"{'A hidden edge' if is_positive else 'A non-edge'}, given {probability:.0%}"
            for (source, target), is_positive, probability in zip(*columns, strict=True)
        ]
        traces += build_marked_edge_traces(scene, test_pairs[mask], name, colour, pair_texts)
    return traces


def plot_score_curves(results: Arrays, epoch: int) -> go.Figure:
    """Plot the test scores against the epoch.

    Parameters
    ----------
    results
        Output of `predict_per_epoch`.
    epoch
        The epoch to mark with a vertical line.

    Returns
    -------
    Figure
        One line per metric, except the calibration error.
    """
    lines = [
        go.Scatter(y=scores, name=metric.replace("_", " "), mode="lines+markers", marker={"size": 4})
        for metric, scores in zip(results["metrics"], results["scores"].T, strict=True)
        if metric != "calibration_error"
    ]
    figure = build_chart(lines, "Test scores by epoch", "epoch")
    return figure.add_vline(epoch, line={"color": TEXT_COLOUR, "width": 1, "dash": "dot"})


def plot_confusion_matrix(graph: Graph, results: Arrays, epoch: int) -> go.Figure:
    """Plot the confusion matrix of the test set.

    All but the `MAX_CONFUSION_CLASSES` largest classes are merged into one. Errors between merged classes
    are counted in an additional column, which keeps them off the diagonal.

    Parameters
    ----------
    graph
        The full graph.
    results
        Output of `predict_per_epoch`.
    epoch
        Fine-tuning epoch.

    Returns
    -------
    Figure
        A heatmap annotated with counts and coloured by row-normalised counts.
    """
    if results["tested"].ndim == 2:
        row_names = ["edge", "non-edge"]
        rows, columns = 1 - results["truth"], 1 - results["predicted"][epoch]
    else:
        class_order, class_names = sort_classes_by_size(graph), format_class_names(graph)
        row_names = [class_names[index] for index in class_order[:MAX_CONFUSION_CLASSES]]
        row_names += ["others"] * (len(class_order) > MAX_CONFUSION_CLASSES)
        ranks = np.argsort(class_order).clip(max=MAX_CONFUSION_CLASSES)
        rows = ranks[_select_true_classes(results, epoch, class_order)]
        columns = ranks[results["predicted"][epoch]]
    column_names = row_names + ["the wrong one of the others"] * (len(row_names) > MAX_CONFUSION_CLASSES)
    row_count, column_count = len(row_names), len(column_names)
    columns = np.where((rows == columns) & ~results["correct"][epoch], column_count - 1, columns)
    flat_indices = rows * column_count + columns
    counts = np.bincount(flat_indices, minlength=row_count * column_count).reshape(row_count, -1)
    hover_texts = [
        [
            f"{count:,} of {row_name} taken for {column_name}"
            for count, column_name in zip(row, column_names, strict=True)
        ]
        for row, row_name in zip(counts, row_names, strict=True)
    ]
    heatmap = go.Heatmap(
        z=counts / counts.sum(axis=1, keepdims=True).clip(1),
        text=np.where(counts > 0, counts.astype(str), "").tolist(),
        texttemplate="%{text}",
        textfont={"size": 9 if row_count > 4 else 12},
        hovertext=hover_texts,
        hoverinfo="text",
        colorscale=[[0, "white"], [1, BLUE]],
        zmin=0,
        zmax=1,
        showscale=False,
    )
    ticks = {
        "tickvals": list(range(row_count)),
        "ticktext": row_names,
        "tickfont": {"size": 9},
        "showgrid": False,
    }
    figure = build_chart([heatmap], "Predicted against true", "predicted", "true")
    figure.update_layout(margin={"t": 28})
    figure.update_xaxes(ticks, showticklabels=row_count <= 4)
    return figure.update_yaxes(ticks, autorange="reversed")


def plot_confidence_histogram(results: Arrays, epoch: int) -> go.Figure:
    """Plot the distribution of confidence over the test set.

    Parameters
    ----------
    results
        Output of `predict_per_epoch`.
    epoch
        Fine-tuning epoch.

    Returns
    -------
    Figure
        Stacked histograms of the incorrect and correct predictions, with 20 bins.
    """
    bin_edges, is_correct = np.linspace(0, 1, 21), results["correct"][epoch]
    series = ("wrong", ~is_correct, INCORRECT_COLOUR), ("right", is_correct, CORRECT_COLOUR)
    bars = [
        go.Bar(
            x=bin_edges[1:] - 0.025,
            y=np.histogram(results["confidence"][epoch][mask].clip(0, 1), bin_edges)[0],
            name=name,
            marker={"color": colour},
        )
        for name, mask, colour in series
    ]
    figure = build_chart(bars, "Confidence of the test predictions", "confidence")
    return figure.update_layout(
        barmode="stack", bargap=0.08, xaxis={"tickformat": ".0%", "range": [0, 1], "dtick": 0.25}
    )
