"""The table of methods. Reading it imports none of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from netspectra.tasks.context import is_built_in
from netspectra.tasks.table import (
    BALANCED,
    COMMUNITIES,
    FEW_SHOT,
    LINKS,
    NODES,
    PARTITION,
    SUPERVISED,
    UNBALANCED,
    ZERO_SHOT,
)

RELEASED = Path(__file__).parent / "models" / "netfm.safetensors"


@dataclass(frozen=True)
class Step:
    """One function of a method."""

    function: str
    """As `module:name`; see netspectra.tasks.context for the signatures."""
    needs: tuple[str, ...] = ()
    """Names from FEATURES, or `embedding` for the method's own."""
    gpu: bool = False
    seeded: bool = True
    """False for an embedding that no seed changes, so that all seeds share it."""
    needs_without_attributes: tuple[str, ...] = ()
    """Further names from FEATURES, which are computed only for a graph without attributes."""

    def resolve_needs(self, has_attributes: bool) -> Self:
        """Return a copy whose `needs` are complete for a graph with or without attributes."""
        further_needs = () if has_attributes else self.needs_without_attributes
        return replace(self, needs=self.needs + further_needs, needs_without_attributes=())

    @property
    def is_own(self) -> bool:
        """Whether it runs a user's code: a file, an installed module or a command."""
        return not is_built_in(self.function.rpartition(":")[0])


@dataclass(frozen=True)
class Method:
    """A method's functions, parameters and requirements."""

    steps: Mapping[tuple[str, str], Step]
    """By task and setting."""
    embed: Step | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    """Every parameter that a config may set, with its default."""
    model: str | None = None
    """The pretrained model whose checkpoint it reads."""
    checkpoint: Path | None = None
    """A fixed checkpoint, in place of the one that the run pretrains."""
    ignores: tuple[str, ...] = ("attributes",)
    """Which of a graph's `weights` and `attributes` make no difference to it."""
    files: tuple[Path, ...] = ()
    """Other files that its results depend on."""
    stops_early: bool = False
    """True if all that it takes from the validation data is its epoch, so that tuning need not hide any."""
    space: Mapping[str, Any] = field(default_factory=dict)
    """What the transfer study's tuner searches, in the form of a config's `tune`."""
    needs_attributes: bool = False
    """True if it cannot run on a graph without attributes."""
    needs_link_examples: bool = True
    """False if it reads no labelled pairs, so that `netspectra links` need not hold out any edges."""
    link_proposer: str | None = None
    """For `links --top`, a `module:function` that selects and scores its own candidates: from a graph, source
    nodes, a minimum count per source and a context, to non-edges that are grouped by source, and scores."""
    id: str = "user"
    """Names it in stored keys: a built-in method's name in METHODS. A user's is identified by its code."""


class Feature(NamedTuple):
    """Arrays that are computed once for each set of visible edges."""

    function: str
    """`module:function`, from a graph to named arrays."""
    stage: str
    """The rule and the script that cache it."""
    gpu: bool = False
    """Whether `function` takes a `device`."""
    reads_attributes: bool = False


_CUT_EIGENPAIRS = Feature("netspectra.partition.relaxation:compute_arrays", "cut_eigenpairs", gpu=True)
FEATURES = {
    "structural": Feature("netspectra.features.cached.structural:compute_arrays", "structural_features"),
    "svd": Feature("netspectra.features.cached.svd:compute_arrays", "svd", gpu=True),
    "eigenpairs": Feature("netspectra.features.cached.eigenpairs:compute_arrays", "eigenpairs", gpu=True),
    "cut_eigenpairs": _CUT_EIGENPAIRS,
    "ratio_eigenpairs": _CUT_EIGENPAIRS,
    "eigenspace": Feature(
        "netspectra.features.eigenspace:compute_arrays", "eigenspace_features", reads_attributes=True
    ),
}
"""`cut_eigenpairs` relax the requested objective; `ratio_eigenpairs` always the ratio cut."""

PRETRAINERS = {
    "netfm": Step("netspectra.netfm.pretraining:pretrain"),
    "netfm_sage": Step("netspectra.netfm.sage.pretraining:pretrain", ("structural", "svd")),
}
"""Functions from graphs, a config, a resume file, a device and any `features` to weights and a card."""


