"""The chart theme, and serialisation of charts for the page and for export."""

from pathlib import Path
from typing import Any

import altair as alt
import vl_convert

from netspectra.store import write_atomically

TEXT_COLOUR, GREY, GRID_COLOUR, BLUE, PALE_BLUE = "#1f2733", "#667085", "#e7eaef", "#2563a8", "#9dbfe3"
PALETTE = [BLUE, "#e08a2e", "#3d9970", "#c8504f", "#8a67b3", "#8c6d55", "#d884b8", "#4bb3c4", "#b5a926", GREY]
TEXT_STYLE = {
    "labelColor": TEXT_COLOUR,
    "labelFontSize": 12,
    "titleColor": GREY,
    "titleFontSize": 12,
    "titleFontWeight": "normal",
}
THEME: dict[str, Any] = {
    "font": "Helvetica, Arial, Liberation Sans, sans-serif",
    "background": "white",
    "view": {"stroke": None, "continuousWidth": 320, "continuousHeight": 220},
    "axis": TEXT_STYLE
    | {"gridColor": GRID_COLOUR, "domainColor": "#c3c9d4", "tickColor": "#c3c9d4", "labelLimit": 280},
    "axisQuantitative": {
        "labelColor": GREY,
        "labelFontSize": 11,
        "tickCount": 5,
        "labelFlush": False,
        "labelSeparation": 6,
    },
    "legend": TEXT_STYLE | {"labelLimit": 280, "symbolOpacity": 1},
    "header": TEXT_STYLE | {"labelFontWeight": "bold"},
    "title": {"color": TEXT_COLOUR, "fontSize": 12},
    "mark": {"color": BLUE},
    "text": {"color": TEXT_COLOUR, "fontSize": 12},
    "range": {"category": PALETTE},
}
alt.theme.register("netspectra", enable=False)(lambda: {"config": THEME})  # type: ignore[typeddict-item]


def serialise_chart(chart: alt.TopLevelMixin) -> dict[str, Any]:
    """Convert a chart to a Vega-Lite specification with the project's theme.

    Parameters
    ----------
    chart
        The chart. Its data may have any number of rows.

    Returns
    -------
    dict
        The specification with inline data. It is not validated, since validation would dominate the run time.
    """
    with alt.theme.enable("netspectra"), alt.data_transformers.enable("default", max_rows=None):
        return chart.to_dict(validate=False)


def save_chart(chart: alt.TopLevelMixin, *paths: Path) -> None:
    """Render a chart to image files, without a browser or network access.

    Parameters
    ----------
    chart
        The chart.
    *paths
        Output files: PDF for the suffix `.pdf`, otherwise PNG at 200 dpi.
    """
    svg = vl_convert.vegalite_to_svg(serialise_chart(chart), allowed_base_urls=[])
    for path in paths:
        with write_atomically(path) as temporary_path:
            temporary_path.write_bytes(
                vl_convert.svg_to_pdf(svg) if path.suffix == ".pdf" else vl_convert.svg_to_png(svg, ppi=200)
            )
