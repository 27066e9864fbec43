"""What a job's result depends on beside its inputs and options: its code, and the libraries it imports."""

import ast
import sys
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from netspectra.digests import compute_digest, compute_file_digest
from netspectra.methods.source_files import (
    SOURCE,
    find_module_files,
    list_imports,
    resolve_import,
    walk_statements,
)

DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "pyyaml", "vl_convert": "vl-convert-python"}
"""Looking these up would read every installed package's list of files."""


class Module(NamedTuple):
    """What a fingerprint takes from one Python file."""

    syntax: str
    """A digest that comments, docstrings and layout do not change."""
    imports: set[str]


class Fingerprint(NamedTuple):
    """The digest of some code, with the source files and the libraries that it covers."""

    digest: str
    files: list[Path]
    libraries: set[str]
    entries: list[str]
    """The syntax digest of each function's own module."""


def parse_module(path: Path) -> Module:
    """Return the syntax digest and the imports of the Python file at `path`."""
    tree = ast.parse(path.read_bytes(), path)
    for node in walk_statements(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                s for s in node.body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))
            ]
    return Module(compute_digest(ast.dump(tree)), list_imports(tree))


class Fingerprints:
    """Reads each file once, so that one plan sees one state of the code."""

    def __init__(self) -> None:
        self.digest_file, self.parse_module = cache(compute_file_digest), cache(parse_module)
        self.fingerprint_code, self._resolve_imports = cache(self._fingerprint), cache(self._resolve)

    def _fingerprint(self, functions: tuple[str, ...]) -> Fingerprint:
        """Cover each `module:function` or `file.py:function`, and all that they import."""
        files: set[Path] = set()
        libraries: set[str] = set()
        found = [_find_files(function.rpartition(":")[0]) for function in functions]
        # Modules that import each other have the same files, so the digest also says which is called.
        entries = [self.parse_module(path).syntax for paths in found for path in paths[-1:]]
        pending = [path for paths in found for path in paths]
        while pending:
            if (path := pending.pop()) not in files:
                files.add(path)
                self.digest_file(path)
                imported_files, imported_libraries = self._resolve_imports(path)
                pending += imported_files
                libraries |= imported_libraries - sys.stdlib_module_names
        syntax = sorted((path.name, self.parse_module(path).syntax) for path in files)
        versions = {name: _get_version(name) for name in libraries}
        return Fingerprint(compute_digest([entries, syntax, versions]), list(files), libraries, entries)

    def _resolve(self, path: Path) -> tuple[set[Path], set[str]]:
        """Return the files and the libraries that the file at `path` imports."""
        found = {name: resolve_import(name, path) for name in self.parse_module(path).imports}
        return set().union(*found.values()), {name.partition(".")[0] for name in found if not found[name]}


@cache
def _get_version(library: str) -> str:
    try:
        return metadata.version(DISTRIBUTIONS.get(library, library))
    except metadata.PackageNotFoundError:
        return " ".join(map(metadata.version, metadata.packages_distributions().get(library, [])))


def _find_files(module: str) -> list[Path]:
    if module.endswith(".py"):
        return [Path(module).absolute()]
    if module.partition(".")[0] == "netspectra":
        return resolve_import(module, SOURCE)
    return next(filter(None, (find_module_files(Path(root).absolute(), module) for root in sys.path)), [])
