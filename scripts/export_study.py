"""Render a study's tables and figures into the directory given as the argument, and install them."""

import os
import sys
from pathlib import Path

from netspectra.report.export import export_study
from netspectra.runs.reporting import collect_contents
from netspectra.workflow.plan import SNAPSHOT_VARIABLE
from netspectra.workflow.publishing import publish_export
from netspectra.workflow.snapshot import load_plan

plan, directory = load_plan(Path(os.environ[SNAPSHOT_VARIABLE])), Path(sys.argv[1])
export_study(collect_contents(plan), directory)
publish_export(plan, directory)
