"""Estimate a function's peak memory from measurements, and reject work that exceeds the limit."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from netspectra.baselines.boosted_heuristics import MAX_DENSE_NODES
from netspectra.errors import UserError

LIMIT_VARIABLE = "NETSPECTRA_MEMORY_MB"
MAX_DENSE_ATTRIBUTES = 256
"""Wider attributes are assumed to be sparse."""


class InsufficientMemoryError(UserError, MemoryError):
    """Work that was refused because it cannot fit."""


class Size(NamedTuple):
    """The dimensions of a problem."""

    nodes: int
    edges: int
    classes: int = 0
    """The number of classes, or of parts in a partition."""
    attributes: int = 0
    width: int = 0
    """The width of the embedding or of the hidden layers."""


class Terms(NamedTuple):
    """A linear cost model: a constant, and coefficients per million nodes, edges, nodes x classes, etc."""

    fixed: float
    node: float = 0
    edge: float = 0
    node_class: float = 0
    edge_class: float = 0
    node_width: float = 0
    edge_width: float = 0
    node_attribute: float = 0
    node_dense_attribute: float = 0
    """For a function that makes sparse attributes dense."""
    dense_pair: float = 0
    """For a function that scores all node pairs of a graph with up to MAX_DENSE_NODES nodes."""

    def compute_variable_part(self, size: Size) -> float:
        """Return the cost at `size`, without the constant."""
        node = self.node + self.node_class * size.classes + self.node_width * size.width
        node += self.node_attribute * min(size.attributes, MAX_DENSE_ATTRIBUTES)
        node += self.node_dense_attribute * size.attributes
        node += self.dense_pair * size.nodes * (size.nodes <= MAX_DENSE_NODES)
        edge = self.edge + self.edge_class * size.classes + self.edge_width * size.width
        return (size.nodes * node + size.edges * edge) / 1e6


FIGURE_DATA = Terms(600, 5000, 500, node_attribute=12)
PEAKS = {
    "data.formats": Terms(130, 300, 130, node_attribute=32),
    "io": Terms(130, 300, 150, node_attribute=32),
    "tasks.links.split:split_links": Terms(550, 100, 85, node_attribute=12),
    "tasks.nodes.split:split_nodes": Terms(115, 50, 17, node_attribute=12),
    "tasks.communities.scoring": Terms(220, 100),
    "tasks.communities.split": Terms(90, 200, 230, node_attribute=12),
    "tasks.partition": Terms(200, 200, 100, node_class=8),
    "scripts.fingerprints": Terms(200, 200, 100, node_attribute=12),
    "tasks.links.scoring:score_links": Terms(100),
    "tasks.nodes.scoring:score_nodes": Terms(70, node_class=2.5),
    "features.cached.eigenpairs": Terms(200, 1900, 120),
    "features.cached.structural": Terms(160, 100, 45),
    "features.cached.svd": Terms(150, 2400, 100),
    "features.eigenspace": Terms(400, 100, 50, node_dense_attribute=60),
    "studies.geometry.classifier": Terms(450, 500, 100, node_width=80, edge_width=10, node_attribute=12),
    "studies.geometry.link_predictor": Terms(550, 500, 300, node_width=80, edge_width=10, node_attribute=12),
    "baselines.boosted_trees": Terms(300, 3500, 60, node_class=20, node_attribute=42),
    "baselines.correct_and_smooth": Terms(300, 2500, 60, node_class=36, node_attribute=24),
    "baselines.diffusion": Terms(170, 800, 35, node_class=16),
    "baselines.diffusion shots": Terms(170, 800, 35, node_class=9),
    "baselines.residual_gcn:classify": Terms(450, 7000, 50, node_class=2, node_width=35),
    "baselines.residual_gcn:links": Terms(550, 7000, 130, node_width=35),
    "baselines.ncn": Terms(1000, 100, 150, node_width=28, node_attribute=12),
    "baselines.gnn": Terms(400, 500, 100, node_width=60, edge_width=10, node_attribute=12),
    "baselines.gnn halfhop": Terms(400, 500, 500, node_width=60, edge_width=110, node_attribute=12),
    "tasks.communities.kmeans": Terms(320, 100, 17, node_width=13),
    "baselines.leiden": Terms(90, 200, 230),
    "netfm.communities.inference": Terms(330, 5500, 70, node_attribute=12),
    "netfm.embedding": Terms(200, 5500, 70, node_attribute=12),
    "netfm.links.inference": Terms(500, 3000, 130, node_attribute=12),
    "netfm.nodes.inference": Terms(750, 6500, 75, node_class=30, node_attribute=30),
    "baselines.node2vec": Terms(180, 100, 40, node_width=12),
    "baselines.fiedler_kmeans": Terms(300, 300, 100, node_class=16),
    "baselines.metis": Terms(200, 300, 200),
    "studies.partition.cut_search": Terms(350, 600, 200, node_class=24),
    "baselines.spectral_kway": Terms(300, 300, 100, node_class=32),
    "baselines.untrained_embeddings": Terms(115, 100, 17, node_width=10),
    "baselines.untrained_embeddings:embed_random": Terms(115, 50, 17, node_width=5),
    "tasks.probe:classify": Terms(150, 100, 17, node_class=14, node_width=20),
    "tasks.probe:classify shots": Terms(200, 100, 17, node_class=3.5, node_width=17),
    "tasks.probe:links": Terms(300, 100, 17, node_width=22),
    "studies.eigenspace.classifiers": Terms(500, 1500, 50, node_dense_attribute=30),
    "baselines.proximity:score_personalised_pagerank": Terms(220, 100, 40),
    "baselines.proximity:score_resource_allocation": Terms(170, 50, 15),
    "baselines.common_neighbours": Terms(250, 100, 130),
    "baselines.katz": Terms(300, 600, 130),
    "baselines.attribute_cosine": Terms(300, 900, 80, node_attribute=24),
    "baselines.boosted_heuristics": Terms(600, 1700, 200, dense_pair=26),
    "netfm.sage.inference": Terms(330, 3900, 35),
    "netfm.sage.finetuning:classify": Terms(700, 4500, 40, node_class=4),
    "partition.relaxation": Terms(300, 700, 100, node_class=30),
    "netfm.pretraining": Terms(700, 300, 100),
    "netfm.sage.pretraining": Terms(900, 2500, 100),
    "studies.eigenspace.spectrum": FIGURE_DATA,
    "studies.geometry.embedding_projection": FIGURE_DATA,
    "studies.halfhop": FIGURE_DATA,
    "scripts.largest_component": Terms(100, 200, 60),
    "scripts.curves": Terms(100),
    "scripts.download": Terms(70),
    "scripts.visible_graph": Terms(60, 50, 17, node_attribute=12),
    "scripts.visible_graph hide_edges": Terms(60, 50, 70, node_attribute=12),
}
"""Megabytes, by function, module or package, and by a parameter that is set."""
DEFAULT_TERMS = Terms(1000, 20_000, 200, node_class=16, node_attribute=16)
"""For a function without an entry, such as a user's."""
MB_PER_EPISODE = 0.9
"""NetFM's pretraining holds all episodes in memory."""
LOWER_BOUND_FRACTION = 0.4
"""The fraction of an estimate that is a lower bound, so that no job that fits is rejected."""
MINIMUM_TERMS = Terms(0, 0, 16)


