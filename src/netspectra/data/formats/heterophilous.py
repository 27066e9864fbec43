"""The archives of Platonov et al. 2023, which include Geom-GCN's ten splits."""

from pathlib import Path

import numpy as np

from netspectra.data.formats.arrays import convert_attributes, encode_splits
from netspectra.graph import Graph


def load(directory: Path, file: str) -> Graph:
    """Load the edges, labels, attributes and splits from the npz archive `directory/file`."""
    with np.load(directory / file) as archive:
        labels = archive["node_labels"].astype(np.int64)
        masks = [archive[f"{part}_masks"].astype(bool) for part in ("train", "val", "test")]
        return Graph.from_edges(
            archive["edges"],
            len(labels),
            labels=labels,
            attributes=convert_attributes(archive["node_features"]),
            splits=encode_splits(masks[0].shape, *masks),
        )
