"""What a script is called with: its rule's named files and options, for one seed."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self
from zipfile import ZipFile

import numpy as np

from netspectra.graph import Graph
from netspectra.methods.loading import load_function
from netspectra.store import FORMAT_VERSION, load_json, unpack_graph
from netspectra.tasks.context import Context
from netspectra.tasks.views import Examples, View

COSTS = "costs.json"
"""Beside a job's outputs: for each seed, the costs of the features that it read, and then its own."""
SPLIT_DIGEST = "split_digest"
"""Among a search's settings: the random split on which they were selected."""


@dataclass(frozen=True)
class Stage:
    """A file holds a batch of seeds: in an npz, arrays that depend on the seed are named `<seed>/<name>`."""

    inputs: Mapping[str, list[Path]]
    outputs: Mapping[str, Path]
    """Both by their names in the rule."""
    options: Mapping[str, Any]
    functions: Mapping[str, str]
    """As `module:function`, by role."""
    seed: int = 0
    per_seed: bool = False
    device: str = "cpu"
    resume: Path | None = None
    """A file that outlives a failed attempt."""
    seeds: Sequence[int] = ()
    """All those of the job, in order."""

    def load_function(self, role: str) -> Callable[..., Any]:
        """Import the function of `role`."""
        return load_function(self.functions[role])

    def select(self, ids: Collection[str]) -> Self:
        """Return a copy with only the inputs from the artifacts with these `ids`."""
        inputs = self.inputs.items()
        return replace(self, inputs={key: [p for p in each if p.parts[-3] in ids] for key, each in inputs})

    def load_arrays(self, name: str) -> dict[str, np.ndarray]:
        """Return this seed's arrays from all files of the input `name`."""
        arrays = {}
        for path in self.inputs.get(name, []):
            with np.load(path) as archive:
                for key in archive:
                    seed, _, array_name = key.rpartition("/")
                    if seed in ("", str(self.seed)) and array_name != "format":
                        arrays[array_name] = archive[key]
        return arrays

    def save_arrays(self, name: str, arrays: Mapping[str, Any]) -> None:
        """Append this seed's `arrays` to the output `name`."""
        prefix = f"{self.seed}/" if self.per_seed else ""
        with ZipFile(self.outputs[name], "a") as archive:
            for key, array in {"format": FORMAT_VERSION, **arrays}.items():
                with archive.open(f"{prefix}{key}.npy", "w", force_zip64=True) as file:
                    np.save(file, array, allow_pickle=False)

    def load_graph(self, name: str) -> Graph:
        """Return this seed's graph from the input `name`."""
        return unpack_graph(self.load_arrays(name))

    def save_view(self, view: View) -> None:
        """Save `view` without its graph, which views share."""
        arrays = {"queries": view.queries, "classes": view.classes, "set_count": 1 + len(view.valid)}
        for index, examples in enumerate([view.train, *view.valid]):
            arrays |= {f"items_{index}": examples.items, f"targets_{index}": examples.targets}
        self.save_arrays("view", arrays)

    def load_view(self) -> View:
        """Return this seed's view, from the inputs `view` and `visible`."""
        arrays = self.load_arrays("view")
        train, *valid = (
            Examples(arrays[f"items_{i}"], arrays[f"targets_{i}"]) for i in range(arrays["set_count"])
        )
        return View(
            self.load_graph("visible"), train, tuple(valid), arrays["queries"], int(arrays["classes"])
        )

    def create_context(self) -> Context:
        """Return a method's context: its parameters and tuned settings, its arrays and its checkpoint."""
        by_seed = dict(self.options.get("tuned", {}))
        for path in self.inputs.get("settings", []):
            by_seed |= {seed: search["settings"] for seed, search in load_json(path).items()}
        tuned = by_seed.get(str(self.seed), by_seed.get("any", {}))
        params = {name: value for name, value in tuned.items() if name != SPLIT_DIGEST} | self.options[
            "params"
        ]
        checkpoint = next(iter(self.inputs.get("model", [])), self.options.get("checkpoint"))
        arrays = self.load_arrays("features") | self.load_arrays("embedding")
        return Context(self.seed, params, arrays, checkpoint and Path(checkpoint), self.device)


def load_costs(files: Iterable[Path], seed: int) -> dict[str, dict[str, Any]]:
    """Return the costs at `seed` of the artifacts behind `files` and of their features, by artifact."""
    costs: dict[str, dict[str, Any]] = {}
    for file in files:
        by_seed = load_json(file.with_name(COSTS))
        costs |= by_seed.get(str(seed), by_seed.get("any", {}))
    return costs
