"""Files of tuned settings: those that ship with the package, and those that a run writes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from netspectra.digests import compute_digest
from netspectra.errors import UserError
from netspectra.store import check_format_version, write_atomically
from netspectra.studies.search_key import SearchKey, convert_to_format1

TUNED_FORMAT = 2
type SettingsBySeed = dict[str, dict[str, Any]]


class SavedSettings:
    """The settings in the files at `paths`. A later file wins."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._by_digest: dict[str, SettingsBySeed] = {}
        for path in paths:
            try:
                content = yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
                check_format_version(path, content["format"], TUNED_FORMAT)
                for search in content["searches"]:
                    found = {str(seed): dict(settings) for seed, settings in search["settings"].items()}
                    self._by_digest.setdefault(search["digest"], {}).update(found)
            except (OSError, yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
                raise UserError(
                    f"cannot read tuned settings from {path} ({error}). Give a file from a run's tuned/."
                ) from None

    def find(self, key: SearchKey, loader: str) -> SettingsBySeed:
        """Return the settings of `key`, whose dataset has `loader`, from files of either format."""
        digests = set(map(compute_digest, (key, convert_to_format1(key, loader))))
        return {
            seed: each
            for at, found in self._by_digest.items()
            if at in digests
            for seed, each in found.items()
        }


def write_settings(path: Path, searches: Iterable[tuple[str, str, SettingsBySeed]]) -> None:
    """Write each search's name, digest and settings to `path`."""
    entries = [
        {"name": name, "digest": digest, "settings": {int(seed): each for seed, each in settings.items()}}
        for name, digest, settings in searches
    ]
    content = {"format": TUNED_FORMAT, "searches": entries}
    with write_atomically(path) as partial:
        partial.write_text(yaml.safe_dump(content, sort_keys=False, default_flow_style=None, width=400))
