"""The six structural features, against NetworKit."""

import numpy as np

from benchmarks.graphs import DENSE_GRAPH, POWER_LAW_GRAPH, ROAD_GRAPH
from benchmarks.harness import Stage, get_thread_count


def prepare_netspectra(graph, device):
    """Return the workload for `compute_structural_features`."""
    from netspectra.features.structural import compute_structural_features

    return lambda: compute_structural_features(graph)


def prepare_networkit(graph, device):
    """Return the workload for NetworKit, excluding graph construction."""
    import networkit as nk

    from netspectra.features.structural import DAMPING, TOLERANCE

    nk.setNumberOfThreads(get_thread_count())
    networkit_graph = nk.GraphFromCoo(tuple(graph.edges().T.astype(np.uint64, order="C")), graph.node_count)

    def run_workload():
        pagerank = nk.centrality.PageRank(networkit_graph, DAMPING, TOLERANCE)
        pagerank.norm = nk.centrality.Norm.L1_NORM
        measures = (
            nk.centrality.DegreeCentrality(networkit_graph),
            nk.centrality.LocalClusteringCoefficient(networkit_graph, turbo=True),
            pagerank,
            nk.centrality.CoreDecomposition(networkit_graph),
            nk.centrality.EigenvectorCentrality(networkit_graph),
        )
        degree, clustering, pagerank_scores, core, centrality = (
            np.array(measure.run().scores()) for measure in measures
        )
        return np.column_stack(
            [degree, clustering, pagerank_scores, clustering * degree * (degree - 1) / 2, core, centrality]
        )

    return run_workload


def compute_metrics(graph, features):
    """Return the counts, which must be equal across implementations, and the centralities' residuals."""
    adjacency, (_, _, pagerank_scores, triangles, core, vector) = (
        graph.adjacency,
        features.T.astype(np.float64),
    )
    residual = 0.85 * adjacency @ (pagerank_scores / graph.degrees.clip(1)) - pagerank_scores
    product = adjacency @ vector
    return {
        "triangles": triangles.sum() / 3,
        "mean_core": core.mean(),
        "pagerank_residual": np.abs(residual - residual.mean()).sum(),
        "eigenvector_residual": np.linalg.norm(product / (vector @ product) - vector),
    }


STAGE = Stage(
    {"netspectra": prepare_netspectra, "networkit": prepare_networkit},
    compute_metrics,
    ("pubmed", "com_dblp", POWER_LAW_GRAPH, ROAD_GRAPH, DENSE_GRAPH),
)
