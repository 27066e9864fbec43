"""Detection of evaluation graphs in a pretraining corpus, by content fingerprint."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from netspectra.data.catalog import catalog
from netspectra.data.graph_fingerprint import compute_fingerprint
from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.models.checkpoint import read_card

CATALOG_FINGERPRINTS = Path(__file__).parents[1] / "data" / "catalog_fingerprints.yaml"

type Corpus = dict[str, str | None]
"""Fingerprints by graph name. None where only the name is known."""


def read_corpus(checkpoint: Path) -> Corpus:
    """Read the pretraining corpus from a checkpoint's card.

    Parameters
    ----------
    checkpoint
        The checkpoint file.

    Returns
    -------
    Corpus
        Empty if the file is not a netspectra checkpoint.
    """
    try:
        card = read_card(checkpoint)
    except UserError, ValueError:
        return {}
    recorded: Corpus = card.get("corpus_fingerprints", {})
    return resolve_corpus(card.get("corpus", [])) | recorded


def resolve_corpus(names: Iterable[str]) -> Corpus:
    """Look up the fingerprints of catalog datasets.

    Parameters
    ----------
    names
        Graph names.

    Returns
    -------
    Corpus
        The fingerprint is None for a name that is not in the catalog.
    """
    return {name: _load_catalog_fingerprints().get(name) for name in names}


def find_in_corpus(graph: Graph, corpus: Corpus) -> str | None:
    """Find a graph in a corpus by its fingerprints.

    Parameters
    ----------
    graph
        The graph to evaluate on.
    corpus
        The pretraining corpus.

    Returns
    -------
    str or None
        The graph's name in `corpus`, or None if there is no match.
    """
    fingerprints = compute_fingerprints(graph)["fingerprints"].tolist() if corpus else []
    return next((name for name, fingerprint in corpus.items() if fingerprint in fingerprints), None)


def compute_fingerprints(graph: Graph) -> dict[str, np.ndarray]:
    """Compute each value by which a corpus may identify a graph.

    Parameters
    ----------
    graph
        The graph.

    Returns
    -------
    dict
        Under `fingerprints`, two strings: the content fingerprint, then the edge count identifier.
    """
    return {"fingerprints": np.array([compute_fingerprint(graph), _format_edge_count(graph.edge_count)])}


@cache
def _load_catalog_fingerprints() -> dict[str, str]:
    """Load the stored fingerprints. Other entries are identified by edge count, which needs no download."""
    stored: dict[str, str] = yaml.load(CATALOG_FINGERPRINTS.read_bytes(), Loader=yaml.CSafeLoader)
    return {
        name: _format_edge_count(entry.edges) for name, entry in catalog().items() if entry.edges
    } | stored


def _format_edge_count(edge_count: int) -> str:
    return f"edges:{edge_count}"
