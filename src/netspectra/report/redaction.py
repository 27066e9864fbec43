"""Redaction of local directory names from reports, which users may publish."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

PATH_PREFIX_PATTERN = r"(?:~\w*|\.\.)?/"
"""The start of a path that is absolute, or that leaves the working directory."""
PATH_BOUNDARY_PATTERN = r"(?:(?<=file://)|(?<=\s-[A-Za-z])|(?<=^-[A-Za-z])|(?<![\w/.~)\]<>}*-]))"
"""The position before a path.

Includes -I/path. Excludes URLs, the middle of a relative path, and metrics such as auc/hard.
"""
URL_PATTERN = re.compile(r"""(://)(?:[^/\s@]+@)?([^\s"'?]*)(?:\?[^\s"']*)?""")
"""Its groups are what remains of a URL without its credentials and its query."""


def remove_url_secrets(text: str) -> str:
    """Return `text` without its URLs' credentials and queries, which may hold access tokens."""
    return URL_PATTERN.sub(r"\1\2", text)


class PathRedactor:
    """Make paths in the working directory relative, and shorten other paths as in `<dir1>/graph.csv`.

    Each directory gets its own placeholder, so distinct paths remain distinct.

    Parameters
    ----------
    config
        The run's config. Paths in it are recognised even if they contain spaces or parentheses.
    """

    def __init__(self, config: Mapping[str, Any]) -> None:
        self._placeholders: dict[str, str] = {}
        self._working_directory = Path.cwd()
        # Only these paths can be delimited in free text if they contain spaces or parentheses.
        known_paths = {str(self._working_directory), str(Path.home()), *_list_paths(config)}
        known_paths |= {str(parent) for path in known_paths for parent in Path(path).parents}
        prefixes = "".join(
            f"{re.escape(path)}|"
            for path in sorted(known_paths, key=len, reverse=True)
            if re.search(r"[ ()]", path)
        )
        self._pattern = re.compile(
            rf"""(?<=["']){PATH_PREFIX_PATTERN}[^\s"'/][^"'\n]*(?=["'])"""
            rf"""|{PATH_BOUNDARY_PATTERN}(?:{prefixes}{PATH_PREFIX_PATTERN}(?=[\w.]))[^\s"',:;()\[\]<>]*"""
        )

    def redact[Value](self, value: Value) -> Value:
        """Redact every path in a nested value.

        Parameters
        ----------
        value
            Strings are redacted, recursively through mappings, lists and dataclasses. Tuples are skipped.

        Returns
        -------
        object
            A redacted copy. `value` is not modified.
        """
        result: Any = value
        if isinstance(value, str) and "/" in value:
            result = self._pattern.sub(self._replace_path, remove_url_secrets(value))
        elif isinstance(value, Mapping):
            result = {self.redact(key): self.redact(item) for key, item in value.items()}
        elif isinstance(value, list):
            result = list(map(self.redact, value))
        elif is_dataclass(value) and not isinstance(value, type):
            result = replace(value, **{f.name: self.redact(getattr(value, f.name)) for f in fields(value)})
        return result

    def _replace_path(self, match: re.Match[str]) -> str:
        path = Path(match[0])
        if path.is_relative_to(self._working_directory) and ".." not in path.parts:
            return str(path.relative_to(self._working_directory))
        # A directory's last component is often a user name, so it is not kept.
        directory, name = (
            (path, "") if path == Path.home() or path.is_dir() else (path.parent, f"/{path.name}")
        )
        return self._placeholders.setdefault(str(directory), f"<dir{len(self._placeholders) + 1}>") + name


def _list_paths(value: object) -> Iterator[str]:
    if isinstance(value, str) and re.match(PATH_PREFIX_PATTERN, value):
        yield value
    elif isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _list_paths(item)
