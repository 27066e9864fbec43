"""Collect a bundle's members from a plan. Paths are relative to the study directory, as in the plan."""

import logging
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, get_args

from netspectra.bundles.anonymisation import Anonymiser
from netspectra.bundles.archive import compute_sha256
from netspectra.bundles.index import BundledRow, BundleIndex, ScoredInput
from netspectra.bundles.own_files import check_unchanged, find_own_sources
from netspectra.data.catalog import catalog
from netspectra.errors import UserError
from netspectra.report.leaderboard import LeaderboardEntry
from netspectra.runs.liveness import is_alive
from netspectra.runs.reporting import collect_contents, load_figure_data
from netspectra.workflow.manifest import verify_file
from netspectra.workflow.plan import Plan, PlannedRow

log = logging.getLogger(__name__)


class Collector:
    """Selects and anonymises what a bundle publishes of `plan`.

    Attributes
    ----------
    files
        The files to copy unchanged, by member name. Each `collect_` method may add to it.
    withheld
        The datasets whose graphs, splits, predictions, logs and figure data are omitted.
    """

    def __init__(self, plan: Plan, include_own_graphs: bool) -> None:
        self.plan, self.anonymiser = plan, Anonymiser(plan.config)
        self.files: dict[str, Path] = {}
        self.own_datasets = {*plan.config["graphs"], *plan.config["datasets"]} - set(catalog())
        self.withheld = set() if include_own_graphs else self.own_datasets
        self._check_cached_file = cache(_check_cached_file)

    def collect_index(self) -> BundleIndex:
        """Return the inputs of the report, and add the splits and the predictions to `files`."""
        contents = collect_contents(self.plan, is_alive(self.plan.run_directory))
        anonymise_paths, anonymise_text = self.anonymiser.anonymise_paths, self.anonymiser.anonymise_text
        private_logs = {entry.log for entry in contents.entries if self._has_private_log(entry)}
        return BundleIndex(
            version=version("netspectra"),
            rows=list(map(self._collect_row, self.plan.rows, contents.entries, strict=True)),
            datasets=anonymise_paths(list(map(asdict, contents.datasets))),
            checkpoints=anonymise_paths(list(map(asdict, contents.checkpoints))),
            provenance=[
                {**start, "command": anonymise_text(start["command"])} for start in contents.provenance
            ],
            logs={
                anonymise_text(path): "(withheld)" if path in private_logs else anonymise_text(text)
                for path, text in contents.logs.items()
            },
            figure_data={study: self._collect_figure_data(study) for study in self.plan.config["studies"]},
        )

    def collect_config(self) -> dict[str, Any]:
        """Return the config without `site` and `mirror`, which describe the machine and change no result."""
        config = {key: value for key, value in self.plan.config.items() if key not in ("site", "mirror")}
        datasets = config["datasets"].items()
        config["datasets"] = {
            name: each | {"files": self._list_downloads(name, each)} for name, each in datasets
        }
        return dict(self.anonymiser.anonymise_paths(config))

    def collect_sources(self) -> dict[str, str]:
        """Return the anonymised text of the user's source files, by member name."""
        sources = {}
        for path in find_own_sources(self.plan):
            check_unchanged(self.plan, path)
            name, text = self._create_member_name("methods", path), path.read_text("utf-8", "surrogateescape")
            sources[name] = self.anonymiser.anonymise_source(text)
            if sources[name] != text:
                log.warning("%s had absolute paths or credentials, which are redacted in the bundle", name)
        return sources

    def collect_hashes(self) -> dict[str, Any]:
        """Return the hashes of the data and the models. Add the user's graphs, unless they are withheld."""
        datasets: dict[str, dict[str, Any]] = {}
        for job in self.plan.list_jobs("graph"):
            artifact, graph = self.plan.artifacts[job.artifact], Path(job.directory, "graph.npz")
            entry = datasets.setdefault(artifact.name, {"parsed_sha256": {}, "files": {}})
            entry["downloads"] = self._list_downloads(artifact.name, artifact.options["dataset"])
            entry["files"] |= self._list_digests(artifact.user_files)
            if not job.is_finished():
                continue
            self._check_cached_file(graph)
            entry["parsed_sha256"][graph.parts[-3]] = compute_sha256(graph)
            if artifact.name in self.own_datasets - self.withheld:
                self.files[f"graphs/{graph.parts[-3]}.npz"] = graph
                for path in map(Path, artifact.user_files):
                    check_unchanged(self.plan, path)
                    self.files[self._create_member_name("graphs", path)] = path
        checkpoints = {
            self.plan.artifacts[job.artifact].name: compute_sha256(Path(job.directory, "model.safetensors"))
            for job in self.plan.list_jobs("pretrain")
            if job.is_finished()
        }
        methods = (artifact for artifact in self.plan.artifacts.values() if "method" in artifact.functions)
        method_files = self._list_digests(path for artifact in methods for path in artifact.user_files)
        hashes = {"datasets": datasets, "checkpoints": checkpoints, "method_files": method_files}
        return dict(self.anonymiser.anonymise_paths(hashes))

    def _list_downloads(self, name: str, dataset: dict[str, Any]) -> list[dict[str, Any]]:
        """A withheld dataset's URLs would give access to it."""
        return [file | {"urls": []} if name in self.withheld else file for file in dataset["files"]]

    def _collect_row(self, planned: PlannedRow, entry: LeaderboardEntry) -> BundledRow:
        anonymise_text = self.anonymiser.anonymise_text
        row = replace(entry.row, params=self.anonymiser.anonymise_paths(entry.row.params))
        records = [replace(record, params=row.params) for record in entry.records]
        reason, log_path = anonymise_text(entry.reason), anonymise_text(entry.log)
        if self._has_private_log(entry):
            reason = "the error message is withheld with the graph"
        entry = replace(entry, row=row, records=records, reason=reason, log=log_path)
        if not (planned.result and records) or row.dataset in self.withheld:
            return BundledRow(entry=entry)
        job = self.plan.jobs[self.plan.published[planned.result][0]]
        inputs = {
            role: [self._add_cached_file(Path(path)) for path in job.inputs[role]]
            for role in get_args(ScoredInput)
            if job.inputs.get(role)
        }
        for path in job.inputs["answers"]:
            self._add_cached_file(Path(path).with_name("view.npz"))
        seeds = self.plan.artifacts[job.artifact].options["seeds"]
        return BundledRow(entry=entry, seeds=seeds, evaluator=planned.evaluator, inputs=inputs)

    def _has_private_log(self, entry: LeaderboardEntry) -> bool:
        """An error may quote a withheld graph: the row's own, or one in its method's pretraining corpus."""
        is_of_withheld_job = any(f"/{name}-" in entry.log for name in self.withheld)
        return is_of_withheld_job or bool(entry.log and entry.row.dataset in self.withheld)

    def _collect_figure_data(self, study: str) -> dict[str, list[dict[str, Any]]]:
        return {
            name: self.anonymiser.anonymise_paths(public_records)
            for name, records in load_figure_data(self.plan, study).items()
            if (public_records := [record for record in records if record["dataset"] not in self.withheld])
        }

    def _add_cached_file(self, path: Path) -> str:
        """Add a job's output to `files`, and return its member name: its path relative to the cache."""
        self._check_cached_file(path)
        self.files[name := "/".join(path.parts[-4:])] = path
        return name

    def _create_member_name(self, directory: str, path: Path) -> str:
        relative_path = self.anonymiser.anonymise_file_path(str(path)).replace("<", "_").replace(">", "_")
        return f"{directory}/{relative_path}"

    def _list_digests(self, paths: Iterable[str]) -> dict[str, str]:
        return {
            self.anonymiser.anonymise_file_path(path): self.plan.digests[path][0]
            for path in dict.fromkeys(paths)
        }


def _check_cached_file(path: Path) -> None:
    if not path.exists():
        raise UserError(f"{path} is no longer in the cache. Run snakemake again to rebuild it.")
    verify_file(path)
