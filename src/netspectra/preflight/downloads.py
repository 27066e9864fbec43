"""The files that a download job would fetch."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from netspectra.data.catalog import Dataset
from netspectra.data.download import find_local_files
from netspectra.preflight.findings import Findings
from netspectra.workflow.plan import Artifact


class Transfer(NamedTuple):
    """One file that is added to the cache."""

    byte_count: int | None
    """None if it is unknown."""
    is_download: bool
    """Otherwise, it is copied from the mirror."""


def plan_transfers(artifact: Artifact, findings: Findings) -> list[Transfer]:
    """Return the transfers of a `download` artifact, and report each file that has no source."""
    dataset, directory = Dataset(**artifact.options["dataset"]), Path(str(artifact.locations["directory"]))
    name, mirror = directory.name, Path(path) if (path := artifact.locations["mirror"]) else None
    transfers = []
    for file, local_path in find_local_files(name, dataset, directory, mirror):
        if local_path is None and not file.urls:
            findings.errors.append(
                f"dataset '{name}' has no URL for {file.name}, and no valid copy. "
                f"Pass --config mirror=DIR, where DIR/{name}/{file.name} is the file."
            )
        elif local_path is None:
            transfers.append(Transfer(load_file_sizes().get(name, {}).get(file.name), is_download=True))
        elif local_path != directory / file.name:
            transfers.append(Transfer(local_path.stat().st_size, is_download=False))
    return transfers


@cache
def load_file_sizes() -> dict[str, dict[str, int]]:
    """Return the measured sizes of the catalog's files in bytes, by dataset and file name."""
    return dict(yaml.safe_load(Path(__file__).with_name("file_sizes.yaml").read_bytes()))
