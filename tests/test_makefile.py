"""`make` selects the interpreter of .python-version, whatever `python3` is."""

import shutil
import subprocess
import sys

import pytest
from pipeline_runs import ROOT

FAKE_PYTHON = f"""#!/bin/sh
# Reports the real interpreter's version, and creates environments without installing anything.
case "$2" in
  venv) rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
  pip) touch .venv/bin/uv ;;
  *) exec '{sys.executable}' "$@" ;;
esac
"""
OTHER_VERSION = "#!/bin/sh\nexit 1\n"


def write_executable(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def create_environment(tmp_path):
    """Run the Makefile's first step, with a `python3` of another version on PATH."""
    for name in "Makefile", ".python-version":
        shutil.copy(ROOT / name, tmp_path)
    write_executable(tmp_path / "bin/python3", OTHER_VERSION)
    for name in "make", "cat", "cp", "rm", "mkdir", "touch":
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    options = {"cwd": tmp_path, "env": {"PATH": str(tmp_path / "bin")}, "capture_output": True, "text": True}
    return lambda: subprocess.run(["make", ".venv/bin/uv"], **options)


def test_missing_interpreter_stops_make_and_deletes_nothing(create_environment, tmp_path):
    write_executable(tmp_path / ".venv/bin/python", OTHER_VERSION)
    process = create_environment()
    assert process.returncode and "uv python install" in process.stderr.splitlines()[0]
    assert (tmp_path / ".venv/bin/python").exists()


def test_only_an_environment_of_another_version_is_replaced(create_environment, tmp_path):
    version = (ROOT / ".python-version").read_text().strip()
    write_executable(tmp_path / f"bin/python{version}", FAKE_PYTHON)
    for name in "python", "uv":
        write_executable(tmp_path / ".venv/bin" / name, OTHER_VERSION)
    (marker := tmp_path / ".venv/marker").touch()
    assert create_environment().returncode == 0 and not marker.exists()
    marker.touch()
    assert create_environment().returncode == 0 and marker.exists()
