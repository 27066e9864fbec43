"""Keep a directory of exported tables and figures current, without touching the user's own files there."""

import re
import shutil
from pathlib import Path

from netspectra.digests import compute_file_digest
from netspectra.io.archive import archive_files
from netspectra.store import load_json, save_json, write_atomically

EXPORT_MANIFEST = ".manifest.json"


def install_export(source: Path, directory: Path, rows_digest: str, root: Path) -> None:
    """Copy a study's rendered files from `source` to `directory`, which may hold the user's own files.

    Parameters
    ----------
    source, directory
        The new export, and its destination.
    rows_digest
        Identifies the rows that the export shows.
    root
        The parent of the archive, to which edited and obsolete exports move.
    """
    previous = _list_exported(directory)
    files = {
        str(path.relative_to(source)): compute_file_digest(path)
        for path in source.rglob("*")
        if path.is_file()
    }
    existing = {
        name: compute_file_digest(directory / name)
        for name in previous | files
        if (directory / name).is_file()
    }
    # Only an unedited export is overwritten.
    displaced = [
        directory / name
        for name, content in existing.items()
        if name not in files or content not in (files[name], previous.get(name))
    ]
    archive_files(root, displaced)
    for name in files:
        with write_atomically(directory / name) as partial:
            shutil.copyfile(source / name, partial)
    save_json(directory / EXPORT_MANIFEST, {"rows": rows_digest, "files": files})


def find_stale_files(directory: Path, rows_digest: str) -> list[Path]:
    """Return the exported files in `directory`, unless they show the rows of `rows_digest`."""
    if (manifest := directory / EXPORT_MANIFEST).exists() and load_json(manifest)["rows"] == rows_digest:
        return []
    return list(
        filter(Path.is_file, (directory / name for name in (*_list_exported(directory), EXPORT_MANIFEST)))
    )


def _list_exported(directory: Path) -> dict[str, str]:
    """Return the digest of each file that the last export wrote, by relative path."""
    if (directory / EXPORT_MANIFEST).exists():
        return dict(load_json(directory / EXPORT_MANIFEST)["files"])
    # Release 0.1 wrote no manifest. Its index links every figure, and each table has a label of its name.
    index = directory / "index.md"
    if not index.exists() or not re.match(r"# .*\n\nRun ", text := index.read_text("utf-8", "replace")):
        return {}
    figures = re.findall(r"\]\(((?:[\w@=-][\w.@=-]*/)?[\w.@=-]+)\.png\)", text)
    names = [index.name, *(f"{stem}.{suffix}" for stem in figures for suffix in ("png", "pdf"))]
    for path in directory.rglob("*.tex"):
        stem = str(path.relative_to(directory).with_suffix(""))
        if (
            f"\\label{{tab:{directory.name}-{stem.replace('/', '-')}}}\\smallskip".encode()
            in path.read_bytes()
        ):
            names += [f"{stem}.tex", f"{stem}.md"]
    return dict.fromkeys(names, "")
