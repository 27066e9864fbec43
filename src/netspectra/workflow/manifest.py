"""The file that a job writes last. It lists the size and hash of each output, so that damage is detected."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from netspectra.digests import compute_digest, compute_file_digest
from netspectra.errors import UserError
from netspectra.store import save_json
from netspectra.workflow.plan import MANIFEST
from netspectra.workflow.stage import COSTS


def write_manifest(path: Path, files: Mapping[str, Path], inputs: Iterable[Path] = ()) -> None:
    """Write the manifest of a job that read `inputs`. `files` maps each final path to its present one."""
    entries = {
        os.path.relpath(name, path.parent): [file.stat().st_size, compute_file_digest(file)]
        for name, file in files.items()
    }
    content = {"files": entries, "inputs": sorted({"/".join(file.parts[-3:-1]) for file in inputs})}
    save_json(path, content | {"checksum": compute_digest(content)})


def list_recorded_inputs(directory: str) -> list[str]:
    """Return the jobs that the job in `directory` read, as `<name>-<digest>/<seeds>`."""
    return list(_read_manifest(directory).get("inputs", []))


def find_damaged_files(directory: str) -> list[str]:
    """Return the missing or changed files of a job's `directory`; only MANIFEST if that is one.

    Only files that are newer than the manifest are hashed, so that planning stays fast.
    """
    if (entries := _read_manifest(directory).get("files")) is None:
        return [MANIFEST]
    damaged, manifest_time = [], Path(directory, MANIFEST).stat().st_mtime_ns
    for name, (size, digest) in entries.items():
        try:
            status = (path := Path(directory, name)).stat()
        except FileNotFoundError:
            damaged.append(name)
            continue
        if status.st_size != size or (
            status.st_mtime_ns > manifest_time and compute_file_digest(path) != digest
        ):
            damaged.append(name)
    return damaged


def verify_file(path: Path) -> None:
    """Hash a job's output and costs, or all its files if `path` is its manifest. Remove a damaged one."""
    if (entries := _read_manifest(str(path.parent)).get("files")) is None:
        raise UserError(f"{path.parent / MANIFEST} is damaged. Run snakemake again to rebuild it.")
    for name in entries if path.name == MANIFEST else (path.name, COSTS):
        if not (file := path.parent / name).exists() or compute_file_digest(file) != entries[name][1]:
            file.unlink(missing_ok=True)
            raise UserError(f"{file} was damaged, and has been removed. Run snakemake again to rebuild it.")


def _read_manifest(directory: str) -> dict[str, Any]:
    """Return an empty dict if it is missing or damaged."""
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
        content = json.loads(Path(directory, MANIFEST).read_bytes())
        if content["checksum"] == compute_digest({key: content[key] for key in ("files", "inputs")}):
            return dict(content)
    return {}
