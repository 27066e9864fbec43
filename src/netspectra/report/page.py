"""leaderboard.html: a self-contained file with inline scripts, styles and data. Charts render lazily."""

from base64 import b64encode
from collections import Counter
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2
import vl_convert
import yaml
from platformdirs import user_cache_path

from netspectra.report import formatting, group_formatting, markup, summary, winners_table
from netspectra.report.charts.style import serialise_chart
from netspectra.report.claims import FAILS, HOLDS, UNTESTED
from netspectra.report.contents import ReportContents, build_task_view
from netspectra.report.findings import Findings
from netspectra.report.leaderboard import group_by
from netspectra.report.run_metadata import build_datasets_table, build_pretraining_figure
from netspectra.report.tables import extract_cells
from netspectra.store import write_atomically

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
PUBLISHED_PREFIX = "published"
"""A study's tables and figures with this name prefix are shown in the section Published."""


def write_page(contents: ReportContents, path: Path) -> None:
    """Render the HTML report and write it atomically.

    Parameters
    ----------
    contents
        The contents of the report.
    path
        The output file.
    """
    unfinished = (entry for entry in contents.entries if entry.status != "ok")
    entries_by_cause = group_by(unfinished, lambda entry: (entry.status, entry.reason, entry.log))
    template = _create_environment().get_template("page.html")
    html = template.render(
        contents=contents,
        tasks=[(result, build_task_view(result)) for result in contents.group_results],
        study_findings=_select_findings(contents, published=False),
        published_findings=_select_findings(contents, published=True),
        pretraining_figures=list(map(build_pretraining_figure, contents.checkpoints)),
        # Causes with a log come first, then by status.
        unfinished_groups=sorted(entries_by_cause.items(), key=lambda item: (not item[0][2], item[0][0])),
        datasets_table=build_datasets_table(contents.datasets),
        hardware_counts=Counter(
            name for entry in contents.entries for name in sorted({each.hardware for each in entry.records})
        ),
        config_yaml=yaml.dump(
            dict(contents.config),
            Dumper=yaml.CSafeDumper,
            sort_keys=False,
            default_flow_style=None,
            allow_unicode=True,
        ),
        vega_bundle=_load_vega_bundle(),
    )
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(html, encoding="utf-8", errors="replace")


def _select_findings(contents: ReportContents, published: bool) -> list[Findings]:
    """Keep the tables and figures with `PUBLISHED_PREFIX` if `published`, otherwise those without it."""
    selected = (
        Findings(
            findings.study,
            [table for table in findings.tables if table.name.startswith(PUBLISHED_PREFIX) == published],
            [figure for figure in findings.figures if figure.name.startswith(PUBLISHED_PREFIX) == published],
        )
        for findings in contents.findings
    )
    return [findings for findings in selected if findings.tables or findings.figures]


@cache
def _create_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE_DIRECTORY),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "formatting": formatting,
        "group_formatting": group_formatting,
        "markup": markup,
        "summary": summary,
        "winners_table": winners_table,
        "extract_cells": extract_cells,
        "verdict_classes": {HOLDS: "holds", FAILS: "fails", UNTESTED: "not-tested"},
    }
    environment.filters |= {
        "vega_lite": serialise_chart,
        "base64": lambda text: b64encode(text.encode(errors="replace")).decode(),
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


@cache
def _load_vega_bundle() -> str:
    """Return Vega, Vega-Lite and Vega-Embed as one script. Bundling takes a second, so it is cached."""
    cache_path = user_cache_path("netspectra") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return cache_path.read_text(encoding="utf-8")
    script = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(OSError), write_atomically(cache_path) as temporary_path:
        temporary_path.write_text(script, encoding="utf-8")
    return script
