"""Store and time the fingerprint of each catalog graph that is generated or in the mirror."""

import sys
import time
from pathlib import Path

import yaml

from netspectra.data.catalog import catalog
from netspectra.data.graph_fingerprint import compute_fingerprint
from netspectra.data.load import load_dataset
from netspectra.report.contamination import CATALOG_FINGERPRINTS

HEADER = "# Written by `python -m benchmarks.catalog_fingerprints MIRROR`.\n"


def main(mirror: Path) -> None:
    fingerprints = yaml.safe_load(CATALOG_FINGERPRINTS.read_bytes())
    for name, dataset in catalog().items():
        if all((mirror / name / file.name).is_file() for file in dataset.files):
            graph = load_dataset(dataset, mirror / name)
            start = time.process_time()
            fingerprints[name] = compute_fingerprint(graph)
            print(f"{name}: {graph.edge_count:,} edges, {time.process_time() - start:.3f} CPU s")
    CATALOG_FINGERPRINTS.write_text(HEADER + yaml.safe_dump(fingerprints))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
