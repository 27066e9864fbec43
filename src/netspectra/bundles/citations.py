"""CITATIONS.md: the sources of a run's datasets and methods."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from netspectra.bundles.index import BundleIndex
from netspectra.report.markup import escape_markdown, render_markdown_rows
from netspectra.report.record import Row

HALFHOP_CITATION = "Azabou et al., ICML 2023 (Half-Hop)"


def load_method_citations() -> dict[str, list[str]]:
    """Return the sources of each built-in method, by its id."""
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def render_citations(index: BundleIndex, config: Mapping[str, Any]) -> str:
    """Return Markdown tables that credit the datasets of `index`, and the methods that have results."""
    citations = load_method_citations()
    methods: dict[str, dict[str, None]] = {}
    for row in (row.entry.row for row in index.rows if row.entry.records):
        sources = _list_sources(row, config, citations)
        methods.setdefault(row.method.partition("[")[0], {}).update(dict.fromkeys(sources))
    tables = {
        "Dataset": {dataset["name"]: dataset["credit"] or "no credit given" for dataset in index.datasets},
        "Method": {name: "; ".join(sources) or "generic baseline" for name, sources in methods.items()},
    }
    lines = [f"# Citations\n\nComputed with netspectra {index.version}."]
    for kind, credits in tables.items():
        rows = (list(map(escape_markdown, item)) for item in credits.items())
        lines += [f"\n## {kind}s\n", *render_markdown_rows([kind, "Source"], rows)]
    return "\n".join(lines) + "\n"


def _list_sources(row: Row, config: Mapping[str, Any], citations: Mapping[str, list[str]]) -> list[str]:
    name = row.method.partition("[")[0]
    entry = config["methods"].get(name, {})
    base = entry.get("base") or name
    if entry.get("file") or entry.get("command") or base not in citations:
        return ["not built in: see methods/"]
    return citations[base] + [HALFHOP_CITATION] * bool(row.params.get("halfhop"))
