"""Traces of the graph view, and labels for its nodes, classes and communities."""

import numpy as np

from netspectra.explorer.plotting import (
    Trace,
    build_edge_trace,
    build_group_traces,
    build_node_trace,
    escape_label,
)
from netspectra.explorer.scene import Scene
from netspectra.graph import Graph

COLOUR_MODES = {"community": "Community", "class": "Class", "degree": "Degree"}
INTRA_COMMUNITY_COLOUR, INTER_COMMUNITY_COLOUR, UNLABELLED_COLOUR = "#6f8fb3", "#e8923a", "#c4c9d0"


def format_class_names(graph: Graph) -> list[str]:
    """Format the class names for display.

    Parameters
    ----------
    graph
        A graph, with or without labels.

    Returns
    -------
    list
        One escaped name per class. Numeric names get the prefix "class ".
    """
    names = range(graph.class_count) if graph.class_names is None else graph.class_names
    return ["class " * str(name).isdigit() + escape_label(name, 28) for name in names]


def sort_classes_by_size(graph: Graph) -> np.ndarray:
    """Order the classes by decreasing node count.

    Parameters
    ----------
    graph
        The full graph, so that a class has the same colour in every sample and view.

    Returns
    -------
    ndarray
        Class indices; empty if `graph` has no labels.
    """
    if graph.labels is None:
        return np.empty(0, np.int64)
    labels = graph.labels
    class_sizes = labels.sum(axis=0) if labels.ndim == 2 else np.bincount(labels[labels >= 0])
    return np.argsort(-class_sizes.astype(np.int64), kind="stable")


def format_community_names(scene: Scene) -> list[str]:
    """Name each community by its most frequent class.

    Parameters
    ----------
    scene
        Provides the communities and the labels.

    Returns
    -------
    list
        One escaped name per community, with the percentage of its labelled nodes in that class.
    """
    class_names, names = format_class_names(scene.dataset.graph), []
    indicators = _build_label_indicators(scene.graph, len(class_names))
    for community in range(scene.communities.max() + 1):
        member_indicators = indicators[scene.communities == community]
        if member_indicators.any():
            class_sizes = member_indicators.sum(axis=0)
            purity = class_sizes.max() / member_indicators.any(axis=1).sum()
            names.append(f"{community + 1}: {purity:.0%} {class_names[class_sizes.argmax()]}")
        else:
            names.append(f"Community {community + 1}")
    return names


def format_hover_texts(scene: Scene) -> list[str]:
    """Format the name, degree, labels and community of each node.

    Parameters
    ----------
    scene
        The nodes to describe.

    Returns
    -------
    list
        One HTML string per node of `scene`.
    """
    class_names = np.array(format_class_names(scene.dataset.graph), object)
    community_names = format_community_names(scene)
    columns = (
        scene.graph.names,
        scene.dataset.graph.degrees[scene.nodes],
        scene.graph.degrees,
        scene.communities,
        _build_label_indicators(scene.graph, len(class_names)),
    )
    return [
        f"<b>{escape_label(name)}</b><br>Degree {degree:,}"
        + f", with {degree - sample_degree:,} not drawn: click for more" * int(sample_degree < degree)
        + f"<br>Label: {', '.join(class_names[class_mask][:8]) or 'unknown'}" * bool(len(class_names))
        + f"<br>Community {community_names[community].removeprefix('Community ')}"
        for name, degree, sample_degree, community, class_mask in zip(*columns, strict=True)
    ]


def build_graph_traces(scene: Scene, colour_mode: str) -> list[Trace]:
    """Build the traces of the graph view.

    Parameters
    ----------
    scene
        The sample to draw.
    colour_mode
        A key of `COLOUR_MODES`.

    Returns
    -------
    list
        The intra-community edge trace, the inter-community edge trace, then the node traces.
    """
    edges, hover_texts = scene.graph.edges(), format_hover_texts(scene)
    is_cut_edge = scene.communities[edges[:, 0]] != scene.communities[edges[:, 1]]
    edge_traces = [
        build_edge_trace(scene, edges[~is_cut_edge], "Edges within", INTRA_COMMUNITY_COLOUR, 0.7),
        build_edge_trace(scene, edges[is_cut_edge], "Edges across", INTER_COMMUNITY_COLOUR, 0.7),
    ]
    if colour_mode == "community":
        names = format_community_names(scene)
        return edge_traces + build_group_traces(scene, scene.communities, names, hover_texts, "Smaller ones")
    if colour_mode == "class":
        return edge_traces + _build_class_traces(scene, hover_texts)
    return [*edge_traces, _build_degree_trace(scene, hover_texts)]


def _build_degree_trace(scene: Scene, hover_texts: list[str]) -> Trace:
    degrees = scene.dataset.graph.degrees[scene.nodes]
    ticks = [10**exponent * mantissa for exponent in range(7) for mantissa in (1, 3)]
    colour_bar = {
        "tickvals": np.log10(ticks).tolist(),
        "ticktext": ticks,
        "title": {"text": "Degree"},
        "len": 0.6,
        "thickness": 12,
    }
    order = np.argsort(degrees)
    log_degrees = np.log10(degrees.clip(1))[order]
    return build_node_trace(
        scene, order, "Nodes", hover_texts, color=log_degrees, colorscale="Viridis", colorbar=colour_bar
    )


def _build_class_traces(scene: Scene, hover_texts: list[str]) -> list[Trace]:
    """Colour nodes by class; a multi-label node takes the colour of its largest class."""
    class_names = format_class_names(scene.dataset.graph)
    indicators = _build_label_indicators(scene.graph, len(class_names))
    class_order, is_labelled = sort_classes_by_size(scene.dataset.graph), indicators.any(axis=1)
    traces = []
    if not is_labelled.all():
        unlabelled = np.flatnonzero(~is_labelled)
        name = f"No label ({len(unlabelled):,})"
        traces.append(build_node_trace(scene, unlabelled, name, hover_texts, 0.8, color=UNLABELLED_COLOUR))
    if is_labelled.any():
        groups = np.where(is_labelled, indicators[:, class_order].argmax(axis=1), -1)
        group_names = [class_names[index] for index in class_order]
        traces += build_group_traces(scene, groups, group_names, hover_texts, "Rarer classes")
    return traces


def _build_label_indicators(graph: Graph, class_count: int) -> np.ndarray:
    """Return the boolean label matrix, shape (node_count, class_count)."""
    if graph.labels is None:
        return np.zeros((graph.node_count, 0), bool)
    if graph.labels.ndim == 2:
        return graph.labels.astype(bool)
    return graph.labels[:, None] == np.arange(class_count)
