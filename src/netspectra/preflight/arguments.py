"""Resolve a run's config as `snakemake` does in the working directory."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from snakemake.utils import update_config

from netspectra.errors import UserError
from netspectra.workflow.files import PIPELINE


@dataclass(frozen=True)
class RunArguments:
    """The options of `snakemake` that determine a run's jobs and their requests."""

    configfiles: Sequence[Path] = ()
    config_entries: Sequence[str] = ()
    """The `KEY=VALUE` arguments of `--config`."""
    default_resources: Sequence[str] = ()
    uses_conda: bool = False

    def resolve_config(self) -> dict[str, Any]:
        """Return the packaged config, merged with the study directory's and then with the arguments."""
        overrides: dict[str, Any] = {}
        for values in *map(read_config, self.configfiles), _parse_entries(self.config_entries):
            update_config(overrides, values)
        config: dict[str, Any] = {}
        for path in PIPELINE / "config.yaml", *[Path("config.yaml")] * _is_study_directory():
            # Snakemake applies the overrides after each `configfile:` directive.
            update_config(config, read_config(path))
            update_config(config, overrides)
        return config


def _is_study_directory() -> bool:
    """Return whether the working directory has a Snakefile that includes the rules, as a clone does."""
    return Path("Snakefile").is_file() and b"all.smk" in Path("Snakefile").read_bytes()


def read_config(path: Path) -> dict[str, Any]:
    """Return the mapping in the YAML or JSON file at `path`."""
    try:
        config = yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise UserError(f"Config file {path} is not YAML: {error}") from None
    if not isinstance(config, dict):
        raise UserError(f"Config file {path} must contain a YAML mapping; got {type(config).__name__}.")
    return config


def _parse_entries(entries: Sequence[str]) -> dict[str, Any]:
    """Use Snakemake's parser: it reads nested scalars as strings, which changes digests."""
    if not entries:
        return {}
    from snakemake.cli import parse_config  # slow to import

    try:
        return dict(parse_config(entries))
    except ValueError as error:
        raise UserError(f"cannot parse --config {' '.join(entries)}: {error}") from None
