"""Plotly traces and figures shared by all views. 2D traces render as SVG, so they do not require WebGL."""

import html
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas  # noqa: F401  Plotly fails if another thread has partially imported pandas.
import plotly.graph_objects as go

from netspectra.explorer.scene import Scene

type Trace = go.Scatter | go.Scatter3d
PALETTE = [
    *("#4c78a8", "#f58518", "#54a24b", "#e45756", "#b279a2", "#72b7b2", "#eeca3b", "#9d755d"),
    *("#ff9da6", "#1f3f77", "#a6d854", "#7b2d8e", "#00a0d8", "#8c1d18", "#1b5e3a", "#c9b3e6"),
]
OVERFLOW_PALETTE = "#b3cde3", "#fbb4ae", "#bfe0b5", "#decbe4", "#fed9a6", "#d8ccb0", "#b5e0dc"
TEXT_COLOUR = "#1d2733"
BLUE, RED, ORANGE = "#2b83ba", "#e03b24", "#f2a23a"
FONT = {"family": "system-ui, sans-serif", "size": 12, "color": TEXT_COLOUR}
MAX_EDGES_PER_TRACE, MAX_MIDPOINTS_PER_TRACE = 12_000, 3000
"""Larger traces render slowly and only add overplotting."""


def escape_label(text: Any, max_length: int = 60) -> str:
    """Truncate and HTML-escape a label, since Plotly interprets tags in every label.

    Parameters
    ----------
    text
        Any value; it is converted with `str`.
    max_length
        Maximum character count before escaping, including the ellipsis.

    Returns
    -------
    str
        The escaped label.
    """
    label = str(text)
    return html.escape(label if len(label) <= max_length else label[: max_length - 1] + "…", quote=False)


def build_edge_trace(
    scene: Scene, edges: np.ndarray, name: str, colour: str, width: float = 1, translucent: bool = True
) -> Trace:
    """Build a line trace of at most `MAX_EDGES_PER_TRACE` randomly sampled edges.

    Parameters
    ----------
    scene
        Provides the node positions.
    edges
        Local node indices, shape (edge_count, 2).
    name
        Legend label. The drawn and total edge counts are appended.
    colour, width
        CSS colour and line width in pixels.
    translucent
        Whether opacity decreases with the edge count.

    Returns
    -------
    Trace
        One trace for all edges.
    """
    count_label = f"{len(edges):,}"
    if len(edges) > MAX_EDGES_PER_TRACE:
        count_label = f"{MAX_EDGES_PER_TRACE:,} of {count_label}"
        edges = np.random.default_rng(0).choice(edges, MAX_EDGES_PER_TRACE, replace=False)
    separator = np.full_like(scene.positions[:1], np.nan)
    path = np.vstack([scene.positions, separator])[decompose_into_trails(edges)]
    opacity = float(np.clip(20 / (len(edges) + 1) ** 0.5, 0.25, 0.7)) if translucent else 0.9
    line = {"color": colour, "width": width} | ({"simplify": False} if path.shape[1] == 2 else {})
    return _build_trace(
        path, mode="lines", line=line, opacity=opacity, name=f"{name} ({count_label})", hoverinfo="skip"
    )


def decompose_into_trails(edges: np.ndarray) -> list[int]:
    """Partition edges into trails, since Plotly is slow to create one SVG element per edge.

    Parameters
    ----------
    edges
        Node indices, shape (edge_count, 2).

    Returns
    -------
    list
        The node sequences of all trails, each terminated by -1.

    Examples
    --------
    >>> decompose_into_trails(np.array([[0, 1], [1, 2], [3, 4]]))
    [0, 1, 2, -1, 3, 4, -1]
    """
    remaining_neighbours, trails = defaultdict(set), []
    for source, target in edges.tolist():
        remaining_neighbours[source].add(target)
        remaining_neighbours[target].add(source)
    # Open trails end at nodes of odd degree, so start from those.
    for start in sorted(remaining_neighbours, key=lambda node: len(remaining_neighbours[node]) % 2 == 0):
        while remaining_neighbours[start]:
            node = start
            while remaining_neighbours[node]:
                trails.append(node)
                node = remaining_neighbours[node].pop()
                remaining_neighbours[node].remove(trails[-1])
            trails += [node, -1]
    return trails


