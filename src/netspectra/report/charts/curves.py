"""Training curves."""

import re
from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

PANEL_TITLES = {"_loss$": "Loss of each head", "_weight$": "Head weights", "^link_": "Link losses"}
"""By regular expression. Series whose names match the same expression share a panel."""


def plot_training_curves(history: Sequence[Mapping[str, float]]) -> alt.HConcatChart:
    """Plot each series of a training history against the epoch.

    Parameters
    ----------
    history
        One mapping per epoch, with `epoch` and the value of each series. `seconds` is not plotted.

    Returns
    -------
    altair.HConcatChart
        One panel per series, or per group of series in `PANEL_TITLES`.
    """
    frame, panels = pd.DataFrame(history), dict[str, list[str]]()
    for name in frame.columns.drop(["epoch", "seconds"], errors="ignore"):
        title = next((title for pattern, title in PANEL_TITLES.items() if re.search(pattern, name)), name)
        panels.setdefault(title, []).append(name)
    charts = [_plot_panel(frame, title, names) for title, names in panels.items()]
    return alt.hconcat(*charts, spacing=28).resolve_scale(color="independent")


def _plot_panel(frame: pd.DataFrame, title: str, names: list[str]) -> alt.Chart:
    legend = alt.Legend(title=None, orient="bottom", direction="vertical", symbolType="stroke")
    if len(names) == 1:
        title = "Total loss" if names == ["loss"] else names[0].replace("_", " ").capitalize()
    return (
        alt.Chart(
            frame.melt("epoch", names, "series"), title=alt.Title(title, frame="group"), width=220, height=160
        )
        .mark_line(point=len(frame) <= 20, strokeWidth=1.8)
        .encode(
            x=alt.X(
                "epoch:Q",
                axis=alt.Axis(tickMinStep=1, format="d", grid=False),
                scale=alt.Scale(zero=False, nice=False),
            ),
            y=alt.Y("value:Q", title=None, scale=alt.Scale(zero=False, nice=False, padding=10)),
            color=alt.Color("series:N", sort=names, legend=legend if len(names) > 1 else None),
            tooltip=["series:N", "epoch:Q", alt.Tooltip("value:Q", format=".4~f")],
        )
    )
