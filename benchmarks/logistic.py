"""The node probe's regularisation path on an SVD embedding, against warm-started scikit-learn.

An input is `GRAPH` or `GRAPH@ROWS`, for a sample of that many labelled nodes. The Gaussian mixture
has `MINI_BATCH_MIN_ENTRIES` rows x classes, so it is fitted in mini-batches.
"""

import warnings
from functools import partial

import numpy as np
from scipy.special import log_softmax

from benchmarks.graphs import load_graph
from benchmarks.harness import Stage

PENALTIES = (0.1, 0.01, 0.001, 1.0, 10.0)
GAUSSIAN_MIXTURE, MIXTURE_CLASS_COUNT, MIXTURE_WIDTH = "gaussian_mixture", 128, 64


def load_problem(name, mirror):
    """Return the features and targets. `gaussian_mixture@ROWS` needs no graph."""
    from netspectra.features.cached.svd import compute_arrays
    from netspectra.tasks.nodes.split import split_nodes
    from netspectra.tasks.probe import normalise_embedding

    (graph_name, _, row_count), rng = name.partition("@"), np.random.default_rng(0)
    if graph_name == GAUSSIAN_MIXTURE:
        labels = np.arange(int(row_count)) % MIXTURE_CLASS_COUNT
        points = 0.4 * rng.normal(size=(MIXTURE_CLASS_COUNT, MIXTURE_WIDTH))[labels]
        points += rng.normal(size=points.shape)
        return normalise_embedding(points / np.sqrt(1 + np.arange(MIXTURE_WIDTH)))[0], labels
    graph = load_graph(graph_name, mirror)
    arrays, train = compute_arrays(graph), split_nodes(graph, 0)[0].train
    train = train[rng.permutation(len(train))[: int(row_count or len(train))]]
    features = normalise_embedding(arrays["singular_vectors"] * np.sqrt(arrays["singular_values"]))[0]
    if train.targets.ndim == 2:
        return features[train.items], train.targets[:, train.targets.any(axis=0)]
    return features[train.items], np.unique(train.targets, return_inverse=True)[1]


def prepare_netspectra(problem, device):
    """Return the workload for `fit_logistic_path`."""
    from netspectra.models.logistic import fit_logistic_path

    features, targets = problem
    return lambda: [fit[:2] for fit in fit_logistic_path(features, targets, targets.max() + 1, PENALTIES)]


def prepare_scikit_learn(problem, device, tolerance):
    """Return the workload for `LogisticRegression`, with one model per label if there are several."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    warnings.simplefilter("ignore", ConvergenceWarning)
    features, targets = problem
    columns = targets.reshape(len(targets), -1).T

    def run_workload():
        models, path = [LogisticRegression(tol=tolerance, max_iter=150, warm_start=True) for _ in columns], []
        for penalty in PENALTIES:
            for model, column in zip(models, columns, strict=True):
                model.set_params(alpha=penalty).fit(features, column)
            weights = np.vstack([model.coef_ for model in models]).T
            path.append((weights, np.hstack([model.intercept_ for model in models])))
        return path

    return run_workload


def compute_metrics(problem, path):
    """Return the penalised training loss per row, averaged over the penalties."""
    (features, targets), losses = problem, []
    for penalty, (weights, bias) in zip(PENALTIES, path, strict=True):
        logits = (features @ weights + bias).astype(np.float64)
        if targets.ndim == 2 or len(bias) == 1:
            log_losses = np.logaddexp(0, logits) - logits * targets.reshape(logits.shape)
        else:
            log_losses = -log_softmax(logits, axis=1)[np.arange(len(targets)), targets]
        losses.append((log_losses.sum() + penalty * np.square(weights).sum() / 2) / len(targets))
    return {"loss": np.mean(losses)}


STAGE = Stage(
    {"netspectra": prepare_netspectra}
    | {
        f"sklearn_{tolerance:.0e}": partial(prepare_scikit_learn, tolerance=tolerance)
        for tolerance in (1e-4, 1e-5)
    },
    compute_metrics,
    (
        "cora@28",
        "cora",
        "lastfm_asia",
        "ppi@200",
        "ppi",
        f"{GAUSSIAN_MIXTURE}@65536",
        "planted_partition:2000:5",
    ),
    warm_up_graphs=(f"{GAUSSIAN_MIXTURE}@256",),
    load_input=load_problem,
)
