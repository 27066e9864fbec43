"""The sizes that the leaderboard's table of datasets shows."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from netspectra.data.load import CORRUPT_FILE_ERRORS

COUNTS = "Nodes", "Edges", "Mean degree", "Largest degree", "Isolated", "Classes", "Attributes"


def count_graph_elements(path: Path, entry: Mapping[str, Any]) -> dict[str, float | None]:
    """Return COUNTS of the graph at `path`, without reading its edges; or else of its dataset's `entry`."""
    with suppress(OSError, *CORRUPT_FILE_ERRORS), np.load(path) as arrays:
        degrees, labels = np.diff(arrays["adjacency_indptr"]), arrays.get("labels")
        class_count = (
            None if labels is None else labels.shape[1] if labels.ndim == 2 else int(labels.max()) + 1
        )
        return {
            "Nodes": len(degrees),
            "Edges": int(degrees.sum()) // 2,
            "Mean degree": float(degrees.mean()),
            "Largest degree": int(degrees.max()),
            "Isolated": int((degrees == 0).sum()),
            "Classes": class_count,
            "Attributes": int(arrays["attributes_shape"][1]) if "attributes_shape" in arrays else None,
        }
    return dict.fromkeys(COUNTS) | {
        key.capitalize(): entry[key] or None for key in ("nodes", "edges", "classes", "attributes")
    }
