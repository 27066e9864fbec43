"""The artifacts that rows share: downloads, graphs, features and pretrained models."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from netspectra.data.catalog import Dataset
from netspectra.digests import compute_digest
from netspectra.errors import UserError
from netspectra.methods.memory import Size
from netspectra.registry import FEATURES, PRETRAINERS
from netspectra.report.contamination import read_corpus
from netspectra.store import load_json
from netspectra.studies.config import OWN_GRAPH_LOADER
from netspectra.workflow.builder import Builder, get_artifact_id
from netspectra.workflow.config import Config
from netspectra.workflow.plan import OUTPUTS, Artifact

OWN_FILES = ("edges", "labels", "attributes", "splits")
DEFAULT_SIZE = Size(5_000, 50_000)
"""Assumed where a dataset's entry gives none."""
MIN_GPU_EDGES = 1_000_000
"""Below this, features take less time than a GPU's queue."""
MIN_BYTES_PER_EDGE = 4
"""Of a compressed edge list."""
MAX_PLANNING_BYTES = 100_000_000
"""Planning reads a user's graph only if its files are at most this large together."""


class Planner(Builder):
    """A Builder that knows how each stage depends on the earlier ones."""

    def __init__(self, config: Config, environment: str = "") -> None:
        super().__init__(config, environment)
        # Rows repeat these requests thousands of times.
        self.plan_graph, self.plan_visible = cache(self._plan_graph), cache(self._plan_visible)
        self.plan_pretraining, self._find_isolated = cache(self._plan_pretraining), cache(self._read_isolated)
        self.read_corpus = cache(read_corpus)
        for model in PRETRAINERS:
            config.check_held_out(model, config.held_out, "held_out")

    def plan_feature(
        self, kind: str, visible: Artifact, options: Mapping[str, Any] | None = None
    ) -> Artifact:
        """Return the artifact of the feature `kind` of `visible`, computed with `options`."""
        feature = FEATURES[kind]
        gpu = feature.gpu and Size(*visible.size).edges >= MIN_GPU_EDGES
        functions = {"compute": feature.function}
        return self.add(feature.stage, visible.name, {"visible": [visible]}, options, functions, gpu=gpu)

    def plan_fingerprints(self, dataset: str) -> Artifact:
        """Return the artifact that identifies `dataset` by content."""
        return self.add(
            "fingerprints", dataset, {"graph": [self.plan_graph(dataset, labels=False, attributes=False)]}
        )

    def _plan_graph(
        self, name: str, labels: bool = True, attributes: bool = True, component: bool = False
    ) -> Artifact:
        """Without `labels`, a user's graph depends on as few of their files as give the same nodes."""
        if component:
            graph = self.plan_graph(name, labels=labels, attributes=attributes)
            return self.add("largest_component", f"{name}-largest", {"graph": [graph]})
        dataset = self.config.get_dataset(name)
        omitted = {"labels", "splits", "multilabel", *["attributes"] * (not attributes)} & set(
            dataset.options
        )
        if (
            not labels
            and omitted
            and name in self.config.graphs
            and (nodes := self._find_isolated(name)) is not None
        ):
            options = {key: value for key, value in dataset.options.items() if key not in omitted}
            dataset = dataset.model_copy(update={"options": options | {"isolated_nodes": nodes}})
        directory, files = Path(self.config.site.cache, "mirror", name), list_own_files(dataset)
        edges = files[0].stat().st_size // MIN_BYTES_PER_EDGE if files and files[0].is_file() else 0
        size = Size(
            dataset.nodes or edges // 10 or DEFAULT_SIZE.nodes,
            dataset.edges or edges or DEFAULT_SIZE.edges,
            dataset.classes,
            dataset.attributes,
        )
        options = {"dataset": dataset.model_dump(mode="json", exclude={"credit"})}
        shared: dict[str, Any] = {
            "size": size,
            "locations": {"directory": str(directory), "mirror": self.config.mirror},
        }
        downloads = [str(directory / file.name) for file in dataset.files]
        inputs = (
            {"download": [self.add("download", name, {}, options, downloads=downloads, **shared)]}
            if downloads
            else {}
        )
        return self.add(
            "graph", name, inputs, options, {"loader": dataset.loader}, user_files=files, **shared
        )

    def _read_isolated(self, name: str) -> list[str] | None:
        """Return the nodes that only the labels, splits or attributes name; None if that is unknown."""
        dataset = self.config.get_dataset(name)
        files = list_own_files(dataset)
        reader = self._fingerprints.fingerprint_code(("netspectra.io.isolated_nodes:find_isolated_nodes",))
        key = compute_digest([reader.digest, dataset.options, [self.watch_file(file) for file in files]])
        if (path := Path(self.config.site.cache, "isolated_nodes", f"{name}-{key}.json")).exists():
            with suppress(ValueError, KeyError, UserError):  # a damaged file is computed again
                if (saved := load_json(path))["checksum"] == compute_digest(saved["nodes"]):
                    return list(saved["nodes"])
        if sum(file.stat().st_size for file in files) > MAX_PLANNING_BYTES:
            return None
        from netspectra.io.isolated_nodes import find_isolated_nodes  # imports pandas

        if (nodes := find_isolated_nodes(dataset.options)) is not None:
            self.plan.isolated_nodes[str(path)] = nodes
        return nodes

    def _plan_visible(self, dataset: str, hide_edges: bool, attributes: bool, component: bool) -> Artifact:
        graph = self.plan_graph(dataset, labels=False, attributes=attributes, component=component)
        size = Size(*graph.size)._replace(classes=0, attributes=Size(*graph.size).attributes * attributes)
        name, options = (
            graph.name + "-links" * hide_edges,
            {"hide_edges": hide_edges, "attributes": attributes},
        )
        return self.add("visible_graph", name, {"graph": [graph]}, options, seeded=hide_edges, size=size)

    def _plan_pretraining(self, model: str) -> Artifact:
        section, step = getattr(self.config.pretrain, model), PRETRAINERS[model]
        graphs = [self.plan_graph(name) for name in section.corpus]
        features = [
            [self.plan_feature(need, self.plan_visible(name, False, False, False)) for need in step.needs]
            for name in section.corpus
        ]
        options = {
            "config": section.model_dump(exclude={"corpus", "checkpoint"}),
            "corpus": [
                [graph.name, list(map(get_artifact_id, [graph, *own]))]
                for graph, own in zip(graphs, features, strict=True)
            ],
        }
        inputs = {"graph": graphs, "features": [feature for own in features for feature in own]}
        checkpoint = self.add("pretrain", model, inputs, options, {"pretrain": step.function}, gpu=True)
        curves = self.add("curves", model, {"model": [checkpoint]}, size=DEFAULT_SIZE)
        for artifact in checkpoint, curves:
            for file in OUTPUTS[artifact.stage]:
                self.publish(f"pretrain/{model}/{file}", artifact, file)
        return checkpoint


def list_own_files(dataset: Dataset) -> list[Path]:
    """Return the user's files that `dataset` reads, its edges first. Downloads are not among them."""
    paths = [dataset.options.get(key) for key in OWN_FILES if dataset.loader == OWN_GRAPH_LOADER]
    return [Path(path) for path in paths if path and path not in (file.name for file in dataset.files)]
