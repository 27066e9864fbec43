"""The Apptainer definition stays in step with the package. Building it needs a container registry."""

import re
import tomllib

from pipeline_runs import ROOT

DEFINITION = (ROOT / "envs/netspectra.def").read_text()


def test_definition_copies_all_that_the_wheel_needs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    expected = {
        *wheel["force-include"],
        project["project"]["readme"],
        "src",
        "pyproject.toml",
        "constraints.txt",
    }
    assert set(re.findall(r"^ +(\S+) /opt/source/$", DEFINITION, re.MULTILINE)) == expected


def test_definition_uses_the_projects_python():
    assert set(re.findall(r"python:?(3\.\d+)", DEFINITION)) == {
        (ROOT / ".python-version").read_text().strip()
    }
