"""Factories for Dash components, and error reporting for callbacks."""

import logging
import traceback
from collections.abc import Mapping
from typing import Any

from dash import ctx, dcc, html

from netspectra.errors import UserError
from netspectra.explorer.plotting import build_placeholder

logger = logging.getLogger(__name__)


def build_field(label: str, control: Any) -> html.Div:
    """Build a form field that displays `label` above `control`."""
    return html.Div([html.Span(label, className="title"), control], className="field")


def build_row(*children: Any) -> html.Div:
    """Build a container that arranges `children` horizontally."""
    return html.Div(list(children), className="row")


def build_options(labels: Mapping[Any, str]) -> Any:
    """Convert `labels`, a mapping from value to label, to the `options` property of a Dash component."""
    return [{"value": value, "label": label} for value, label in labels.items()]


def build_radio_group(component_id: str, labels: Mapping[Any, str], value: Any = None) -> dcc.RadioItems:
    """Build a row of radio buttons.

    Parameters
    ----------
    component_id
        Dash component ID.
    labels
        Label of each value.
    value
        Initial value; the first key of `labels` by default.

    Returns
    -------
    RadioItems
        The component.
    """
    initial_value = next(iter(labels)) if value is None else value
    return dcc.RadioItems(
        build_options(labels), initial_value, id=component_id, inline=True, className="radios"
    )


def build_dropdown(component_id: Any, labels: Mapping[Any, str], value: Any = None) -> dcc.Dropdown:
    """Build a single-selection dropdown that cannot be cleared.

    Parameters
    ----------
    component_id, labels, value
        As in `build_radio_group`, except that `labels` may be empty.

    Returns
    -------
    Dropdown
        The component.
    """
    initial_value = next(iter(labels), None) if value is None else value
    return dcc.Dropdown(build_options(labels), initial_value, id=component_id, clearable=False, maxHeight=420)


def build_number_input(component_id: Any, value: int) -> dcc.Input:
    """Build a debounced numeric input with the initial value `value`."""
    return dcc.Input(value, type="number", id=component_id, debounce=True)


def build_plot(component_id: str, interactive: bool = False) -> dcc.Graph:
    """Build a container for a Plotly figure.

    Parameters
    ----------
    component_id
        Dash component ID.
    interactive
        Whether to enable scroll zoom and the toolbar, as node-link diagrams do.

    Returns
    -------
    Graph
        The component, with a placeholder figure.
    """
    config: Any = {
        "displaylogo": False,
        "displayModeBar": interactive,
        "scrollZoom": interactive,
        "modeBarButtons": [["toImage", "zoomIn2d", "zoomOut2d", "resetViews"]],
    }
    return dcc.Graph(
        component_id,
        figure=build_placeholder(),
        config=config,
        responsive=True,
        className="graph-plot" if interactive else "chart",
    )


def build_timer(component_id: str, interval_ms: int) -> dcc.Interval:
    """Build a one-shot timer that a callback re-arms with `get_next_tick`.

    A periodic timer is unsuitable, since Dash discards a pending response when the next tick fires.

    Parameters
    ----------
    component_id
        Dash component ID.
    interval_ms
        Delay between arming and firing.

    Returns
    -------
    Interval
        The component, initially disarmed.
    """
    return dcc.Interval(component_id, interval_ms, max_intervals=0)


def get_next_tick(timer_id: str) -> int:
    """Return the number of a timer's next tick.

    Parameters
    ----------
    timer_id
        ID of a timer that is an input of the current callback.

    Returns
    -------
    int
        The `max_intervals` value that lets the timer fire once more.
    """
    return (ctx.inputs[f"{timer_id}.n_intervals"] or 0) + 1


def build_error_box(component_id: str) -> html.Div:
    """Build a container for an error message, hidden while empty."""
    return html.Div(id=component_id, className="error", role="alert")


def report_error(error: Exception) -> str:
    """Format a callback's exception for the page.

    Parameters
    ----------
    error
        The exception. Its traceback is logged unless it is a `UserError` or an `OSError`.

    Returns
    -------
    str
        The message to display.
    """
    if isinstance(error, UserError | OSError):
        return f"Error: {error}"
    logger.error(
        "Unhandled exception in an explorer callback.\n%s", "".join(traceback.format_exception(error))
    )
    return f"Error: {type(error).__name__}: {error}"
