"""The software behind a run, for its provenance."""

import json
import platform
import re
import shutil
import subprocess
from contextlib import suppress
from importlib import metadata
from pathlib import Path


def describe_environment() -> dict[str, object]:
    """Return netspectra's `commit`, the `platform`, and the `versions` of Python and the dependencies."""
    return {"commit": _find_commit(), "platform": platform.platform(), "versions": _list_versions()}


def _find_commit() -> str:
    """Return the commit of netspectra's checkout, or the one that pip installed. A wheel has none."""
    # An installed copy may lie inside some other repository, which does not track it.
    if shutil.which("git") and _run_git("ls-files", "__init__.py"):
        changed = _run_git("status", "--porcelain", "--", ".")
        return _run_git("rev-parse", "HEAD") + " with uncommitted changes" * bool(changed)
    origin = json.loads(metadata.distribution("netspectra").read_text("direct_url.json") or "{}")
    return str(origin.get("vcs_info", {}).get("commit_id", ""))


def _run_git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", "-C", str(Path(__file__).parents[1]), *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def _list_versions() -> dict[str, str]:
    required = [
        re.split(r"[^\w.-]", line)[0] for line in metadata.requires("netspectra") or [] if "extra" not in line
    ]
    versions = {"python": platform.python_version()}
    for name in "netspectra", *required:
        with suppress(metadata.PackageNotFoundError):  # pip's --no-deps leaves some out
            versions[name] = metadata.version(name)
    return versions