def _create_step(function: str, *needs: str, gpu: bool = False, seeded: bool = True) -> Step:
    return Step(f"netspectra.{function}", needs, gpu, seeded)


def _create_zero_and_few_shot_steps(task: str, step: Step) -> dict[tuple[str, str], Step]:
    return {(task, ZERO_SHOT): step, (task, FEW_SHOT): step}


def _create_log_range(low: float, high: float) -> dict[str, Any]:
    return {"low": low, "high": high, "log": True}


def _create_partitioner(function: str, *needs: str, balances: bool = True) -> Method:
    settings = (UNBALANCED, BALANCED) if balances else (UNBALANCED,)
    steps = {(PARTITION, setting): _create_step(function, *needs) for setting in settings}
    return Method(steps, params={"objective": "ratio", "balance": None})


def _create_node_classifier(function: str, params: Mapping[str, Any], space: Mapping[str, Any]) -> Method:
    """Return a method that is fitted to `baselines.node_inputs`, with many labels or with few."""
    step = replace(_create_step(function), needs_without_attributes=("structural", "eigenpairs"))
    return Method(
        {(NODES, SUPERVISED): step, (NODES, FEW_SHOT): step}, params=params, ignores=(), space=space
    )


def _create_link_heuristic(function: str, **fields: Any) -> Method:
    return Method({(LINKS, ZERO_SHOT): _create_step(function)}, needs_link_examples=False, **fields)


TRAINING = {
    "learning_rate": 0.01,
    "weight_decay": 5e-4,
    "epochs": 500,
    "patience": 40,
    "refit": False,
}
"""The supervised trainer's parameters."""
NETWORK = TRAINING | {"layers": 2, "width": 64, "dropout": 0.5, "input_dropout": 0.0}


def _create_network(function: str, *needs: str, edges: bool = True, **params: Any) -> Method:
    steps = {(NODES, SUPERVISED): _create_step(function, *needs, gpu=True)}
    return Method(steps, params=NETWORK | params, ignores=() if edges else ("weights",), stops_early=True)


def _create_gnn(layer: str, **params: Any) -> Method:
    return _create_network(
        "baselines.gnn:classify", layer=layer, scaling="none", halfhop=False, alpha=0.5, p=1.0, **params
    )


def _create_curved_gnn(space: str, **params: Any) -> Method:
    method = _create_network(
        "studies.geometry.classifier:classify",
        space=space,
        layer="gcn",
        scaling="none",
        dimensions=16,
        **params,
    )
    return replace(
        method,
        steps={
            **method.steps,
            (LINKS, SUPERVISED): _create_step("studies.geometry.link_predictor:links", gpu=True),
        },
    )


PROBES = {
    **_create_zero_and_few_shot_steps(NODES, _create_step("tasks.probe:classify", "embedding")),
    (LINKS, ZERO_SHOT): _create_step("tasks.probe:links", "embedding"),
    (COMMUNITIES, ZERO_SHOT): _create_step("tasks.communities.kmeans:communities", "embedding"),
}
"""How a frozen embedding does each task."""

_NETFM = {
    **_create_zero_and_few_shot_steps(NODES, _create_step("netfm.nodes.inference:classify")),
    (LINKS, ZERO_SHOT): _create_step("netfm.links.inference:links"),
    (COMMUNITIES, ZERO_SHOT): _create_step("netfm.communities.inference:communities"),
}
_GRAPHSPEC: dict[str, Any] = {"dropout": 0.8, "weight_decay": 1e-3}
_ABLATIONS = {"untrained": False, "without": None}

