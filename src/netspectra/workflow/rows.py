"""Plan the artifacts of one leaderboard row."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from netspectra.digests import compute_digest
from netspectra.errors import UserError
from netspectra.methods.memory import Size
from netspectra.registry import FEATURES, Step
from netspectra.report.contamination import Corpus, resolve_corpus
from netspectra.studies.declarations import RowSpec
from netspectra.studies.saved_settings import SavedSettings
from netspectra.tasks.table import NODES, TASKS
from netspectra.workflow.builder import Inputs, sanitise_name
from netspectra.workflow.plan import Artifact, PlannedRow, Search
from netspectra.workflow.planner import Planner
from netspectra.workflow.tuned import create_search_key

OGB_SCORES = "netspectra.tasks.nodes.ogb_scoring:compute_ogb_scores"


class RowPlanner:
    """Plans the split, features, search, embedding and predictions of one row."""

    def __init__(self, planner: Planner, spec: RowSpec, saved: SavedSettings) -> None:
        self.method, self.dataset = spec.variant.method, planner.config.get_dataset(spec.row.dataset)
        has_attributes = bool(self.dataset.attributes or self.dataset.options.get("attributes"))
        spec = replace(spec, step=spec.step.resolve_needs(spec.attributes and has_attributes))
        self.planner, self.spec, self.row, self.task = planner, spec, spec.row, TASKS[spec.row.task]
        self.visible = self._plan_visible(spec.attributes)
        labels = self.task.reads_labels
        self.graph = planner.plan_graph(self.row.dataset, labels, labels, spec.largest_component)
        size = Size(*self.graph.size)
        self.split = planner.add(
            "split",
            "-".join([self.row.dataset, self.row.task, *map(str, spec.split_options.values())]),
            {"graph": [self.graph]},
            spec.split_options,
            {"split": self.task.split},
            seeded=True,
            size=size._replace(classes=spec.split_options.get("k", size.classes)),
        )
        self.predictions = self._plan_predictions(saved)

    def plan_score(self) -> None:
        """Add the row to the leaderboard, scored over all its seeds."""
        planner, spec = self.planner, self.spec
        budget = {"tuning_trials": spec.trials} if spec.variant.space and spec.trials else {}
        params = dict.fromkeys(self.method.params, "tuned") | self.predictions.options["params"] | budget
        row, corpus = replace(self.row, params=params), self._collect_corpus()
        inputs: dict[str, Any] = {"predictions": [self.predictions], "answers": [self.split]}
        if spec.score_features:
            inputs |= {"visible": [self.visible], "features": self._plan_features(spec.score_features)}
        if corpus:
            # Planning compares names. The score job compares content.
            row = replace(row, seen_in_pretraining=row.seen_in_pretraining or row.dataset in corpus)
            names = planner.config.list_dataset_names()
            unresolved = [name for name, fingerprint in corpus.items() if not fingerprint and name in names]
            inputs |= {"fingerprints": [planner.plan_fingerprints(row.dataset)]}
            inputs |= {"corpus": list(map(planner.plan_fingerprints, unresolved))}
        evaluator = self.dataset.evaluator if row.task == NODES else None
        seeds, known = spec.seeds, sorted(filter(None, corpus.values()))
        options = {"row": asdict(row), "seeds": seeds, "evaluator": evaluator, "corpus": known}
        functions = {"score": self.task.score} | ({"official": OGB_SCORES} if evaluator else {})
        name, size = self.predictions.name, Size(*self.predictions.size)
        score = planner.add("score", name, inputs, options, functions, input_seeds=seeds, size=size)
        parts = "results", row.study, row.dataset, row.task, row.setting, row.method
        path = "/".join(map(sanitise_name, parts))
        if f"{planner.plan.run_directory}/{path}.json" in planner.plan.published:
            raise UserError(f"two rows would both be written to {path}.json. Rename one method.")
        result = planner.publish(f"{path}.json", score, "result.json")
        planner.plan.rows.append(PlannedRow(asdict(row), result, "", spec.attributes, evaluator))

    def _plan_visible(self, attributes: bool) -> Artifact:
        return self.planner.plan_visible(
            self.row.dataset, self.task.hides_edges, attributes, self.spec.largest_component
        )

    def _plan_features(self, needs: Iterable[str]) -> list[Artifact]:
        return [
            self.planner.plan_feature(
                need,
                self._plan_visible(self.spec.attributes and FEATURES[need].reads_attributes),
                self.spec.feature_options.get(need),
            )
            for need in dict.fromkeys(needs)
            if need != "embedding"
        ]

    def _plan_predictions(self, saved: SavedSettings) -> Artifact:
        spec, row, method, variant = self.spec, self.row, self.method, self.spec.variant
        tuned = variant.space if spec.trials else {}
        fixed = {name: value for name, value in method.params.items() if name not in tuned}
        inputs, options = self._plan_search(fixed, saved) if tuned else ({}, {})
        is_tuned_per_seed, options["params"] = "tuned" in options, fixed | variant.varied
        if method.embed and "embedding" in spec.step.needs:
            embed = replace(method.embed, seeded=method.embed.seeded or is_tuned_per_seed)
            embedding = self._plan_call("embed", f"{self.visible.name}-{row.method}", embed, inputs, options)
            inputs = {**inputs, "embedding": [embedding]}
        options = options | {
            "shots": spec.shots,
            "merge_validation": spec.refit and "refit" not in method.params,
        }
        name = f"{row.dataset}-{row.task}-{row.setting}-{row.method}"
        return self._plan_call("predict", name, spec.step, {**inputs, "view": [self.split]}, options)

    def _plan_search(self, fixed: dict[str, Any], saved: SavedSettings) -> tuple[Inputs, dict[str, Any]]:
        """Return the inputs and the options from which a job gets its tuned settings.

        Each split has its own search: one split's validation nodes are another's test nodes.
        """
        spec, row, method, dataset = self.spec, self.row, self.method, self.dataset
        key = create_search_key(self.planner, spec, fixed)
        settings = saved.find(key, dataset.loader)
        is_random = self.task.hides_edges or not (dataset.official_splits or dataset.options.get("splits"))
        has_one_split = dataset.official_splits == 1 and not is_random and not spec.shots
        seeds, artifact = [0] if has_one_split else spec.seeds, None
        # Only a job can verify that saved settings belong to a random split.
        if is_random or not all(str(seed) in settings for seed in seeds):
            refit = method.params.get("refit", spec.refit)
            embed = [method.embed] if method.embed and "embedding" in spec.step.needs else []
            needs = tuple(need for step in (spec.step, *embed) for need in step.needs)
            gpu = any(step.gpu for step in (spec.step, *embed))
            step = Step(spec.step.function, needs, gpu, seeded=not has_one_split)
            options = {
                "params": dict(method.params),
                "space": spec.variant.space,
                "trials": spec.trials,
                "shots": spec.shots,
                "saved": settings,
                "is_random_split": is_random,
                "shared_split": spec.seeds[0] if has_one_split else None,
                "validation": "withheld" if refit else "kept" if method.stops_early else "halved",
            }
            name, inputs = f"{row.dataset}-{row.task}-{spec.variant.stem}", {"view": [self.split]}
            functions = {"embed": embed[0].function} if embed else {}
            input_seeds = spec.seeds[:1] if has_one_split else None
            artifact = self._plan_call("tune", name, step, inputs, options, functions, input_seeds)
        name = f"{row.dataset} {row.task} {spec.variant.stem}" + f" {spec.shots}-shot" * bool(spec.shots)
        search = Search(row.study, name, settings, artifact.directory if artifact else None, list(seeds))
        self.planner.plan.searches[compute_digest(key)] = search
        if artifact:
            return {"settings": [artifact]}, {}
        return {}, {"tuned": {"any": settings["0"]} if has_one_split else settings}

    def _plan_call(
        self,
        stage: str,
        name: str,
        step: Step,
        inputs: Inputs,
        options: dict[str, Any],
        functions: Mapping[str, str] | None = None,
        input_seeds: list[int] | None = None,
    ) -> Artifact:
        """Return an artifact that calls `step` on the visible graph, with its features and its model."""
        method = self.method
        inputs = {"visible": [self.visible], "features": self._plan_features(step.needs), **inputs}
        if method.model and not method.checkpoint:
            inputs["model"] = [self.planner.plan_pretraining(method.model)]
        classes = Size(*self.split.size).classes if "view" in inputs else 0
        return self.planner.add(
            stage,
            name,
            inputs,
            options | {"ignores": list(method.ignores)},
            {"method": step.function, **(functions or {})},
            seeded=step.seeded,
            input_seeds=input_seeds,
            user_files=[*filter(None, [method.checkpoint]), *method.files],
            size=Size(*self.visible.size)._replace(classes=classes),  # not the pretraining corpus's
            locations={"checkpoint": str(method.checkpoint) if method.checkpoint else None},
            gpu=step.gpu,
        )

    def _collect_corpus(self) -> Corpus:
        """Return the graphs that the method declares, is pretrained on, or has a checkpoint of."""
        variant, method = self.spec.variant, self.method
        for name in variant.entry.corpus:
            self.planner.config.get_dataset(name)
        corpus = resolve_corpus([*variant.entry.corpus, *([] if method.checkpoint else variant.corpus)])
        for path in *filter(None, [method.checkpoint]), *_find_files(self.predictions.options["params"]):
            corpus |= self.planner.read_corpus(path)
        return corpus


def _find_files(value: object) -> Iterator[Path]:
    """Yield the files that nested parameters name, also as `--option=FILE`. Any may be a checkpoint."""
    if isinstance(value, str):
        yield from map(Path, filter(os.path.isfile, dict.fromkeys([value, value.partition("=")[2]])))
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _find_files(item)
