"""Tables and figures for Half-Hop: its accuracy gain, by node homophily, and its receptive field.

Accuracy against depth is a grid, which `report.charts.grids` plots for every study.
"""

import json
from collections.abc import Iterator

import altair as alt

from netspectra.report.findings import Figure, Findings
from netspectra.report.leaderboard import LeaderboardLine, explain_marks, format_marks
from netspectra.report.results import MAIN_PROTOCOLS, StudyResults
from netspectra.studies.comparison_tables import build_gains_table, build_method_table

MIN_BIN_NODE_COUNT = 10
"""A homophily bin with fewer test nodes, summed over all splits, is not plotted."""


def build_findings(results: StudyResults) -> Findings:
    """Build the tables and figures of the Half-Hop study.

    Parameters
    ----------
    results
        The study's finished lines, and the figure data `reach` and `homophily`.

    Returns
    -------
    Findings
        Accuracy, paired tests and both figures. A table or figure without data is omitted.
    """
    tables = [
        *build_method_table(results, "accuracy", "Accuracy in percent"),
        *build_gains_table(
            "gains", "Half-Hop against the same network without it", list(_pair_with_baselines(results))
        ),
    ]
    return Findings(
        results.study, tables, [*_build_receptive_field_figure(results), *_build_homophily_figure(results)]
    )


def _get_network_config(line: LeaderboardLine) -> tuple[str | None, bool]:
    """Return the layer type, and whether Half-Hop is enabled."""
    params = json.loads(line.params)
    return params.get("layer"), params.get("halfhop") is True


def _pair_with_baselines(results: StudyResults) -> Iterator[tuple[LeaderboardLine, LeaderboardLine]]:
    """Pair each Half-Hop line with each line of the same dataset and layer type without Half-Hop."""
    configs = [(line, _get_network_config(line)) for line in results.select_lines(protocol=MAIN_PROTOCOLS)]
    for line, (layer, uses_halfhop) in configs:
        if uses_halfhop:
            yield from (
                (line, baseline)
                for baseline, config in configs
                if baseline.dataset == line.dataset and config == (layer, False)
            )


def _build_receptive_field_figure(results: StudyResults) -> Iterator[Figure]:
    if (frame := results.figure_data.get("reach")) is None:
        return
    chart = (
        alt.Chart(frame.assign(panel=frame.rounds.astype(str) + " rounds"), width=240, height=170)
        .mark_line(point=True)
        .encode(
            x=alt.X("distance:O", title="hops from the node", axis=alt.Axis(labelAngle=0)),
            y=alt.Y("share:Q", title="share of the node's value", axis=alt.Axis(format="%")),
            color=alt.Color("graph:N", title=None, sort=None, legend=alt.Legend(orient="top")),
            tooltip=["graph:N", alt.Tooltip("share:Q", format=".1%")],
        )
        .facet(column=alt.Column("panel:N", title=None, sort=None))
        .resolve_scale(x="independent")
    )
    caption = (
        "Where a node's value comes from after rounds of a GCN's averaging, with no weights, as a mean over "
        "up to 64 nodes. Half-Hop has p = 1; alpha is the source's share in a slow node."
    )
    yield Figure("receptive-field", f"The receptive field on {frame.dataset.iloc[0]}", caption, chart)


def _build_homophily_figure(results: StudyResults) -> Iterator[Figure]:
    if (counts := results.figure_data.get("homophily")) is None:
        return
    network_configs = {
        line.method: _get_network_config(line) for line in results.select_lines(protocol=MAIN_PROTOCOLS)
    }
    marks = {
        method: format_marks(results.select_lines(protocol=MAIN_PROTOCOLS, method=method))
        for method in network_configs
    }
    frame = (
        counts.groupby(["dataset", "method", "homophily"], sort=False)[["nodes", "right"]].sum().reset_index()
    )
    frame = frame[(frame.nodes >= MIN_BIN_NODE_COUNT) & frame.method.isin(network_configs)]
    frame = frame.assign(
        accuracy=frame.right / frame.nodes,
        network=[(network_configs[method][0] or method) + marks[method] for method in frame.method],
        graph=["Half-Hop" if network_configs[method][1] else "plain" for method in frame.method],
    )
    chart = (
        alt.Chart(frame, width=205, height=160)
        .mark_line(strokeWidth=1.8)
        .encode(
            x=alt.X("homophily:Q", title="node homophily", scale=alt.Scale(domain=[0, 1])),
            y=alt.Y("accuracy:Q", scale=alt.Scale(zero=False), axis=alt.Axis(format="%")),
            color=alt.Color("network:N", title=None, sort=None, legend=alt.Legend(orient="top")),
            strokeDash=alt.StrokeDash("graph:N", title=None, legend=alt.Legend(orient="top")),
            detail="method:N",
            tooltip=["method:N", alt.Tooltip("accuracy:Q", format=".1%"), "nodes:Q"],
        )
        .facet(alt.Facet("dataset:N", title=None, sort=list(frame.dataset.unique())), columns=4)
        .resolve_scale(y="independent")
    )
    caption = (
        "Test nodes of all splits, in five bins by the share of their neighbours that have their class. "
        f"Bins with fewer than {MIN_BIN_NODE_COUNT} are omitted."
    ) + explain_marks(results.select_lines(protocol=MAIN_PROTOCOLS))
    yield Figure("homophily", "Accuracy against node homophily", caption, chart)