def find_entry[Entry](table: Mapping[str, Entry], function: str, params: Mapping[str, Any]) -> Entry | None:
    """Return the most specific entry for `function`; None if there is none, or the function is a user's.

    Parameters
    ----------
    table
        Keyed by function, module or package, relative to `netspectra`.
    function
        `module:name`.
    params
        A truthy parameter selects the key that ends in a space and its name, if `table` has that key.
    """
    name = function.removeprefix("netspectra.")
    module = name.rpartition(":")[0]
    suffixes = [*(f" {param}" for param, value in params.items() if value), ""]
    keys = (prefix + suffix for prefix in (name, module, module.rpartition(".")[0]) for suffix in suffixes)
    return next((table[key] for key in keys if key in table), None) if name != function else None


def estimate_peak_mb(function: str, size: Size, params: Mapping[str, Any]) -> float:
    """Return the estimated peak memory in megabytes.

    Parameters
    ----------
    function
        `module:name`.
    size
        The dimensions of its input.
    params
        The options and method parameters that it is called with.
    """
    if (terms := find_entry(PEAKS, function, params)) is None:
        return DEFAULT_TERMS.fixed + DEFAULT_TERMS.compute_variable_part(size)
    episodes: int = params.get("link_episodes", 0) + params.get("node_graphs", 0)
    return terms.fixed + terms.compute_variable_part(size) + MB_PER_EPISODE * episodes


def check_memory(function: str, nodes: int, edges: int, classes: int = 0) -> None:
    """Raise UserError if a lower bound on the memory of `function` exceeds `get_memory_limit()`."""
    terms = find_entry(PEAKS, function, {"shots": True}) or MINIMUM_TERMS
    required_bytes = 2**20 * LOWER_BOUND_FRACTION * terms.compute_variable_part(Size(nodes, edges, classes))
    if required_bytes > (limit := get_memory_limit()):
        module = function.rpartition(":")[0].removeprefix("netspectra.")
        raise InsufficientMemoryError(
            f"{module} needs at least {required_bytes / 1e9:.2g} GB for {nodes:,} nodes and {edges:,} edges; "
            f"the memory limit is {limit / 1e9:.2g} GB. "
            "Use a larger machine or site.max_memory_mb, or a smaller graph."
        )


def get_memory_limit() -> int:
    """Return the SLURM job's allocation in bytes, or else the machine's physical memory."""
    return _get_allocated_mb() * 2**20 or os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def export_memory_limit() -> None:
    """Copy the allocation to `LIMIT_VARIABLE`, since Snakemake's `slurm` executor removes SLURM's own."""
    os.environ[LIMIT_VARIABLE] = str(_get_allocated_mb())


def _get_allocated_mb() -> int:
    names = "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU", "SLURM_CPUS_ON_NODE", LIMIT_VARIABLE
    per_node, per_cpu, cpu_count, exported = (int(os.environ.get(name) or 0) for name in names)
    return per_node or exported or per_cpu * cpu_count
