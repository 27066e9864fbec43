import tracemalloc

import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import scale

from netspectra import EigenspaceTransformer, PropagatedEigenspaceTransformer
from netspectra.data.generators import generate_planted_partition
from netspectra.errors import UserError
from netspectra.spectral.eigenspace import STRATEGIES

NODE_COUNT = 90
GRAPH = generate_planted_partition(NODE_COUNT, 3, degree=10, mixing=0.1)
A = GRAPH.adjacency.toarray().astype(float)
X = (np.random.default_rng(0).normal(size=(NODE_COUNT, 12)) + np.eye(12)[GRAPH.labels] + 5).astype(np.float32)


def normalise_adjacency(adjacency):
    sqrt_degrees = np.sqrt(adjacency.sum(axis=1))
    return adjacency / np.outer(sqrt_degrees, sqrt_degrees)


def assert_close_up_to_sign(actual, expected, tolerance=1e-4):
    np.testing.assert_allclose(actual * np.sign((actual * expected).sum(axis=0)), expected, atol=tolerance)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_strategy_matches_definition(strategy):
    standardised = scale(X.astype(float))
    left, _, right = np.linalg.svd(standardised, full_matrices=False)
    basis = left @ right
    values, vectors = np.linalg.eigh(basis.T @ (np.eye(NODE_COUNT) - normalise_adjacency(A)) @ basis)
    U = basis @ vectors
    unmatched = {"no_scaling": U, "standardize": scale(U), "sqrt_n": NODE_COUNT**0.5 * U}
    matched = {
        "inverse_eigenvalue": U / (values + 0.1),
        "direct_weighting": standardised @ vectors / (values + 0.1),
        "match_input_std": U,
        "sqrt_eigenvalue": U * values**0.5,
    }
    expected = (unmatched | {name: Z * standardised.std() / Z.std() for name, Z in matched.items()})[strategy]
    assert_close_up_to_sign(
        EigenspaceTransformer(0.25, strategy).fit_transform(X, adjacency=A), expected[:, :3]
    )


def test_rank_limits_column_count():
    rank_deficient = np.column_stack([X, X[:, 0] + X[:, 1], np.full(NODE_COUNT, 0.1), np.zeros(NODE_COUNT)])
    transformer = EigenspaceTransformer(4, "no_scaling").fit(
        sp.csr_array(rank_deficient), adjacency=GRAPH.adjacency
    )
    features = transformer.transform(rank_deficient)
    assert transformer.n_components_ == 12
    np.testing.assert_allclose(features.T @ features, np.eye(12), atol=1e-5)


def test_output_is_independent_of_attributes_with_full_row_rank():
    wide_attributes = np.random.default_rng(1).normal(size=(2, NODE_COUNT, 120))
    first, second = (
        EigenspaceTransformer(0.05).fit_transform(inputs, adjacency=A) for inputs in wide_attributes
    )
    assert_close_up_to_sign(first, second)


def test_transform_is_row_wise():
    transformer = EigenspaceTransformer().fit(X, adjacency=A)
    np.testing.assert_allclose(transformer.transform(X[5:6]), transformer.transform(X)[5:6], atol=1e-9)


def test_peak_memory_is_below_dense_attribute_size():
    node_count, width = 10_000, 1_200
    adjacency = generate_planted_partition(node_count, 3).adjacency
    attributes = sp.random_array((node_count, width), density=0.003, rng=0, format="csr")
    tracemalloc.start()
    EigenspaceTransformer(1 / 32).fit_transform(attributes, adjacency=adjacency)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 8 * node_count * width


def test_propagated_transformer_matches_exact_pca():
    operator, propagated = normalise_adjacency(A + np.eye(NODE_COUNT)), X
    for _ in range(3):
        propagated = 0.8 * operator @ propagated + 0.2 * X
    left, singular_values, _ = np.linalg.svd(propagated - propagated.mean(axis=0), full_matrices=False)
    actual = PropagatedEigenspaceTransformer(12, hops=3, restart=0.2).fit_transform(X, adjacency=A)
    assert_close_up_to_sign(actual, left * singular_values / (left * singular_values).std(), 2e-3)


def test_propagated_transformer_generalises_to_unseen_nodes():
    train_nodes, centred = slice(60), X - 5
    transformer = clone(PropagatedEigenspaceTransformer(dimensions=4)).fit(
        centred[train_nodes], adjacency=A[train_nodes, train_nodes]
    )
    features = transformer.transform(centred, adjacency=A)
    scores = [
        LogisticRegression()
        .fit(inputs[train_nodes], GRAPH.labels[train_nodes])
        .score(inputs[60:], GRAPH.labels[60:])
        for inputs in (features, centred)
    ]
    assert scores[0] > 0.85 > scores[1]


def test_transformer_works_in_scikit_learn_pipeline():
    pipeline = make_pipeline(EigenspaceTransformer(), LogisticRegression())
    assert pipeline.fit(X, GRAPH.labels, eigenspacetransformer__adjacency=A).score(X, GRAPH.labels) > 0.55


@pytest.mark.parametrize("transformer", [EigenspaceTransformer(), PropagatedEigenspaceTransformer()])
def test_invalid_input_raises_user_error(transformer):
    with pytest.raises(UserError, match="for 90 rows"):
        transformer.fit(X, adjacency=A[:5, :5])
    with pytest.raises(UserError, match="nothing to project"):
        transformer.fit(np.zeros_like(X), adjacency=A)
