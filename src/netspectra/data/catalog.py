"""The dataset catalog: each graph's loader, source files and expected counts."""

from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, field_validator


class DatasetFile(BaseModel):
    """One downloadable file of a dataset.

    Parameters
    ----------
    name
        The path relative to the dataset's directory.
    urls
        The download URLs, in order of preference.
    member
        The member to extract, if the URLs serve a zip archive.
    sha256
        The hex digest of the file; for .gz, of the decompressed content.
    binding
        Whether a digest mismatch rejects the file. If false, the dataset's counts validate it instead.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    urls: tuple[str, ...] = ()
    member: str | None = None
    sha256: str | None = Field(default=None, pattern="^[0-9a-f]{64}$")
    binding: bool = True

    @field_validator("name")
    @classmethod
    def _check_relative_path(cls, name: str) -> str:
        path = PurePosixPath(name)
        if not path.parts or path.is_absolute() or ".." in path.parts:
            raise ValueError(f"name must be a relative path without '..'; got {name!r}")
        return name


class Dataset(BaseModel):
    """A catalog entry. `load_dataset` checks the graph against its counts unless `nodes` is None.

    Parameters
    ----------
    loader
        `module:function`, called as `function(directory, **options)` and returning a Graph.
    options
        The loader's keyword arguments.
    files
        The files that the loader reads.
    nodes, edges
        The expected counts. Edges are undirected, without self-loops or duplicates.
    classes, official_splits, attributes
        The expected numbers of classes, splits and attribute columns.
    multilabel
        Whether a node may have several classes.
    evaluator
        The name of the official OGB evaluator.
    credit
        The source of the data.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    loader: str = Field(pattern=r"^[\w.]+:\w+$")
    options: dict[str, Any] = {}
    files: tuple[DatasetFile, ...] = ()
    nodes: NonNegativeInt | None = None
    edges: NonNegativeInt | None = None
    classes: NonNegativeInt = 0
    multilabel: bool = False
    official_splits: NonNegativeInt = 0
    attributes: NonNegativeInt = 0
    evaluator: str | None = None
    credit: str = ""


@cache
def catalog() -> dict[str, Dataset]:
    """Load the built-in dataset catalog.

    Returns
    -------
    datasets
        The entries by name. The dictionary is cached, so do not modify it.

    Examples
    --------
    >>> karate = catalog()["karate"]
    >>> karate.nodes, karate.edges, karate.classes
    (34, 78, 2)
    """
    entries = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), Loader=yaml.CSafeLoader)
    return {name: Dataset(**entry) for name, entry in entries.items()}
