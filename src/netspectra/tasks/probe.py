"""Linear probes on a frozen embedding."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from netspectra.models.logistic import fit_logistic_path
from netspectra.spectral.operators import normalise_rows_l2
from netspectra.tasks.context import Context
from netspectra.tasks.model_selection import predict_with_best_candidate
from netspectra.tasks.views import Examples, View

NODE_PENALTIES = (0.1, 0.01, 0.001, 1.0, 10.0)
PAIR_PENALTIES = (1.0, 0.01)
PAIR_BATCH_SIZE = 2048


def classify(view: View, context: Context) -> np.ndarray:
    """Classify nodes by logistic regression, selecting the normalisation and the L2 penalty.

    Parameters
    ----------
    view
        A node classification view.
    context
        `arrays["embedding"]` has shape (node_count, width).

    Returns
    -------
    probabilities
        Shape (query_count, classes).
    """
    return predict_with_best_candidate(
        view,
        partial(generate_class_candidates, normalise_embedding(context.arrays["embedding"]), view.classes),
    )


def links(view: View, context: Context) -> np.ndarray:
    """Score pairs by stacking the link candidates with a logistic regression.

    Parameters
    ----------
    view
        A link prediction view. The stacker is fitted to the validation set with uniform negatives.
    context
        `arrays["embedding"]` has shape (node_count, width).

    Returns
    -------
    logits
        Shape (query_count,).
    """
    embedding, valid = context.arrays["embedding"], view.valid[0]
    pairs = np.concatenate([valid.items, view.queries])
    candidate_scores = np.column_stack(
        list(generate_link_candidates(embedding, normalise_embedding(embedding), view.train, pairs))
    )
    candidate_scores = (candidate_scores - candidate_scores[: len(valid)].mean(axis=0)) / (
        candidate_scores[: len(valid)].std(axis=0) + 1e-20
    )
    (stacker,) = fit_logistic_path(candidate_scores[: len(valid)], valid.targets[:, None], 1, [1.0])
    return (candidate_scores[len(valid) :] @ stacker.weights + stacker.bias)[:, 0]


def normalise_embedding(embedding: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centre an embedding, and scale it in two ways.

    Parameters
    ----------
    embedding
        Shape (node_count, width).

    Returns
    -------
    row_normalised, globally_scaled
        float32 copies in which every row has norm 1, and in which the mean row norm is 1.
    """
    centred = (embedding - embedding.mean(axis=0)).astype(np.float32)
    return normalise_rows_l2(centred), centred / (np.linalg.norm(centred, axis=1).mean() or 1)


def generate_class_candidates(
    normalised_embeddings: tuple[np.ndarray, ...], class_count: int, train: Examples, nodes: np.ndarray
) -> Iterator[np.ndarray]:
    """Fit a logistic regression for each normalisation and each of `NODE_PENALTIES`.

    Parameters
    ----------
    normalised_embeddings
        The result of `normalise_embedding`.
    class_count
        The number of classes.
    train
        The labelled nodes.
    nodes
        The nodes to predict.

    Yields
    ------
    probabilities
        Shape (len(nodes), class_count).
    """
    for features in normalised_embeddings:
        query_features = features[nodes]
        for classifier in fit_logistic_path(
            features[train.items], train.targets, class_count, NODE_PENALTIES
        ):
            yield classifier.predict_probabilities(query_features)


def generate_link_candidates(
    embedding: np.ndarray, normalised_embeddings: tuple[np.ndarray, ...], train: Examples, pairs: np.ndarray
) -> Iterator[np.ndarray]:
    """Score pairs by cosine, inner product, and logistic regression on the endpoints' product and sum.

    Parameters
    ----------
    embedding
        Shape (node_count, width).
    normalised_embeddings
        The result of `normalise_embedding`.
    train
        The labelled pairs.
    pairs
        The pairs to score, of shape (pair_count, 2).

    Yields
    ------
    scores
        Shape (pair_count,).
    """
    used_nodes = np.union1d(train.items, pairs)
    embedding = embedding[used_nodes]
    normalised_embeddings = tuple(vectors[used_nodes] for vectors in normalised_embeddings)
    train = Examples(np.searchsorted(used_nodes, train.items), train.targets)
    pairs = np.searchsorted(used_nodes, pairs)
    for vectors in normalised_embeddings[0], normalise_rows_l2(embedding), embedding:
        yield _compute_inner_products(vectors, vectors, pairs)
    for vectors in normalised_embeddings:
        source_vectors = vectors[train.items[:, 0]]
        target_vectors = vectors[train.items[:, 1]]
        sqrt_width = vectors.shape[1] ** 0.5
        features = np.hstack([sqrt_width * source_vectors * target_vectors, source_vectors + target_vectors])
        for classifier in fit_logistic_path(features, train.targets[:, None], 1, PAIR_PENALTIES):
            product_weights, sum_weights = np.split(classifier.weights[:, 0], 2)
            products = _compute_inner_products(sqrt_width * vectors * product_weights, vectors, pairs)
            yield products + (vectors @ sum_weights)[pairs].sum(axis=1) + classifier.bias


def _compute_inner_products(left: np.ndarray, right: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    batches = np.array_split(pairs, 1 + len(pairs) // PAIR_BATCH_SIZE)
    return np.concatenate([np.einsum("ij,ij->i", left[batch[:, 0]], right[batch[:, 1]]) for batch in batches])
