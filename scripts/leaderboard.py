"""Write the leaderboard of the plan's snapshot, and publish its results."""

import os
from pathlib import Path

from netspectra.runs.reporting import build_leaderboard
from netspectra.workflow.plan import SNAPSHOT_VARIABLE
from netspectra.workflow.snapshot import load_plan

build_leaderboard(load_plan(Path(os.environ[SNAPSHOT_VARIABLE])))