_METHODS = {
    "netfm": Method(_NETFM, _create_step("netfm.embedding:embed"), _ABLATIONS, "netfm", ignores=()),
    "netfm_released": Method(
        _NETFM, _create_step("netfm.embedding:embed"), _ABLATIONS, "netfm", RELEASED, ignores=()
    ),
    "netfm_sage": Method(
        PROBES
        | {(NODES, FEW_SHOT): _create_step("netfm.sage.finetuning:classify", "structural", "svd", gpu=True)},
        _create_step("netfm.sage.inference:embed", "structural", "svd", seeded=False),
        {"finetune_steps": 30},
        "netfm_sage",
    ),
    "random": Method(
        PROBES,
        _create_step("baselines.untrained_embeddings:embed_random"),
        {"dimensions": 128},
        ignores=("weights", "attributes"),
        space={"dimensions": _create_log_range(16, 256)},
    ),
    "structural": Method(
        PROBES, _create_step("baselines.untrained_embeddings:embed_structural", "structural", seeded=False)
    ),
    "svd": Method(
        PROBES,
        _create_step("baselines.untrained_embeddings:embed_svd", "svd", seeded=False),
        {"dimensions": 256},
        space={"dimensions": _create_log_range(8, 256)},
    ),
    "laplacian": Method(
        PROBES,
        _create_step("baselines.untrained_embeddings:embed_laplacian", "eigenpairs", seeded=False),
        {"dimensions": 64},
        space={"dimensions": _create_log_range(4, 64)},
    ),
    "node2vec": Method(
        PROBES,
        _create_step("baselines.node2vec:embed"),
        {"dimensions": 128, "walks": 10, "length": 80, "window": 10, "p": 1.0, "q": 1.0},
        space={
            "p": _create_log_range(0.25, 4.0),
            "q": _create_log_range(0.25, 4.0),
            "window": _create_log_range(2, 10),
        },
    ),
    "gcn": Method(
        {
            (NODES, SUPERVISED): _create_step(
                "baselines.residual_gcn:classify", "structural", "svd", "eigenpairs", gpu=True
            ),
            (LINKS, SUPERVISED): _create_step(
                "baselines.residual_gcn:links", "structural", "svd", "eigenpairs", gpu=True
            ),
        },
        params={"width": 128, "epochs": 300, "learning_rate": 0.01, "weight_decay": 1e-5},
        ignores=(),
        space={
            "learning_rate": _create_log_range(0.002, 0.03),
            "weight_decay": _create_log_range(1e-6, 3e-3),
        },
    ),
    "ncn": Method(
        {(LINKS, SUPERVISED): _create_step("baselines.ncn:links", gpu=True)},
        params={"width": 256, "epochs": 400, "learning_rate": 0.003, "input_dropout": 0.7},
        ignores=("weights",),
        space={
            "learning_rate": _create_log_range(0.0005, 0.01),
            "input_dropout": {"low": 0.0, "high": 0.8, "log": False},
        },
    ),
    "label_propagation": Method(
        _create_zero_and_few_shot_steps(NODES, _create_step("baselines.diffusion:propagate_labels")),
        params={"steps": 64},
        space={"steps": _create_log_range(1, 64)},
    ),
    "boosted_trees": _create_node_classifier(
        "baselines.boosted_trees:classify",
        {"dimensions": 64, "hops": 2, "iterations": 200, "learning_rate": 0.1, "leaves": 8, "penalty": 0.1},
        space={
            "hops": _create_log_range(1, 4),
            "learning_rate": _create_log_range(0.03, 0.3),
            "leaves": _create_log_range(2, 64),
            "penalty": _create_log_range(0.01, 100.0),
        },
    ),
    "correct_and_smooth": _create_node_classifier(
        "baselines.correct_and_smooth:classify",
        {"dimensions": 256, "hops": 2, "penalty": 0.3, "correction": 0.8, "smoothing": 0.8, "steps": 50},
        space={
            "penalty": _create_log_range(0.001, 10.0),
            "correction": _create_log_range(0.3, 0.99),
            "smoothing": _create_log_range(0.3, 0.99),
        },
    ),
    "resource_allocation": _create_link_heuristic(
        "baselines.proximity:score_resource_allocation", ignores=("weights", "attributes")
    ),
    **{
        name: _create_link_heuristic(
            f"baselines.common_neighbours:score_{name}",
            params={"weight_exponent": 0.0},
            space={"weight_exponent": {"low": -1.0, "high": 1.0, "log": False}},
        )
        for name in ("common_neighbours", "adamic_adar")
    },
    "katz": _create_link_heuristic(
        "baselines.katz:score_katz",
        params={"damping": 0.5, "steps": 16},
        space={"damping": _create_log_range(0.01, 0.99), "steps": _create_log_range(3, 32)},
    ),
    "attribute_cosine": _create_link_heuristic(
        "baselines.attribute_cosine:score_attribute_cosine",
        params={"hops": 2},
        ignores=(),
        needs_attributes=True,
        space={"hops": {"low": 0, "high": 8, "log": False}},
    ),
    "boosted_heuristics": _create_link_heuristic(
        "baselines.boosted_heuristics.model:score_pairs",
        link_proposer="netspectra.baselines.boosted_heuristics.model:propose_links",
        params={"iterations": 100, "learning_rate": 0.1, "leaves": 16},
        ignores=("weights", "attributes"),
        space={"learning_rate": _create_log_range(0.03, 0.2), "leaves": _create_log_range(4, 64)},
    ),
    "personalised_pagerank": Method(
        _create_zero_and_few_shot_steps(NODES, _create_step("baselines.diffusion:classify_by_pagerank"))
        | {(LINKS, ZERO_SHOT): _create_step("baselines.proximity:score_personalised_pagerank")},
        params={"steps": 50},
        space={"steps": _create_log_range(2, 100)},
    ),
    "leiden": Method(
        {(COMMUNITIES, ZERO_SHOT): _create_step("baselines.leiden:communities")}, params={"match_k": False}
    ),
    "mlp": _create_network("baselines.gnn:classify", edges=False, scaling="none"),
    "gnn_gcn": _create_gnn("gcn"),
    "gnn_sage": _create_gnn("sage"),
    "gnn_gat": _create_gnn("gat", heads=1),
    "euclidean_gnn": _create_curved_gnn("euclidean"),
    "spherical_gnn": _create_curved_gnn("spherical", curvature=1.0, learn_curvature=False),
    "hyperbolic_gnn": _create_curved_gnn("hyperbolic", curvature=1.0, learn_curvature=False),
    "standardised_mlp": _create_network(
        "studies.eigenspace.classifiers:classify_standardised", edges=False, **_GRAPHSPEC
    ),
    "random_projection": _create_network(
        "studies.eigenspace.classifiers:classify_random_projection", edges=False, ratio=0.25, **_GRAPHSPEC
    ),
    "eigenspace": _create_network(
        "studies.eigenspace.classifiers:classify_eigenspace",
        "eigenspace",
        ratio=0.25,
        strategy="inverse_eigenvalue",
        **_GRAPHSPEC,
    ),
    "propagated_eigenspace": _create_network(
        "studies.eigenspace.classifiers:classify_propagated",
        scaling="none",
        dimensions=64,
        hops=8,
        restart=0.1,
    ),
    "sgc": replace(
        _create_network("studies.eigenspace.classifiers:classify_sgc"),
        params=TRAINING | {"input_dropout": 0.0, "scaling": "none", "hops": 2},
    ),
    "cut_search": _create_partitioner("studies.partition.cut_search:partition", "cut_eigenpairs"),
    "fiedler_kmeans": _create_partitioner(
        "baselines.fiedler_kmeans:partition", "ratio_eigenpairs", balances=False
    ),
    "spectral_kway": _create_partitioner(
        "baselines.spectral_kway:partition", "cut_eigenpairs", balances=False
    ),
    "metis": _create_partitioner("baselines.metis:partition"),
}
METHODS = {name: replace(method, id=name) for name, method in _METHODS.items()}
RESERVED_NAMES = frozenset(
    {
        *(
            "netfm",
            "netfm_released",
            "netfm_sage",
            "random",
            "structural",
            "svd",
            "laplacian",
            "node2vec",
            "gcn",
        ),
        *("label_propagation", "resource_allocation", "personalised_pagerank", "leiden", "mlp", "gnn_gcn"),
        *("gnn_sage", "gnn_gat", "euclidean_gnn", "spherical_gnn", "hyperbolic_gnn", "standardised_mlp"),
        *("random_projection", "eigenspace", "propagated_eigenspace", "sgc", "cut_search", "fiedler_kmeans"),
        *("spectral_kway", "metis"),
    }
)
"""The methods of release 0.1. Do not extend it: a user's method may already have any other name, and takes
precedence over a built-in one."""
