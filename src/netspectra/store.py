"""Read and write artifacts atomically, as JSON or npz files with a format version."""

import json
import os
import shutil
import uuid
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from netspectra.errors import UserError
from netspectra.graph import Graph

FORMAT_VERSION = 1
CSR_PARTS = ("data", "indices", "indptr", "shape")


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Provide a temporary path that replaces `path` if the block exits without an exception.

    An existing file's permissions are preserved, and its replacement is owner-only until it is complete.

    Parameters
    ----------
    path
        The destination. Missing parent directories are created.

    Yields
    ------
    temporary_path
        A path in the same directory and with the same suffix, for the caller to write.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        if path.is_file():
            temporary_path.touch(path.stat().st_mode & 0o400 | 0o200, exist_ok=False)
        yield temporary_path
        with suppress(FileNotFoundError):  # a concurrent job may remove `path`
            if path.is_file():
                _copy_permissions(path, temporary_path)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def _copy_permissions(source: Path, target: Path) -> None:
    """Copy the owner and group where that is permitted, the mode and the access control list."""
    status = source.stat()
    for owner, group in (-1, status.st_gid), (status.st_uid, -1):
        with suppress(OSError):
            os.chown(target, owner, group)
    with suppress(PermissionError):  # some file systems have no modes
        if target.stat().st_gid == status.st_gid:
            shutil.copystat(source, target)
            os.utime(target)  # copystat also copies the modification time
        else:
            target.chmod(status.st_mode & 0o707)  # the group bits would apply to another group


def check_format_version(path: Path, version: object, latest: int = FORMAT_VERSION) -> None:
    """Check that a stored format version is supported.

    Parameters
    ----------
    path
        The file, for the error message.
    version
        The version found in the file.
    latest
        The highest supported version.

    Raises
    ------
    UserError
        If `version` is not an integer from 1 to `latest`.
    """
    if version not in range(1, latest + 1):
        raise UserError(
            f"{path} has format version {version}; this netspectra reads versions up to {latest}. "
            "Upgrade netspectra."
        )


def save_json(path: Path, content: Mapping[str, Any]) -> None:
    """Write `content` to `path` as a JSON object, adding the key `format`."""
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(
            json.dumps({"format": FORMAT_VERSION, **content}, indent=1), encoding="utf-8"
        )


def load_json(path: Path) -> dict[str, Any]:
    """Read a file written by `save_json`, checking and removing the key `format`."""
    content: dict[str, Any] = json.loads(path.read_bytes())
    check_format_version(path, content.pop("format", None))
    return content


def save_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    """Write `arrays` to the npz file `path` without pickling, adding the key `format`."""
    with write_atomically(path) as temporary_path:
        np.savez(temporary_path, allow_pickle=False, format=FORMAT_VERSION, **arrays)


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """Read a file written by `save_arrays`. Raise UserError if it is corrupt or its version unsupported."""
    try:
        with np.load(path) as archive:
            arrays = dict(archive)
    except (zipfile.BadZipFile, EOFError, ValueError) as error:
        raise UserError(f"{path} is corrupt ({error}). Delete it and run again.") from error
    check_format_version(path, arrays.pop("format", None))
    return arrays


def save_graph(path: Path, graph: Graph) -> None:
    """Write `graph` to the npz file `path`."""
    save_arrays(path, pack_graph(graph))


def load_graph(path: Path) -> Graph:
    """Read a graph written by `save_graph`."""
    return unpack_graph(load_arrays(path))


def pack_graph(graph: Graph) -> dict[str, np.ndarray]:
    """Flatten `graph` to named dense arrays. A sparse field becomes `<field>_<part>` for each CSR part."""
    arrays: dict[str, Any] = {}
    for name, value in vars(graph).items():
        if sp.issparse(value):
            arrays |= {f"{name}_{part}": getattr(value, part) for part in CSR_PARTS}
        elif value is not None:
            arrays[name] = value
    return arrays


def unpack_graph(packed: Mapping[str, np.ndarray]) -> Graph:
    """Rebuild a graph from the output of `pack_graph`."""
    arrays: dict[str, Any] = dict(packed)
    for field in fields(Graph):
        if f"{field.name}_indptr" in arrays:
            *parts, shape = (arrays.pop(f"{field.name}_{part}") for part in CSR_PARTS)
            arrays[field.name] = sp.csr_array(tuple(parts), shape=tuple(shape))
    return Graph(**arrays)
