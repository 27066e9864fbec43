"""Small kernels, against their equivalents in the libraries that netspectra depends on.

An input is `GRAPH@KERNEL`. Kernels that need no graph get random arrays with a row per node. Conversion to a
library's graph type is timed only for `core_numbers`, which igraph computes as fast on a converted graph.
"""

from functools import partial

import numpy as np

from benchmarks.graphs import load_graph
from benchmarks.harness import Stage

CLASS_COUNT, WIDTH = 16, 128


def list_graph_kernels(graph):
    """Map each kernel's name to our function and the library's."""
    import igraph
    import networkx as nx

    from netspectra.features import structural
    from netspectra.features.local_push import compute_pair_resource_allocation

    adjacency, degrees = graph.adjacency.astype(np.float64), graph.degrees.astype(np.float64)
    edges, pairs = graph.edges(), graph.edges()[::10]
    igraph_graph, networkx_graph = igraph.Graph(graph.node_count, edges), nx.Graph(edges.tolist())
    return {
        "triangles": (
            lambda: structural.count_triangles(adjacency),
            lambda: igraph_graph.transitivity_local_undirected(mode="zero") * degrees * (degrees - 1) / 2,
        ),
        "core_numbers": (
            lambda: structural.compute_core_numbers(adjacency),
            lambda: igraph.Graph(graph.node_count, edges).coreness(),
        ),
        "pagerank": (lambda: structural.compute_pagerank(adjacency), igraph_graph.pagerank),
        "eigenvector": (
            lambda: structural.compute_eigenvector_centrality(adjacency),
            lambda: (vector := igraph_graph.eigenvector_centrality()) / np.linalg.norm(vector),
        ),
        "resource_allocation": (
            lambda: compute_pair_resource_allocation(adjacency.indptr, adjacency.indices, pairs),
            lambda: [score for *_, score in nx.resource_allocation_index(networkx_graph, pairs.tolist())],
        ),
    }


def list_array_kernels(graph):
    """Map each kernel's name to our function and the library's."""
    from scipy import special
    from sklearn import metrics
    from sklearn.kernel_approximation import Nystroem
    from sklearn.utils.extmath import randomized_svd

    from netspectra.netfm.conditional_logit import softmax
    from netspectra.netfm.nodes.features import projections
    from netspectra.tasks.criteria import compute_auc
    from netspectra.tasks.links.scoring import compute_average_precision
    from netspectra.tasks.nodes.scoring import compute_single_label_scores

    rng = np.random.default_rng(0)
    rows = rng.random((graph.node_count, CLASS_COUNT), np.float32)
    labels, scores = rng.integers(CLASS_COUNT, size=len(rows)), rows[:, 0].copy()
    is_positive = labels < CLASS_COUNT // 2
    return {
        "auc": (
            lambda: compute_auc(scores[is_positive], scores[~is_positive]),
            lambda: metrics.roc_auc_score(is_positive, scores),
        ),
        "average_precision": (
            lambda: compute_average_precision(scores[is_positive], scores[~is_positive]),
            lambda: metrics.average_precision_score(is_positive, scores),
        ),
        "f1": (
            lambda: [
                compute_single_label_scores(rows, labels)[f"{mean}_f1"] for mean in ("macro", "weighted")
            ],
            lambda: [
                metrics.f1_score(labels, rows.argmax(1), average=mean) for mean in ("macro", "weighted")
            ],
        ),
        "softmax": (
            lambda: softmax(rows),
            lambda: special.softmax(rows.clip(rows.max(axis=1, keepdims=True) - 50), axis=1),
        ),
        "nystroem": (
            lambda: projections.compute_rbf_features(rows, 1.0, WIDTH, rng),
            lambda: projections.centre_and_scale(Nystroem(gamma=1.0, n_components=WIDTH).fit_transform(rows)),
        ),
        "sparse_pca": (
            lambda: projections.compute_principal_components(graph.adjacency, WIDTH, rng),
            lambda: projections.centre_and_scale(
                randomized_svd(graph.adjacency, WIDTH, n_oversamples=0, n_iter=projections.POWER_ITERATIONS)[
                    0
                ]
            ),
        ),
    }


def list_torch_kernels(graph):
    """Map each kernel's name to our function and the library's."""
    import torch
    from torch_geometric import EdgeIndex, transforms
    from torch_geometric.data import Data

    from netspectra.features.halfhop import HalfHop
    from netspectra.models.dropout import apply_dropout
    from netspectra.models.layers import Linear
    from netspectra.models.message_passing import SparseOperator

    torch.manual_seed(0)
    rows, layer = torch.rand(graph.node_count, WIDTH), Linear(WIDTH, WIDTH).eval()
    leaf, operator = rows.clone().requires_grad_(), SparseOperator(graph.adjacency, "cpu")
    edges = torch.stack([operator.entry_rows, operator.rows.columns])
    edge_index = EdgeIndex(edges, sort_order="row", sparse_size=operator.shape).fill_cache_()
    return {
        "dropout": (lambda: apply_dropout(rows, 0.5, True), lambda: torch.nn.functional.dropout(rows, 0.5)),
        "sparse_product": (
            lambda: torch.autograd.grad(operator(leaf), leaf, rows)[0],
            lambda: torch.autograd.grad(edge_index.matmul(leaf, operator.values), leaf, rows)[0],
        ),
        "linear_inference": (
            torch.no_grad()(lambda: layer(rows)),
            torch.no_grad()(lambda: torch.nn.Linear.forward(layer, rows)),
        ),
        "halfhop": (
            lambda: HalfHop()(Data(rows, edges)).x,
            lambda: transforms.HalfHop()(Data(rows, edges)).x,
        ),
    }


KERNELS = (
    dict.fromkeys(
        ("triangles", "core_numbers", "pagerank", "eigenvector", "resource_allocation"), list_graph_kernels
    )
    | dict.fromkeys(
        ("auc", "average_precision", "f1", "softmax", "nystroem", "sparse_pca"), list_array_kernels
    )
    | dict.fromkeys(("dropout", "sparse_product", "linear_inference", "halfhop"), list_torch_kernels)
)


def load_input(name, mirror):
    """Return the graph and the kernel's name."""
    graph_name, _, kernel = name.partition("@")
    return load_graph(graph_name, mirror), kernel


def prepare_kernel(stage_input, device, index):
    """Return our function (`index` 0) or the library's (1), after a warm-up call."""
    graph, kernel = stage_input
    workload = KERNELS[kernel](graph)[kernel][index]
    workload()
    return workload


def compute_metrics(stage_input, result):
    """Return the result's norm, which must be equal across implementations of a deterministic kernel."""
    return {"norm": np.linalg.norm(np.asarray(result, np.float64))}


STAGE = Stage(
    {"netspectra": partial(prepare_kernel, index=0), "library": partial(prepare_kernel, index=1)},
    compute_metrics,
    [f"{graph}@{kernel}" for kernel in KERNELS for graph in ("twitch_en", "pubmed", "power_law:20000:5")],
    warm_up_graphs=(),
    load_input=load_input,
)
