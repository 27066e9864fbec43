"""Hits@100 of `ncn` under its paper's protocol: `python -m benchmarks.ncn_protocol GRAPH... --mirror DIR`.

The edges are split 70/10/20, validation edges stay hidden, and there is one uniform non-edge per positive.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from benchmarks.graphs import load_graph
from netspectra.graph import compute_pair_keys
from netspectra.methods.run import run_step
from netspectra.registry import METHODS
from netspectra.tasks.context import Context
from netspectra.tasks.links.negatives import sample_uniform_negatives
from netspectra.tasks.table import LINKS, SUPERVISED
from netspectra.tasks.views import Examples, View
from netspectra.tasks.visibility import create_visible_graph


def compute_hits(scores):
    """Return Hits@100 in percent, where the first half of `scores` are the positives'."""
    positives, negatives = np.split(scores, 2)
    return 100 * (positives > np.sort(negatives)[-100]).mean()


def evaluate_split(graph, seed, params):
    """Return the validation and the test Hits@100 of one split."""
    rng = np.random.default_rng(seed)
    valid_edges, test_edges, _ = np.split(
        rng.permutation(graph.edges()), [graph.edge_count // 10, 3 * graph.edge_count // 10]
    )
    edge_keys = compute_pair_keys(graph.edges(), graph.node_count)
    valid_pairs, test_pairs = (
        np.vstack([edges, sample_uniform_negatives(graph, edges, edge_keys, rng)])
        for edges in (valid_edges, test_edges)
    )
    valid = Examples(valid_pairs, np.repeat([1, 0], len(valid_edges)))
    view = View(
        create_visible_graph(graph).drop_edges(np.vstack([valid_edges, test_edges])),
        valid=(valid[rng.permutation(len(valid))],),
        queries=np.vstack([valid_pairs, test_pairs]),
    )
    scores = run_step(METHODS["ncn"], METHODS["ncn"].steps[LINKS, SUPERVISED], view, Context(seed, params))
    return [compute_hits(part) for part in np.split(scores, [len(valid_pairs)])]


def main():
    """Print each graph's means over the splits."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="+")
    parser.add_argument("--mirror", type=Path)
    parser.add_argument("--splits", type=int, default=5)
    parser.add_argument("--params", type=json.loads, default={}, help="a JSON object")
    arguments = parser.parse_args()
    for name in arguments.graphs:
        graph, start = load_graph(name, arguments.mirror), time.process_time()
        valid, test = np.transpose(
            [evaluate_split(graph, seed, arguments.params) for seed in range(arguments.splits)]
        )
        seconds = (time.process_time() - start) / arguments.splits
        print(
            f"{name}: validation {valid.mean():.2f}, test {test.mean():.2f} (sd {test.std():.2f}), "
            f"{seconds:.0f} CPU s per split",
            flush=True,
        )


if __name__ == "__main__":
    main()
