"""Five pretraining steps of netfm_sage, against torch-geometric's GraphSAGE with equal batches and heads."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

import numpy as np

from benchmarks.graphs import DENSE_GRAPH, POWER_LAW_GRAPH, ROAD_GRAPH
from benchmarks.harness import Stage
from benchmarks.sage_inference import build_model, generate_random_features

CONFIG = {"seed": 0, "epochs": 1, "steps_per_epoch": 5, "learning_rate": 1e-3, "weight_decay": 1e-4}
CONFIG |= {"whole_graph_limit": 20_000}


def prepare_steps(graph, device, **options):
    """Return the workload that pretrains on `graph` with `CONFIG`."""
    return prepare_training({"": graph}, device, CONFIG, **options)


def prepare_training(graphs, device, config, layout=None, use_mixed_precision=True):
    """Return a workload that pretrains from the same initial weights on each call, and returns the loss."""
    from netspectra.models.pretraining_loop import run_pretraining_loop
    from netspectra.netfm.sage import pretraining

    model = build_model(layout, device)
    features = {name: generate_random_features(graph) for name, graph in graphs.items()}
    step = pretraining.build_sage_step(model, graphs, config, device, features)
    initial_state = {name: tensor.clone() for name, tensor in model.state_dict().items()}

    def run_workload():
        model.load_state_dict(initial_state)
        autocast = pretraining.create_autocast if use_mixed_precision else nullcontext
        with TemporaryDirectory() as directory, patch.object(pretraining, "create_autocast", autocast):
            return run_pretraining_loop(model, step, {"config": config}, Path(directory, "resume"))[0]["loss"]

    return run_workload


def compute_metrics(graph, loss):
    """Return the loss, and `draw_ms`: the CPU milliseconds to sample a batch, which a GPU cannot reduce."""
    from netspectra.netfm.sage.batches import BatchSampler

    sampler = BatchSampler(graph, CONFIG["whole_graph_limit"])
    rng = np.random.default_rng(0)
    start = process_time()
    for _ in range(20):
        sampler.sample_batch(rng)
    return {"loss": loss, "draw_ms": (process_time() - start) / 20 * 1000}


def list_implementations(prepare):
    """Return the variants of `prepare` for netspectra and for each torch-geometric configuration."""
    return {
        "netspectra": prepare,
        "edge_index": partial(prepare, layout="edge_index", use_mixed_precision=False),
        "csr": partial(prepare, layout="csr", use_mixed_precision=False),
        "edge_index_bfloat16": partial(prepare, layout="edge_index"),
    }


STAGE = Stage(
    list_implementations(prepare_steps),
    compute_metrics,
    ("pubmed", "com_dblp", POWER_LAW_GRAPH, ROAD_GRAPH, DENSE_GRAPH),
    warm_up_graphs=("power_law:300:3",),
)