def build_node_trace(
    scene: Scene, indices: np.ndarray, name: str, hover_texts: Sequence[str], scale: float = 1, **marker: Any
) -> Trace:
    """Build a marker trace in which marker size increases with node degree.

    Parameters
    ----------
    scene
        Provides the node positions and degrees.
    indices
        Local indices of the nodes to draw.
    name
        Legend label, already escaped.
    hover_texts
        One escaped text per node of the scene.
    scale
        Multiplier of the marker size.
    **marker
        Plotly marker properties.

    Returns
    -------
    Trace
        A trace whose `customdata` holds each node's index in the full graph.
    """
    degrees = scene.dataset.graph.degrees[scene.nodes]
    base_size = np.clip(260 / len(scene.nodes) ** 0.5, 3, 16)
    sizes = scale * base_size * (0.85 + 1.4 * (degrees[indices] / max(degrees.max(), 1)) ** 0.6)
    is_2d = scene.positions.shape[1] == 2
    outline = {"color": "white", "width": 0.5 * is_2d}
    return _build_trace(
        scene.positions[indices],
        mode="markers",
        name=name,
        marker={"size": sizes.round(1) * (1 if is_2d else 1.3), "opacity": 1, "line": outline} | marker,
        customdata=scene.nodes[indices].tolist(),
        hovertext=[hover_texts[index] for index in indices],
        hoverinfo="text",
    )


def build_marked_edge_traces(
    scene: Scene, edges: np.ndarray, name: str, colour: str, hover_texts: Sequence[str]
) -> list[Trace]:
    """Build edges with midpoint markers, which make short edges visible and carry the hover text.

    Parameters
    ----------
    scene, edges, name, colour
        As in `build_edge_trace`.
    hover_texts
        One escaped text per edge.

    Returns
    -------
    list
        The line trace and the marker trace, in one legend group.
    """
    midpoints = _build_trace(
        scene.positions[edges[:MAX_MIDPOINTS_PER_TRACE]].mean(axis=1),
        mode="markers",
        marker={"size": 5 if len(edges) < 150 else 3, "color": colour, "symbol": "diamond"},
        hovertext=hover_texts[:MAX_MIDPOINTS_PER_TRACE],
        hoverinfo="text",
        showlegend=False,
    )
    lines = build_edge_trace(scene, edges, name, colour, 0.9, translucent=len(edges) > 150)
    return [trace.update(legendgroup=name) for trace in (lines, midpoints)]


def build_group_traces(
    scene: Scene,
    groups: np.ndarray,
    group_names: Sequence[str],
    hover_texts: Sequence[str],
    overflow_name: str,
    **marker: Any,
) -> list[Trace]:
    """Build node traces coloured by group.

    Parameters
    ----------
    scene, hover_texts, **marker
        As in `build_node_trace`.
    groups
        Group index of each node of the scene. Nodes with a negative index are omitted.
    group_names
        Escaped legend label of each group.
    overflow_name
        Legend label shared by the groups with index >= `len(PALETTE)`.

    Returns
    -------
    list
        One trace per non-empty group that has a palette colour, then one for the remaining groups.
    """

    def build_trace(indices: np.ndarray, name: str, colour: str | list[str]) -> Trace:
        label = f"{name} ({len(indices):,})"
        return build_node_trace(scene, indices, label, hover_texts, color=colour, **marker)

    traces = [
        build_trace(indices, group_names[group], PALETTE[group])
        for group in range(min(len(group_names), len(PALETTE)))
        if len(indices := np.flatnonzero(groups == group))
    ]
    if len(indices := np.flatnonzero(groups >= len(PALETTE))):
        colours = [OVERFLOW_PALETTE[group % len(OVERFLOW_PALETTE)] for group in groups[indices]]
        traces.append(build_trace(indices, overflow_name, colours))
    return traces


