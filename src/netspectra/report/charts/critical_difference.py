"""The critical-difference diagram of Demšar (2006)."""

import altair as alt
import pandas as pd

from netspectra.report.charts.style import BLUE, GREY, TEXT_COLOUR
from netspectra.report.ranks import Ranking

WIDTH, ROW_HEIGHT, BAR_SPACING, TOP_MARGIN = 640, 20, 9, 14
"""In pixels."""


def plot_critical_difference(ranking: Ranking) -> alt.TopLevelMixin:
    """Plot mean ranks on one axis, with a bar over each clique of methods that do not differ significantly.

    Parameters
    ----------
    ranking
        A ranking of at least two methods on at least two datasets.

    Returns
    -------
    altair.TopLevelMixin
        The diagram, with a scale bar for the critical difference if that fits on the axis.
    """
    method_count, mean_ranks, cliques = len(ranking.labels), ranking.mean_ranks, ranking.find_cliques()
    left_count, margin = (method_count + 1) // 2, (method_count - 1) * 0.03
    first_row_y = TOP_MARGIN + BAR_SPACING * len(cliques) + 12
    height = first_row_y + ROW_HEIGHT * left_count
    label_frame = pd.DataFrame(
        {
            "method": label,
            "mean rank": round(mean_ranks[label], 3),
            "text": f"{label}  {mean_ranks[label]:.2f}"
            if index < left_count
            else f"{mean_ranks[label]:.2f}  {label}",
            "edge": 1 - margin if index < left_count else method_count + margin,
            "y": first_row_y + ROW_HEIGHT * (index if index < left_count else method_count - 1 - index),
        }
        for index, label in enumerate(ranking.labels)
    )
    clique_frame = pd.DataFrame(
        [
            (mean_ranks[clique[0]], mean_ranks[clique[-1]], TOP_MARGIN + BAR_SPACING * index)
            for index, clique in enumerate(cliques)
        ],
        columns=["low", "high", "y"],
    )
    scale = alt.Scale(domain=[1, method_count], nice=False)
    axis = alt.Axis(
        orient="top", grid=False, values=list(range(1, method_count + 1)), tickCount=method_count, format="d"
    )
    y = alt.Y("y:Q", scale=None)

    def encode_x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", scale=scale, axis=axis, title="Mean rank (1 is best)")

    label_chart = alt.Chart(label_frame).encode(y=y, tooltip=["method:N", "mean rank:Q"])
    layers = [
        label_chart.mark_rule(color=GREY).encode(x=encode_x("mean rank"), y2=alt.value(0)),
        label_chart.mark_rule(color=GREY).encode(x=encode_x("mean rank"), x2="edge:Q"),
        label_chart.transform_filter("datum.edge < 1")
        .mark_text(align="right", dx=-6)
        .encode(x=encode_x("edge"), text="text:N"),
        label_chart.transform_filter("datum.edge > 1")
        .mark_text(align="left", dx=6)
        .encode(x=encode_x("edge"), text="text:N"),
        alt.Chart(clique_frame)
        .mark_rule(color=BLUE, strokeWidth=4, strokeCap="round")
        .encode(x=encode_x("low"), x2="high:Q", y=y),
    ]
    if (length := ranking.critical_difference) <= method_count - 1:
        scale_bar = alt.Chart(pd.DataFrame([{"low": 1, "high": 1 + length, "y": height + 6}])).encode(
            x=encode_x("low"), y=y
        )
        layers += [
            scale_bar.mark_rule(color=TEXT_COLOUR, strokeWidth=2).encode(x2="high:Q"),
            scale_bar.mark_text(text=f"Critical difference: {length:.2f}", align="left", dy=12, color=GREY),
        ]
    return alt.layer(*layers, width=WIDTH, height=height)
