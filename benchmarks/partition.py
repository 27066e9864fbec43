"""Partition quality and speed, against METIS and scikit-learn.

NAME@K partitions the largest component into K parts. netspectra's times include the eigenpairs and the bound.
"""

from functools import partial

import numpy as np

from benchmarks.graphs import load_graph
from benchmarks.harness import Stage
from netspectra.data.components import extract_largest_component

BALANCED_OPTIONS = {"objective": "normalized", "balance": 0.03}
METRIC_NAMES = ("ratio_cut", "normalized_cut", "edge_cut", "imbalance", "bound")


def prepare_netspectra(problem, device, **options):
    """Return the workload for `netspectra.partition` with `options`."""
    from netspectra.api.partition import partition

    return lambda: partition(*problem, **options).attrs


def prepare_scikit_learn(problem, device, solver):
    """Return the workload for scikit-learn's spectral clustering with the eigensolver `solver`."""
    from sklearn.cluster import spectral_clustering

    graph, k = problem
    adjacency = graph.adjacency.astype(np.float64)
    return lambda: spectral_clustering(adjacency, n_clusters=k, eigen_solver=solver, random_state=0)


def compute_metrics(problem, result):
    """Return the objectives, imbalance, bound and extreme part sizes."""
    from netspectra.partition.summary import summarise_partition

    graph, k = problem
    summary = (
        result
        if isinstance(result, dict)
        else summarise_partition(graph, result, k, "normalized", None)._asdict()
    )
    sizes = {"largest": summary["sizes"][0], "smallest": summary["sizes"][-1]}
    return {name: summary[name] for name in METRIC_NAMES} | sizes


def load_problem(name, mirror):
    """Parse NAME@K, and return the graph's largest component and k (default 2)."""
    name, _, k = name.partition("@")
    return extract_largest_component(load_graph(name, mirror)), int(k or 2)


STAGE = Stage(
    {
        "normalized": partial(prepare_netspectra, objective="normalized"),
        "ratio": prepare_netspectra,
        "ratio_no_bound": partial(prepare_netspectra, bound=False),
        "balanced": partial(prepare_netspectra, **BALANCED_OPTIONS),
        "metis": partial(prepare_netspectra, method="metis", bound=False, **BALANCED_OPTIONS),
    }
    | {
        f"sklearn_{solver}": partial(prepare_scikit_learn, solver=solver)
        for solver in ("arpack", "lobpcg", "amg")
    },
    compute_metrics,
    ("ca_grqc@2", "oregon_1@5", "soc_epinions1@10", "web_notredame@20", "road_grid:100:100@10"),
    warm_up_graphs=("power_law:600:40", "road_grid:25:25"),  # one for each eigensolver
    load_input=load_problem,
)
