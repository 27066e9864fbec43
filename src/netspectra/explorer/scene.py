"""A scene: a sample of a graph, with its communities and its layout."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from netspectra.api.configured_method import DEFAULT_METHOD
from netspectra.errors import UserError
from netspectra.explorer.layouts import compute_layout
from netspectra.explorer.options import LAYOUTS, SAMPLE_SIZE_RANGE, SAMPLES
from netspectra.explorer.sampling import detect_communities, sample_nodes
from netspectra.explorer.validation import validate_choice, validate_integer
from netspectra.explorer.workspace import LoadedDataset, Workspace
from netspectra.graph import Graph
from netspectra.registry import METHODS

LAYOUT_ENTRY_POINTS = (
    "netspectra.explorer.layouts:compute_layout",
    getattr(METHODS[DEFAULT_METHOD].embed, "function", ""),
)
"""Functions whose code fingerprint is part of the cache key of samples and layouts."""
MAX_NEIGHBOURS_PER_CLICK = 100
MAX_CLICK_COUNT = 200


@dataclass(frozen=True, eq=False)
class Scene:
    """The nodes to draw. A node's local index is its position in `nodes`.

    Attributes
    ----------
    dataset
        The dataset that was sampled.
    nodes
        Index of each sampled node in the full graph.
    communities
        Community index of each sampled node.
    positions
        Coordinates, shape (len(nodes), dim).
    selected_index
        Local index of the most recently clicked node.
    """

    dataset: LoadedDataset
    nodes: np.ndarray
    communities: np.ndarray
    positions: np.ndarray
    selected_index: int | None = None

    @cached_property
    def graph(self) -> Graph:
        """The subgraph induced by `nodes`."""
        return self.dataset.graph.subgraph(self.nodes)

    @cached_property
    def local_indices(self) -> np.ndarray:
        """The local index of each node of the full graph, or -1 if the node is not sampled."""
        local_indices = np.full(self.dataset.graph.node_count, -1)
        local_indices[self.nodes] = np.arange(len(self.nodes))
        return local_indices

    def expand_node(self, node: int) -> Self:
        """Select a node and add up to `MAX_NEIGHBOURS_PER_CLICK` of its unsampled neighbours.

        The neighbours join the node's community and lie on a spiral around it. No other node moves.

        Parameters
        ----------
        node
            Index in the full graph.

        Returns
        -------
        Scene
            A new scene, or this scene if it does not contain `node`.
        """
        if (index := int(self.local_indices[node])) < 0:
            return self
        adjacency, dim = self.dataset.graph.adjacency, self.positions.shape[1]
        neighbours = adjacency.indices[adjacency.indptr[node] : adjacency.indptr[node + 1]]
        is_unsampled = self.local_indices[neighbours] < 0
        new_nodes = neighbours[is_unsampled][:MAX_NEIGHBOURS_PER_CLICK]
        steps = (~is_unsampled).sum() + np.arange(len(new_nodes))
        directions = np.column_stack([np.cos(2.4 * steps), np.sin(2.4 * steps), np.cos(0.9 * steps)])
        offsets = (0.04 + 0.008 * np.sqrt(np.arange(len(new_nodes))))[:, None] * directions[:, :dim]
        return type(self)(
            self.dataset,
            np.concatenate([self.nodes, new_nodes]),
            np.concatenate([self.communities, np.full(len(new_nodes), self.communities[index])]),
            np.vstack([self.positions, self.positions[index] + offsets]).astype(np.float32),
            index,
        )


def build_scene(workspace: Workspace, scene_params: dict[str, Any]) -> Scene:
    """Sample and lay out a dataset, reusing cached samples and layouts.

    Parameters
    ----------
    workspace
        Provides the datasets and the cache.
    scene_params
        Untrusted values of the keys dataset, sample, size, centre, seed, layout, dim and clicked.

    Returns
    -------
    Scene
        The sample, expanded at each clicked node.

    Raises
    ------
    UserError
        If a value is invalid.
    """
    sampler = validate_choice("sample", scene_params["sample"], SAMPLES)
    layout = validate_choice("layout", scene_params["layout"], LAYOUTS)
    size = validate_integer("size", scene_params["size"], *SAMPLE_SIZE_RANGE)
    dim = validate_integer("dim", scene_params["dim"], 2, 3)
    seed = validate_integer("seed", scene_params["seed"], 0, 2**32 - 1)
    dataset = workspace.open_dataset(scene_params["dataset"])
    graph, centre = dataset.graph, _resolve_centre(dataset, scene_params["centre"])
    sample_key = [
        workspace.fingerprint_code(LAYOUT_ENTRY_POINTS).digest,
        dataset.cache_key,
        seed,
        *([sampler, size, centre] * (graph.node_count > size)),
    ]

    def compute_sample() -> dict[str, np.ndarray]:
        nodes = sample_nodes(graph, sampler, size, centre, seed)
        return {"nodes": nodes, "communities": detect_communities(graph.subgraph(nodes), seed)}

    sample = workspace.load_or_compute("samples", sample_key, compute_sample)
    nodes, communities = sample["nodes"], sample["communities"]
    positions = workspace.load_or_compute(
        "layouts",
        [*sample_key, layout, dim],
        lambda: {"positions": compute_layout(graph.subgraph(nodes), layout, communities, dim, seed)},
    )["positions"]
    scene = Scene(dataset, nodes, communities, positions)
    for node in scene_params["clicked"][:MAX_CLICK_COUNT]:
        scene = scene.expand_node(validate_integer("node", node, 0, graph.node_count - 1))
    return scene


def _resolve_centre(dataset: LoadedDataset, node_name: Any) -> int:
    """Return the index of `node_name`, or of the node of maximum degree if `node_name` is empty."""
    if not node_name:
        return int(dataset.graph.degrees.argmax())
    if not len(matches := np.flatnonzero(dataset.graph.names == str(node_name))):
        raise UserError(
            f"Dataset '{dataset.name}' has no node '{node_name}'. "
            f"Enter a node name such as '{dataset.graph.names[0]}', or leave the field empty."
        )
    return int(matches[0])
