"""Check that the user's methods, loaders and commands can start."""

import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from netspectra.methods.source_files import SOURCE_SUFFIXES
from netspectra.preflight.findings import Findings
from netspectra.workflow.plan import Artifact

IMPORT_TIMEOUT_SECONDS = 120
SUCCESS_MARKER = "netspectra: imported"
"""The exit status does not show that a module called `sys.exit(0)`."""
IMPORT_SCRIPT = f"""
import sys
from netspectra.methods.loading import load_function

for function in sys.argv[1:]:
    load_function(function)
print({SUCCESS_MARKER!r})
"""


def check_user_code(artifacts: Iterable[Artifact], findings: Findings) -> None:
    """Import each module outside this package that `artifacts` call, and look up each of their commands."""
    functions_by_module: dict[str, set[str]] = defaultdict(set)
    commands = set()
    for artifact in artifacts:
        for function in artifact.functions.values():
            module = function.rpartition(":")[0]
            if module == "netspectra.methods.command":
                # A search may vary the command, so that the options have none.
                commands.add(tuple(map(str, artifact.options["params"].get("command", ()))))
            elif not module.startswith("netspectra."):
                functions_by_module[module].add(function)
    for module, functions in functions_by_module.items():
        _check_import(module, sorted(functions), findings)
    findings.errors += filter(None, map(_find_command_error, sorted(filter(None, commands))))


def _check_import(module: str, functions: Sequence[str], findings: Findings) -> None:
    """Use a subprocess, as an import may crash or exit. Jobs also run with -P; -B writes no bytecode."""
    try:
        result = subprocess.run(
            [sys.executable, "-P", "-B", "-c", IMPORT_SCRIPT, *functions],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=IMPORT_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        findings.notes.append(f"{module} was not checked: its import exceeded {IMPORT_TIMEOUT_SECONDS} s.")
        return
    if SUCCESS_MARKER not in result.stdout:
        status = result.returncode
        cause = f"signal {-status}" if status < 0 else f"exit status {status}"
        last_line = result.stderr.strip().rpartition("\n")[2]
        findings.errors.append(f"cannot import {module} ({cause}). {last_line}".strip())


def _find_command_error(command: Sequence[str]) -> str | None:
    program, *arguments = command
    if not shutil.which(program):
        return f"the command '{program}' is not found, or is not executable."
    # Only the first argument: a later one may be a path inside a container.
    for script in map(Path, arguments[:1]):
        if script.suffix.lower() in SOURCE_SUFFIXES and script.name[0] != "-" and not script.exists():
            return f"the script '{script}' of the command '{program}' is not found."
    return None
