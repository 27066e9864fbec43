"""One epoch of netfm_sage's default pretraining, against torch-geometric's GraphSAGE on the same batches.

A graph name may be a comma-separated corpus, or `default_corpus`.
"""

from functools import partial

import yaml

from benchmarks.graphs import load_graph
from benchmarks.harness import Stage
from benchmarks.sage_step import list_implementations, prepare_training
from netspectra.workflow.files import PIPELINE

CONFIG = yaml.safe_load((PIPELINE / "config.yaml").read_text())["pretrain"]["netfm_sage"] | {"epochs": 1}


def load_corpus(name, mirror):
    """Load the graphs of the corpus `name`, keyed by graph name."""
    names = CONFIG["corpus"] if name == "default_corpus" else name.split(",")
    return {name: load_graph(name, mirror) for name in names}


def compute_metrics(corpus, loss):
    """Return the loss, which must be equal across implementations."""
    return {"loss": loss}


STAGE = Stage(
    list_implementations(partial(prepare_training, config=CONFIG)),
    compute_metrics,
    ("default_corpus",),
    warm_up_graphs=("power_law:300:3",),
    load_input=load_corpus,
)
