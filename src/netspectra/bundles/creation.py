"""Write a run as a bundle."""

import contextlib
import json
import logging
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from netspectra.bundles.archive import write_archive
from netspectra.bundles.citations import render_citations
from netspectra.bundles.collection import Collector
from netspectra.bundles.index import CONFIG, INDEX, serialise_index
from netspectra.bundles.rendering import render_tables
from netspectra.errors import UserError
from netspectra.runs.provenance import load_provenance
from netspectra.workflow.plan import LATEST_PLAN, Plan
from netspectra.workflow.snapshot import load_plan

MEMBER_GUIDE = Path(__file__).with_name("member_guide.md")
log = logging.getLogger(__name__)


def create_bundle(run_directory: Path, output_path: Path, include_own_graphs: bool = False) -> None:
    """Write the results of a run, and all that is needed to verify them, as a zip file.

    Parameters
    ----------
    run_directory
        `outputs/<name>` in a study directory. The run may have failed or pending rows.
    output_path
        The zip file, which is replaced atomically.
    include_own_graphs
        Whether to publish the datasets that are not in the catalog, with their splits and predictions.

    Raises
    ------
    UserError
        If no row has finished, or a file that the run used is missing or has changed.
    """
    if output_path.suffix.lower() != ".zip":
        raise UserError(f"the output must end in .zip; got {output_path}.")
    output_path, (plan, study_directory) = output_path.absolute(), _open_run(run_directory)
    with contextlib.chdir(study_directory), TemporaryDirectory() as directory:
        collector = Collector(plan, include_own_graphs)
        texts = _collect_texts(collector)
        for number, (name, text) in enumerate(texts.items()):
            collector.files[name] = Path(directory, str(number))
            collector.files[name].write_text(text, encoding="utf-8", errors="surrogateescape")
            # The page repeats bundle.json and the config, beside a megabyte of library code.
            if name != "leaderboard.html" and collector.anonymiser.contains_user_name(text):
                log.warning("%s contains your user name, in code or in a name that you chose", name)
        write_archive(collector.files, output_path)
    if withheld := sorted(collector.withheld & {planned.row["dataset"] for planned in plan.rows}):
        log.warning(
            "the graphs, splits and predictions of %s are withheld, so `verify` lists their rows as "
            "unchecked. --include-own-graphs publishes them",
            ", ".join(withheld),
        )


def _open_run(run_directory: Path) -> tuple[Plan, Path]:
    """Return the run's latest plan and its study directory."""
    if not (run_directory / LATEST_PLAN).exists():
        raise UserError(f"no run has started in {run_directory}. Give a directory such as outputs/demo.")
    plan, study_directory = load_plan(run_directory / LATEST_PLAN), run_directory.absolute().parents[1]
    if (study_directory / plan.run_directory).resolve() != run_directory.resolve():
        raise UserError(
            f"{run_directory} must lie at {plan.run_directory} in its study directory. Move it back."
        )
    with contextlib.chdir(study_directory):
        if not plan.sources or not load_provenance(plan):  # a plan of format 1 lists no sources
            raise UserError(f"{run_directory} does not record its code and libraries. Run snakemake again.")
    return plan, study_directory


def _collect_texts(collector: Collector) -> dict[str, str]:
    """Return the members that are generated or anonymised, by name."""
    index, config = collector.collect_index(), collector.collect_config()
    if not any(row.entry.records for row in index.rows):
        raise UserError(f"no row of {collector.plan.run_directory} has finished. Run snakemake first.")
    tuned = {
        f"tuned/{path.name}": collector.anonymiser.anonymise_source(path.read_text(encoding="utf-8"))
        for study in config["studies"]
        if (path := collector.plan.run_directory / "tuned" / f"{study}.yaml").exists()
    }
    return {
        "README.md": MEMBER_GUIDE.read_text(encoding="utf-8"),
        INDEX: serialise_index(index),
        CONFIG: yaml.safe_dump(config, sort_keys=False, allow_unicode=True),
        "requirements.txt": _render_requirements(index.provenance[-1]),
        "hashes.json": json.dumps(collector.collect_hashes(), indent=1),
        "CITATIONS.md": render_citations(index, config),
        **tuned,
        **collector.collect_sources(),
        **render_tables(index, config),
    }


def _render_requirements(start: Mapping[str, Any]) -> str:
    """Pin the versions of the run's last start, which may differ from those installed now."""
    versions = dict(start["versions"])
    comments = [f"Python {versions.pop('python')} on {start['platform']}"]
    comments += [f"netspectra commit {start['commit']}"] * bool(start["commit"])
    comments += ["These versions planned the run. Its jobs ran in the conda environment."] * start["conda"]
    lines = [
        *(f"# {comment}" for comment in comments),
        *(f"{name}=={each}" for name, each in versions.items()),
    ]
    return "\n".join(lines) + "\n"
