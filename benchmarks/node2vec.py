"""node2vec, against gensim on netspectra's compiled walks and against the `node2vec` package.

Both run in the environment that `make bench` creates, or with the interpreter in NODE2VEC_PYTHON.
"""

import json
import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.harness import Stage, TimedResult, get_thread_count
from netspectra.registry import METHODS
from netspectra.tasks.context import Context

PARAMS = METHODS["node2vec"].params
HELD_OUT_EDGE_FRACTION = 0.1
ROOT = Path(__file__).parents[1]
REFERENCE_PYTHON = os.environ.get("NODE2VEC_PYTHON", str(ROOT / ".venv/node2vec/bin/python"))


def prepare_netspectra(graph, device):
    """Return the workload for the built-in node2vec."""
    from netspectra.baselines.node2vec import embed

    visible = _remove_held_out_edges(graph)
    return lambda: embed(visible, Context(params=PARAMS))


def prepare_gensim(graph, device):
    """Return the workload that trains gensim's skip-gram on netspectra's walks."""
    from netspectra.baselines.node2vec import sample_random_walks

    visible = _remove_held_out_edges(graph)
    adjacency, non_isolated_nodes = visible.adjacency, np.flatnonzero(visible.degrees)

    def run_workload():
        start = time.perf_counter()
        rng = np.random.default_rng(0)
        cumulative_weights = np.append(0, adjacency.data.cumsum(dtype=np.float64))
        start_nodes = np.concatenate([rng.permutation(non_isolated_nodes) for _ in range(PARAMS["walks"])])
        walks = sample_random_walks(
            adjacency.indptr,
            adjacency.indices,
            cumulative_weights,
            start_nodes,
            PARAMS["length"],
            1.0,
            1.0,
            rng,
        )
        walk_seconds = time.perf_counter() - start  # single-threaded, so equal to the CPU time
        options = {
            "vector_size": PARAMS["dimensions"],
            "window": PARAMS["window"],
            "workers": get_thread_count(),
        }
        vectors = np.zeros((graph.node_count, PARAMS["dimensions"]), np.float32)
        with TemporaryDirectory() as directory:
            np.save(Path(directory, "walks.npy"), walks)
            command = REFERENCE_PYTHON, ROOT / "benchmarks/gensim_peer.py", directory, json.dumps(options)
            training_seconds = map(float, subprocess.check_output(command).split())
            with np.load(Path(directory, "vectors.npz")) as trained:
                vectors[trained["nodes"]] = trained["vectors"]
        return TimedResult(vectors, *(walk_seconds + seconds for seconds in training_seconds))

    return run_workload


def prepare_node2vec_package(graph, device):
    """Return the workload for the `node2vec` package."""
    from netspectra.methods.command import embed

    script, visible = ROOT / "examples" / "reference_node2vec.py", _remove_held_out_edges(graph)
    return lambda: embed(visible, Context(params={"command": [REFERENCE_PYTHON, str(script)]}))


def _sample_held_out_mask(graph):
    return np.random.default_rng(0).random(graph.edge_count) < HELD_OUT_EDGE_FRACTION


def _remove_held_out_edges(graph):
    return graph.keep_edges(~_sample_held_out_mask(graph))


def compute_metrics(graph, vectors):
    """Return the cosine-similarity AUC on held-out edges, and a linear probe's accuracy with 10% labels."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.preprocessing import normalize

    rng = np.random.default_rng(1)
    rows = normalize(vectors)
    edges = graph.edges()[_sample_held_out_mask(graph)]
    pairs = np.vstack([edges, rng.integers(graph.node_count, size=edges.shape)])
    metrics = {
        "link_auc": roc_auc_score(np.arange(len(pairs)) < len(edges), rows[pairs].prod(axis=1).sum(axis=1))
    }
    if graph.labels is not None and graph.labels.ndim == 1:
        metrics["accuracy"] = np.mean(
            [
                LogisticRegression(alpha=0.1)
                .fit(rows[is_labelled], graph.labels[is_labelled])
                .score(rows[~is_labelled], graph.labels[~is_labelled])
                for is_labelled in rng.random((5, graph.node_count)) < 0.1
            ]
        )
    return metrics


STAGE = Stage(
    {"netspectra": prepare_netspectra, "gensim": prepare_gensim, "package": prepare_node2vec_package},
    compute_metrics,
    ("cora", "lastfm_asia", "road_grid:40:40", "planted_partition:1000:10:60:0.7"),
    warm_up_graphs=("power_law:20:3",),
)
