"""Validation nodes' embeddings, on their first two principal components."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from netspectra.studies.geometry.classifier import compute_layer_embeddings
from netspectra.studies.row_files import FilesByMethod

MAX_NODES = 300


def project_embeddings(files: FilesByMethod) -> Iterator[dict[str, Any]]:
    """Repeat each row's fit, and yield each sampled node's coordinates and first label, for two layers."""
    for method, (row_files,) in files.items():
        view = row_files.load_view()
        (valid,) = view.valid
        sample = valid[np.random.default_rng(0).permutation(len(valid))[:MAX_NODES]]
        labels = (sample.targets.argmax(axis=1) if view.multilabel else sample.targets).tolist()
        layers = compute_layer_embeddings(replace(view, queries=sample.items), row_files.create_context())
        for layer, vectors in zip(("first", "last"), layers, strict=True):
            for (x, y), label in zip(
                project_to_principal_plane(vectors).round(3).tolist(), labels, strict=True
            ):
                yield {"method": method, "layer": layer, "x": x, "y": y, "label": label}


def project_to_principal_plane(vectors: np.ndarray) -> np.ndarray:
    """Return rows x 2 coordinates, scaled so that the largest absolute coordinate is 1."""
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0, dtype=np.float64), full_matrices=False)
    plane = np.pad(left * values, ((0, 0), (0, 1)))[:, :2]
    return plane / (np.abs(plane).max() or 1)
