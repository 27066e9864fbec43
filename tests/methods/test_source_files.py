"""An edit to any source file that a command runs must plan new jobs."""

from pathlib import Path

import pytest
from pipeline_runs import create_config

from netspectra.workflow.planning import create_plan

COMMANDS = {
    "import": (["python3", "code/main.py"], {"code/main.py": "import helper", "code/helper.py": ""}),
    "transitive import": (
        ["python3", "main.py"],
        {"main.py": "from lib import first", "lib/first.py": "import lib.second", "lib/second.py": ""},
    ),
    "module": (["python3", "-m", "tool"], {"tool/__main__.py": "from . import core", "tool/core.py": ""}),
    "python 2": (["python2", "main.py"], {"main.py": "import helper\nprint 'x'", "helper.py": ""}),
    "wrapper": (
        ["sh", "code/run.sh"],
        {"code/run.sh": 'python3 "$here/main.py" "$@"', "code/main.py": "import util", "code/util.py": ""},
    ),
    "shell string": (["sh", "-c", "python3 main.py $@"], {"main.py": "import helper", "helper.py": ""}),
    "r": (["Rscript", "main.R"], {"main.R": 'source("helper.R")', "helper.R": ""}),
    "node": (["node", "main.js"], {"main.js": "require('./helper')", "helper.js": ""}),
}


@pytest.mark.parametrize("command, files", COMMANDS.values(), ids=COMMANDS)
def test_only_edits_to_dependencies_change_the_jobs(tmp_path, monkeypatch, command, files):
    monkeypatch.chdir(tmp_path)
    for name, source in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(source)
    method = {"command": command, "does": ["classify"]}
    config = create_config({"methods": {"own": method}, "transfer": {"methods": ["own"]}})
    expected = create_plan(config).jobs
    helper = Path(list(files)[-1])
    helper.with_stem("unrelated").write_text("x = 1")
    assert create_plan(config).jobs == expected
    helper.write_text("x = 1")
    assert create_plan(config).jobs != expected
