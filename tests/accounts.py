"""Temporary local accounts with a common group, for tests that need real file permissions. Requires root."""

import os
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from pipeline_runs import ROOT

requires_root = pytest.mark.skipif(
    os.getuid() != 0 or not shutil.which("useradd"), reason="needs root, to create local accounts"
)
PYTHON = str(Path(sys.executable).resolve())
"""A virtual environment's link may lead through a private directory."""
SITE_PACKAGES = [path for path in sys.path if path.endswith("site-packages")]
NETSPECTRA = "-c", "from netspectra.cli.main import main; main()"
TIMEOUT_SECONDS = 600


def wait_until(condition, process):
    """Poll `condition`, and fail if `process` ends first."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline, process.log.read_text()[-4000:]
        time.sleep(0.1)


def read_output(process, expected_status=0):
    """Wait for `process`, and return its output."""
    assert process.wait(TIMEOUT_SECONDS) == expected_status, process.log.read_text()[-6000:]
    return process.log.read_text()


@dataclass
class Account:
    name: str
    group: str
    directory: Path
    """Private to the account: its working directory, and by default its home."""
    umask: int
    processes: list

    def start_python(self, *arguments, **environment):
        """Return the process, with the path of its output as `log`."""
        defaults = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
        defaults |= {"PATH": "/usr/bin:/bin", "HOME": str(self.directory), "LOGNAME": self.name}
        defaults["PYTHONPATH"] = os.pathsep.join([str(ROOT / "src"), *SITE_PACKAGES])
        defaults["TMPDIR"] = str(self.directory.parent / "tmp")
        with (log := self.directory.parent / f"{uuid.uuid4().hex}.log").open("w") as file:
            process = subprocess.Popen(
                [PYTHON, *map(str, arguments)],
                cwd=self.directory,
                env=defaults | environment,
                user=self.name,
                group=self.name,
                extra_groups=[self.group],
                umask=self.umask,
                stdout=file,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        process.log = log
        self.processes.append(process)
        return process


@contextmanager
def create_accounts(*umasks):
    """Yield an Account for each of `umasks`. Their directories have one parent, which all can enter."""
    with ExitStack() as stack:
        (root := Path(stack.enter_context(TemporaryDirectory()))).chmod(0o755)
        (root / "tmp").mkdir()
        (root / "tmp").chmod(0o1777)
        subprocess.run(["groupadd", group := f"nstest{uuid.uuid4().hex[:8]}"], check=True)
        stack.callback(subprocess.run, ["groupdel", group])
        accounts = []
        for index, umask in enumerate(umasks):
            name = f"{group}u{index}"
            subprocess.run(
                ["useradd", "--no-create-home", "--user-group", "--groups", group, name], check=True
            )
            stack.callback(subprocess.run, ["userdel", "--force", name], stderr=subprocess.DEVNULL)
            (root / name).mkdir(mode=0o700)
            shutil.chown(root / name, name, name)
            accounts.append(Account(name, group, root / name, umask, []))
            stack.callback(_kill_processes, accounts[-1].processes)
        if not all(
            path.stat().st_mode & 0o001
            for each in (ROOT, PYTHON, *SITE_PACKAGES)
            for path in Path(each).resolve().parents
        ):
            pytest.skip("other accounts cannot read this checkout or its Python")
        yield accounts


def _kill_processes(processes):
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, 9)
            process.wait()
