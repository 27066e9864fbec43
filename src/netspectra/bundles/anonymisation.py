"""Remove what identifies the author's account or machine, beyond the report's path redaction."""

import getpass
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from netspectra.report.redaction import PathRedactor, remove_url_secrets

USER_PLACEHOLDER = "<user>"
SOURCE_PATH_PATTERN = re.compile(
    r"""(?<=["'])/(?!(?:bin|dev|usr/bin)/)[\w.-]+/[^"'\n]*(?=["'])"""
    r"""|(?<![\w.)\]}/!*~-])/(?!(?:bin|dev|usr/bin)/)[\w.-]+/[^\s"',:;()]*"""
)
"""An absolute path in source code. Needs two components, so that divisions and shebangs stay intact."""


class Anonymiser:
    """Redacts paths, credentials in URLs and the user's name. `config` is as for PathRedactor."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self._redactor = PathRedactor(config)
        self._redactor.redact(config)  # assigns the same placeholders as the report
        names = {Path.home().name}
        with suppress(OSError):  # a container's user may have no name
            names.add(getpass.getuser())
        alternatives = "|".join(map(re.escape, sorted(filter(None, names), reverse=True))) or "(?!)"
        self._name_pattern = re.compile(rf"(?<![^\W_])(?:{alternatives})(?![^\W_])")

    def anonymise_text(self, text: str) -> str:
        """Return free text, such as a log, without paths, credentials or the user's name."""
        return self._name_pattern.sub(USER_PLACEHOLDER, self._redactor.redact(text))

    def anonymise_file_path(self, path: str) -> str:
        """Return one path, anonymised. Quoting delimits it for the redactor, so it may have spaces."""
        return self.anonymise_text(f'"{path}"')[1:-1]

    def anonymise_paths(self, value: Any) -> Any:
        """Return the JSON `value` with each string that has a slash anonymised. Others may be identifiers."""
        if isinstance(value, dict):
            return {key: self.anonymise_paths(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self.anonymise_paths, value))
        return self.anonymise_text(value) if isinstance(value, str) and "/" in value else value

    def anonymise_source(self, source: str) -> str:
        """Return source code without absolute paths or credentials in URLs."""
        source = remove_url_secrets(source)
        return SOURCE_PATH_PATTERN.sub(lambda match: self.anonymise_file_path(match[0]), source)

    def contains_user_name(self, text: str) -> bool:
        """Return whether `text` has the user's name as a word."""
        return self._name_pattern.search(text) is not None
