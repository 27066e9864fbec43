"""The config's schema. config.yaml gives the values."""

import shlex
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import PositiveInt, ValidationError, ValidationInfo, create_model, field_validator

from netspectra.errors import UserError, make_unknown_name_error
from netspectra.studies.config import ExpandedPath, Name, SharedConfig, StrictModel
from netspectra.studies.table import STUDIES, import_rows


class Site(StrictModel):
    """Where the run executes. No key here changes a digest."""

    cache: ExpandedPath
    device: Literal["auto", "cpu", "cuda"]
    cpu_partition: str | None
    gpu_partition: str | None
    gpu_type: str | None
    account: str | None
    qos: str | None
    gres: str | None = None
    constraint: str | None = None
    extra_flags: str | None = None
    gpu_account: str | None = None
    gpu_qos: str | None = None
    gpu_constraint: str | None = None
    gpu_extra_flags: str | None = None
    max_threads: PositiveInt
    max_memory_mb: PositiveInt
    max_minutes: PositiveInt

    @field_validator("gres")
    @classmethod
    def check_gres(cls, gres: str | None, info: ValidationInfo) -> str | None:
        """Reject a `gres` that would silently replace `gpu_type`."""
        if gres and (gpu_type := info.data.get("gpu_type")):
            raise ValueError(f"it replaces site.gpu_type, so name the type in it, as in gpu:{gpu_type}:1")
        return gres

    @field_validator("extra_flags", "gpu_extra_flags")
    @classmethod
    def check_flags(cls, flags: str | None) -> str | None:
        """Reject unbalanced quotes."""
        shlex.split(flags or "")
        return flags


class Tuning(StrictModel):
    """Which files of tuned settings a run reuses."""

    committed: bool
    """Whether to reuse the settings that ship with the package."""
    saved: list[ExpandedPath]
    """Files of settings from earlier runs."""


class Config(SharedConfig):
    """The whole config. `validate_config` adds a section for each study."""

    name: Name
    mirror: ExpandedPath | None
    studies: list[Name]
    site: Site
    tuning: Tuning


def validate_config(values: Mapping[str, Any]) -> Config:
    """Return the config of `values`, or raise a UserError that names the first invalid key."""
    sections: dict[str, Any] = {study: import_rows(study).Section for study in STUDIES}
    schema = create_model("Config", __base__=Config, **sections)
    try:
        config = schema(**values)
    except ValidationError as invalid:
        # A misspelt key also causes a missing one, so report the former.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        *section, key = (str(part) for part in error["loc"] if part not in ("range", "choices"))
        path = ".".join([*section, key])
        if error["type"] == "extra_forbidden":
            known = [".".join([*section, name]) for name in _list_keys(schema.model_json_schema(), section)]
            raise make_unknown_name_error("config key", path, known) from None
        raise UserError(f"config key '{path}' is {error['input']!r}: {error['msg']}. Correct it.") from None
    for study in set(config.studies) - set(STUDIES):
        raise make_unknown_name_error("study in studies", study, STUDIES)
    names = config.list_dataset_names()
    if repeated := [name for name in names if names.count(name) > 1]:
        raise UserError(f"two datasets are named '{repeated[0]}' (the catalog counts). Rename yours.")
    return config


def _list_keys(schema: dict[str, Any], section: list[str]) -> list[str]:
    node = schema
    for key in section:
        fields = node.get("properties", {})
        entries = [
            node.get("items"),
            node.get("additionalProperties"),
            *node.get("patternProperties", {}).values(),
        ]
        node = fields.get(key) or next(filter(None, entries))
        node = node.get("anyOf", node.get("oneOf", [node]))[0]
        node = schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
    return list(node["properties"])
