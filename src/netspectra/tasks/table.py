"""The table of tasks. Reading it imports none of them."""

from collections.abc import Mapping
from dataclasses import dataclass

NODES, LINKS, COMMUNITIES, PARTITION = "node_classification", "link_prediction", "communities", "partition"
SETTINGS = ZERO_SHOT, FEW_SHOT, SUPERVISED = "zero_shot", "few_shot", "supervised"
UNBALANCED, BALANCED = "unbalanced", "balanced"
HIGHER, LOWER, NEITHER = 1, -1, 0


@dataclass(frozen=True)
class Task:
    """What the pipeline needs to know about a task."""

    split: str
    """`module:function`, from a graph and a seed to a view and its answers."""
    score: str
    """`module:function`, from predictions and answers to metrics. The first metric ranks the methods."""
    verb: str
    """The name of the function that does this task in a user's method file."""
    metrics: Mapping[str, int]
    """Whether a HIGHER or a LOWER value of each metric is better, or NEITHER."""
    settings: tuple[str, ...] = (ZERO_SHOT,)
    """The settings in which a user's `verb` runs."""
    hides_edges: bool = False
    """True if the answers are edges, so that each seed has its own visible graph."""
    reads_labels: bool = True
    """False if the split reads only the edges."""
    needs_labels: bool = False
    has_validation: bool = False
    """True if views have validation examples, on which methods are tuned and trained."""


TASKS = {
    NODES: Task(
        "netspectra.tasks.nodes.split:split_nodes",
        "netspectra.tasks.nodes.scoring:score_nodes",
        "classify",
        dict.fromkeys(["accuracy", "top5", "macro_f1", "weighted_f1", "roc_auc", "micro_f1"], HIGHER)
        | {"calibration_error": LOWER},
        settings=(ZERO_SHOT, FEW_SHOT),
        needs_labels=True,
        has_validation=True,
    ),
    LINKS: Task(
        "netspectra.tasks.links.split:split_links",
        "netspectra.tasks.links.scoring:score_links",
        "links",
        dict.fromkeys(["auc", "ap", "hits@50", "hits@100", "mrr"], HIGHER),
        hides_edges=True,
        reads_labels=False,
        has_validation=True,
    ),
    COMMUNITIES: Task(
        "netspectra.tasks.communities.split:split_communities",
        "netspectra.tasks.communities.scoring:score_communities",
        "communities",
        dict.fromkeys(["nmi", "ami", "ari"], HIGHER),
    ),
    PARTITION: Task(
        "netspectra.tasks.partition.split:split_partition",
        "netspectra.tasks.partition.scoring:score_partition",
        "partition",
        dict.fromkeys(["ratio_cut", "normalized_cut", "gap"], LOWER)
        | dict.fromkeys(["lower_bound", "smallest_part", "median_part", "largest_part"], NEITHER),
        settings=(UNBALANCED, BALANCED),
        reads_labels=False,
    ),
}
