"""The identity of a hyperparameter search. It holds no module path, so moving code discards no settings."""

from typing import Any, NamedTuple

from netspectra.tasks.table import LINKS, NODES

OWN_GRAPH = "graphs"
"""The dataset id of each graph under the config's `graphs`. Its files identify it."""


class SearchKey(NamedTuple):
    """All that a search's result depends on, except the seed and the code of built-in methods."""

    dataset: str
    """A catalog name, OWN_GRAPH, or the `loader` of an entry under the config's `datasets`."""
    data: list[Any]
    """The loader's options, the downloads' checksums and the digests of the user's files."""
    task: str
    attributes: bool
    shots: int | None
    trials: int
    refit: bool
    method: str
    """The `Method.id`."""
    fixed: dict[str, Any]
    space: dict[str, Any]
    method_files: list[str]
    """Digests of the method's checkpoint and of a user's code."""


# Format 1 hashed the module paths of release 0.1. These strings are data: they must not follow a move.
FORMAT1_OWN_GRAPH_LOADER = "netspectra.data.readers.dataset:load"
NETFM = {NODES: "netfm_nodes:classify", LINKS: "netfm_links:links", "embed": "netfm_embedding:embed"}
PROBES = {NODES: "probe:classify", LINKS: "probe:links"}
CURVED = {NODES: "curved:classify", LINKS: "curved_links:links"}
FORMAT1_FUNCTIONS = {
    "netfm": NETFM,
    "netfm_released": NETFM,
    "netfm_sage": PROBES | {"embed": "sage:embed", "few_shot": "sage_finetune:classify"},
    **{name: PROBES | {"embed": f"plain:{name}"} for name in ("random", "structural", "svd", "laplacian")},
    "node2vec": PROBES | {"embed": "node2vec:embed"},
    "gcn": {NODES: "gcn:classify", LINKS: "gcn:links"},
    "label_propagation": {NODES: "diffusion:label_propagation"},
    "personalised_pagerank": {
        NODES: "diffusion:personalised_pagerank",
        LINKS: "proximity:personalised_pagerank",
    },
    **{name: {NODES: "gnn:classify"} for name in ("mlp", "gnn_gcn", "gnn_sage", "gnn_gat")},
    **dict.fromkeys(("euclidean_gnn", "spherical_gnn", "hyperbolic_gnn"), CURVED),
    "standardised_mlp": {NODES: "projected:standardised"},
    "random_projection": {NODES: "projected:random"},
    "eigenspace": {NODES: "projected:eigenspace"},
    "propagated_eigenspace": {NODES: "projected:propagated"},
    "sgc": {NODES: "projected:sgc"},
}
"""By method id, relative to `netspectra.methods`. Format 1 did not hash users' code, so theirs are absent."""


def convert_to_format1(key: SearchKey, loader: str) -> list[Any] | None:
    """Return what format 1 hashed for `key`, whose dataset has `loader`; None if it has no equivalent."""
    paths = {
        role: f"netspectra.methods.{name}" for role, name in FORMAT1_FUNCTIONS.get(key.method, {}).items()
    }
    if key.task not in paths:
        return None
    function = paths["few_shot" if key.shots and "few_shot" in paths else key.task]
    data = [FORMAT1_OWN_GRAPH_LOADER if key.dataset == OWN_GRAPH else loader, *key.data]
    problem = [key.task, key.attributes, key.shots, key.trials, *["refit"] * key.refit]
    return [data, problem, function, paths.get("embed"), key.fixed, key.space, key.method_files]
