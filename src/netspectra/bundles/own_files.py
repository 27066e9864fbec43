"""Find the user's own source files and graph files behind a plan."""

from pathlib import Path

from netspectra.digests import compute_file_digest
from netspectra.errors import UserError
from netspectra.methods.source_files import SOURCE_SUFFIXES
from netspectra.workflow.fingerprint import parse_module
from netspectra.workflow.plan import Plan

STAGE_MODULE = "netspectra/workflow/stage.py"
"""Every script imports it, so it locates the installation that planned the run."""


def find_own_sources(plan: Plan) -> list[Path]:
    """Return the source files of the user's methods and loaders, with the local modules that they import.

    Other files that a command names may be private data, so they are not among them.
    """
    sources: set[Path] = set()
    for stage, code in {(artifact.stage, artifact.code) for artifact in plan.artifacts.values()}:
        paths = list(map(Path, plan.sources[code]))
        package = next(path.parents[1] for path in paths if path.match(STAGE_MODULE))
        script = package.parents[1] / "scripts" / f"{stage}.py"  # outside the package in a checkout
        sources |= {path for path in paths if not path.is_relative_to(package) and path != script}
    methods = (artifact for artifact in plan.artifacts.values() if "method" in artifact.functions)
    sources |= set(filter(_is_source, {Path(path) for artifact in methods for path in artifact.user_files}))
    return sorted(sources)


def check_unchanged(plan: Plan, path: Path) -> None:
    """Raise UserError unless the file at `path` is the one that the run used, apart from its comments."""
    content, syntax = plan.digests[str(path)]
    if not path.is_file():
        raise UserError(f"{path}, which the run used, is missing. Restore it, or run snakemake again.")
    if compute_file_digest(path) != content and (not syntax or parse_module(path).syntax != syntax):
        raise UserError(f"{path} changed after the run. Restore it, or run snakemake again.")


def _is_source(path: Path) -> bool:
    if path.suffix.lower() in SOURCE_SUFFIXES or not path.is_file():
        return path.suffix.lower() in SOURCE_SUFFIXES
    with path.open("rb") as file:
        return file.read(2) == b"#!"