def build_scene_figure(scene: Scene, traces: Sequence[Trace], ui_revision: str) -> go.Figure:
    """Build a node-link diagram that highlights the edges of the selected node.

    Parameters
    ----------
    scene
        Provides the dimension and the selected node.
    traces
        Node and edge traces.
    ui_revision
        Zoom and rotation persist across updates while this value is unchanged.

    Returns
    -------
    Figure
        A 2D or 3D figure without axes.
    """
    figure = _build_figure(traces, margin=dict.fromkeys("lrtb", 4), uirevision=ui_revision)
    if (selected := scene.selected_index) is not None:
        neighbours = np.flatnonzero(scene.graph.adjacency[[selected]].toarray())
        edges = np.column_stack([np.full(len(neighbours), selected), neighbours])
        name = f"Edges of {escape_label(scene.graph.names[selected], 16)}"
        figure.add_trace(build_edge_trace(scene, edges, name, TEXT_COLOUR, translucent=False))
    figure.update_layout(
        legend={"itemsizing": "constant", "font": {"size": 11}, "y": 0.96, "tracegroupgap": 0},
        dragmode="pan",
        showlegend=True,
    )
    hidden_axis = {"visible": False}
    if scene.positions.shape[1] == 2:
        return figure.update_layout(xaxis=hidden_axis, yaxis=hidden_axis | {"scaleanchor": "x"})
    axes = dict.fromkeys(("xaxis", "yaxis", "zaxis"), hidden_axis)
    camera = {"eye": {"x": 1, "y": 1, "z": 0.7}}
    return figure.update_layout(scene=axes | {"aspectmode": "data", "dragmode": "orbit", "camera": camera})


def build_chart(traces: Sequence[Any], title: str, x_label: str = "", y_label: str = "") -> go.Figure:
    """Build a Cartesian chart in the explorer's style.

    Parameters
    ----------
    traces
        Plotly traces.
    title, x_label, y_label
        Escaped chart title and axis labels.

    Returns
    -------
    Figure
        A chart whose zoom persists while `title` is unchanged.
    """
    axis = {"automargin": True, "zeroline": False, "gridcolor": "#eceff3"}
    return _build_figure(
        traces,
        title={"text": title, "x": 0.02, "y": 0.985, "yanchor": "top", "font": {"size": 13}},
        margin={"l": 10, "r": 10, "t": 46, "b": 10},
        xaxis=axis | {"title": {"text": x_label, "standoff": 4}},
        yaxis=axis | {"title": {"text": y_label, "standoff": 4}},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}},
        uirevision=title,
    )


def build_placeholder(message: str = "") -> go.Figure:
    """Build an empty figure.

    Parameters
    ----------
    message
        Text to display in the figure.

    Returns
    -------
    Figure
        A figure without traces or axes.
    """
    hidden_axis = {"visible": False}
    annotation = {"text": message, "showarrow": False, "font": {"color": "#66707c"}}
    return _build_figure(
        [], xaxis=hidden_axis, yaxis=hidden_axis, annotations=[annotation], margin=dict.fromkeys("lrtb", 4)
    )


def _build_figure(traces: Sequence[Any], **layout: Any) -> go.Figure:
    return go.Figure(
        list(traces), {"template": "none", "font": FONT, "colorway": PALETTE, "hovermode": "closest"} | layout
    )


def _build_trace(positions: np.ndarray, **style: Any) -> Trace:
    trace_type = go.Scatter if positions.shape[1] == 2 else go.Scatter3d
    return trace_type(**dict(zip("xyz", positions.T, strict=False)), **style)
