"""Find the source files that a module or a command runs, without running it."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
SOURCE_SUFFIXES = {
    ".py",
    ".sh",
    ".bash",
    ".r",
    ".jl",
    ".m",
    ".js",
    ".mjs",
    ".cjs",
    ".ts",
    ".rb",
    ".pl",
    ".lua",
}
"""Suffixes of interpreted languages. Other files that a script names may be outputs, so are not tracked."""


def find_command_files(command: Sequence[str]) -> list[Path]:
    """Return the files that `command` names, then the sources that those import or name, transitively."""
    named_files = list(map(Path, filter(os.path.isfile, command)))
    pending = [*named_files, *_find_named_sources(" ".join(command), [Path()])]
    for option, module in pairwise(command):
        if option == "-m":
            pending += find_module_files(Path(), f"{module}.__main__")
    roots = list(dict.fromkeys([*(path.resolve().parent for path in pending), Path.cwd()]))
    visited: set[Path] = set()
    while pending:
        if (path := pending.pop().resolve()) not in visited:
            visited.add(path)
            pending += _find_dependencies(path, roots)
    return [*named_files, *sorted(visited - {path.resolve() for path in named_files})]


def _find_dependencies(path: Path, roots: Sequence[Path]) -> Iterator[Path]:
    """`roots` are the directories of the command's scripts, and the working directory."""
    if not os.access(path, os.R_OK):
        return  # the planner reports it
    with path.open("rb") as file:
        if file.read(2) != b"#!" and path.suffix.lower() not in SOURCE_SUFFIXES:
            return
    source, directories = path.read_bytes(), [path.parent, *roots]
    text = source.decode(errors="replace")
    try:
        imports = list_imports(ast.parse(source))
    except SyntaxError, ValueError:  # another language, which may name a module without its suffix
        yield from _find_named_sources(text, directories, path.suffix or ".py")
        return
    yield from _find_named_sources(text, directories, "" if path.suffix == ".py" else path.suffix)
    for name in imports:
        yield from resolve_import(name, path)
        if not name.startswith("."):
            yield from (module for root in roots for module in find_module_files(root, name))


def _find_named_sources(text: str, directories: Sequence[Path], implied_suffix: str = "") -> Iterator[Path]:
    for token in set(re.findall(r"[\w./-]+", text)):
        # "$directory/helper.sh" leaves a token of which only the last components are a relative path.
        for name in {token, token.partition("/")[2], token + implied_suffix}:
            if Path(name).suffix.lower() in SOURCE_SUFFIXES:
                yield from filter(os.path.isfile, (directory / name for directory in directories))


def walk_statements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield `node` and its nested statements. Skipping expressions makes it much faster than ast.walk."""
    yield node
    for field in "body", "orelse", "finalbody", "handlers", "cases":
        for child in getattr(node, field, ()):
            yield from walk_statements(child)


def list_imports(tree: ast.AST) -> set[str]:
    """Return the dotted names that `tree` imports. Those of relative imports keep their leading dots."""
    imports = set()
    for node in walk_statements(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            prefix = "." * node.level + (f"{node.module}." if node.module else "")
            imports |= {prefix + alias.name for alias in node.names}
    return imports


def resolve_import(name: str, importer: Path) -> list[Path]:
    """Return the files that importing `name` runs, if they are in netspectra or beside `importer`."""
    if level := len(name) - len(name.lstrip(".")):
        return find_module_files(importer.parents[level - 1], name[level:])
    if name.partition(".")[0] == "netspectra":
        return find_module_files(SOURCE, name)[1:]  # netspectra/__init__.py has only lazy exports
    package = list(takewhile(lambda directory: (directory / "__init__.py").exists(), importer.parents))
    if package and name.partition(".")[0] == package[-1].name:
        return find_module_files(package[-1].parent, name)
    return [] if importer.is_relative_to(SOURCE / "netspectra") else find_module_files(importer.parent, name)


def find_module_files(root: Path, name: str) -> list[Path]:
    """Return the files under `root` of the module `name` and of its parent packages."""
    parts = name.split(".")
    stems = (root.joinpath(*parts[:depth]) for depth in range(1, len(parts) + 1))
    return [
        path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()
    ]
