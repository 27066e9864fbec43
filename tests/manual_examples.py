"""Run the code blocks of the current manual or of a release's."""

import os
import re
import subprocess
import sys
from pathlib import Path

from pipeline_runs import read_leaderboard

ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def read_blocks(root, page):
    """Return the language and the text of each code block in `page`.md, anywhere under `root`/docs."""
    (path,) = (root / "docs").rglob(f"{page}.md")
    return re.findall(r"```(\w+)\n(.*?)```", path.read_text(), re.DOTALL)


def run_shell(script, directory, environment=ENVIRONMENT):
    process = subprocess.run(
        ["bash", "-ec", script], cwd=directory, env=environment, capture_output=True, text=True
    )
    assert process.returncode == 0, process.stdout[-2000:] + process.stderr[-3000:]
    return process.stdout


def convert_to_shell(root, page):
    """Return a script that writes each config block and runs each Python and shell block, in order."""
    script = []
    for language, block in read_blocks(root, page):
        heredoc = {"yaml": "cat > config.yaml", "python": "python"}.get(language)
        script += [f"{heredoc} <<'END'\n{block}END"] if heredoc else [block] * (language == "sh")
    return "\n".join(script)


def run_study_page(root, page, directory, environment=ENVIRONMENT):
    """Run a page that builds the study `mine`, and return its leaderboard."""
    setup = "" if page == "own-graph" else f"netspectra init study; cd study; cp '{root}'/examples/*.py .\n"
    run_shell(setup + convert_to_shell(root, page), directory, environment)
    return read_leaderboard(directory / "study", "mine")
