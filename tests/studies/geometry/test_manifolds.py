import math

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from netspectra.studies.geometry.manifolds import MAX_RADIUS, SPACES, Hyperboloid, Sphere

deterministic = settings(max_examples=30, deadline=None, derandomize=True, database=None)
curvatures = st.floats(0.1, 4)
parametrize_spaces = pytest.mark.parametrize("name", SPACES)
ALL_PAIRS = torch.cartesian_prod(torch.arange(3), torch.arange(3))


def make_vector_strategy(max_value):
    """Return a Hypothesis strategy for three vectors in three dimensions."""
    return arrays(np.float32, (3, 3), elements=st.floats(-max_value, max_value, width=32)).map(torch.tensor)


def make_nonzero_vector_strategy(max_value):
    return make_vector_strategy(max_value).filter(lambda rows: bool((rows.norm(dim=1) > 1e-3).all()))


def compute_all_distances(space, vectors):
    return space.compute_pair_distances(space.map_to_points(vectors), ALL_PAIRS).reshape(3, 3)


@deterministic
@given(make_vector_strategy(11), curvatures)
def test_log_map_inverts_exp_map_beyond_float32_poincare_radius(tangents, curvature):
    space = Hyperboloid(curvature)
    assert torch.allclose(space.map_to_vectors(space.map_to_points(tangents)), tangents, rtol=1e-4, atol=1e-6)


@deterministic
@given(make_vector_strategy(1e6), curvatures)
def test_exp_map_inverts_log_map(points, curvature):
    space = Hyperboloid(curvature)
    assert torch.allclose(space.map_to_points(space.map_to_vectors(points)), points, rtol=1e-4, atol=1e-6)


@deterministic
@given(make_vector_strategy(11), curvatures)
def test_exp_map_preserves_distance_from_origin(tangents, curvature):
    tangents[0] = 0
    actual = compute_all_distances(Hyperboloid(curvature), tangents)[0]
    assert torch.allclose(actual, tangents.norm(dim=1), rtol=1e-4, atol=2e-3)


@deterministic
@given(make_vector_strategy(1), curvatures)
def test_hyperbolic_distances_match_poincare_ball(tangents, curvature):
    norms = math.sqrt(curvature) * tangents.double().norm(dim=1, keepdim=True).clamp(min=1e-30)
    ball_points = (norms / 2).tanh() * math.sqrt(curvature) * tangents / norms
    conformal_denominators = 1 - ball_points.square().sum(dim=1)
    expected = (
        1
        + 2
        * (ball_points[:, None] - ball_points).square().sum(dim=2)
        / conformal_denominators.outer(conformal_denominators)
    ).acosh()
    actual = compute_all_distances(Hyperboloid(curvature), tangents).double()
    assert torch.allclose(actual, expected / math.sqrt(curvature), atol=1e-4)


@deterministic
@given(make_nonzero_vector_strategy(100), curvatures)
def test_sphere_has_expected_radius_and_arc_distances(outputs, curvature):
    space, radius = Sphere(curvature), curvature**-0.5
    assert space.map_to_vectors(space.map_to_points(outputs)).norm(dim=1).tolist() == pytest.approx(
        [radius] * 3, rel=1e-5
    )
    angles = torch.cosine_similarity(outputs.double()[:, None], outputs.double(), dim=2).clamp(-1, 1).acos()
    assert torch.allclose(compute_all_distances(space, outputs).double() / radius, angles, atol=4e-3)


@parametrize_spaces
@deterministic
@given(make_nonzero_vector_strategy(3), curvatures)
def test_distances_satisfy_metric_axioms(name, outputs, curvature):
    actual = compute_all_distances(SPACES[name](curvature), outputs)
    assert torch.allclose(actual, actual.T, rtol=1e-5) and actual.diagonal().max() < 1e-4
    assert actual[0, 2] <= actual[0, 1] + actual[1, 2] + 1e-2


@parametrize_spaces
@deterministic
@given(make_nonzero_vector_strategy(1), curvatures)
def test_distance_matrix_matches_pair_distances(name, outputs, curvature):
    space = SPACES[name](curvature)
    points = space.map_to_points(outputs)
    assert torch.allclose(
        space.compute_distance_matrix(points, points), compute_all_distances(space, outputs), atol=2e-2
    )


@deterministic
@given(make_vector_strategy(1))
def test_hyperbolic_distances_approach_euclidean_at_zero_curvature(tangents):
    euclidean_distances = compute_all_distances(SPACES["euclidean"](), tangents)
    assert torch.allclose(compute_all_distances(Hyperboloid(1e-4), tangents), euclidean_distances, atol=1e-3)


@pytest.mark.parametrize("radius", [10.0, MAX_RADIUS - 1.0])
def test_distances_are_accurate_at_large_radius(radius):
    tangents = torch.tensor([[radius, 0], [-radius, 0], [radius - 1, 0]])
    assert compute_all_distances(Hyperboloid(), tangents)[0].tolist() == pytest.approx(
        [0, 2 * radius, 1], abs=1e-3
    )


@parametrize_spaces
@pytest.mark.parametrize("scale", [0, 1e-30, 1e-6, 1, MAX_RADIUS, 1e12])
@pytest.mark.parametrize("curvature", [1e-4, 1, 1e4])
def test_gradients_are_finite_at_origin_antipode_and_max_radius(name, scale, curvature):
    space = SPACES[name](curvature, learn_curvature=True)
    outputs = (scale * torch.tensor([[1.0, 0], [-1, 0], [0, 0]])).requires_grad_()
    points = space.map_to_points(outputs)
    actual = (
        compute_all_distances(space, outputs),
        space.compute_distance_matrix(points, points),
        space.apply_activation(outputs),
    )
    total = sum(tensor.sum() + tensor.square().sum() for tensor in actual)
    total.backward()
    gradients = [tensor.grad for tensor in (outputs, space.log_curvature) if tensor.grad is not None]
    assert total.isfinite() and all(gradient.isfinite().all() for gradient in gradients)


def test_map_jacobians_are_identity_at_origin():
    space = Hyperboloid()
    for function in space.map_to_points, space.map_to_vectors:
        jacobian = torch.autograd.functional.jacobian(function, torch.zeros(1, 3)).reshape(3, 3)
        assert torch.allclose(jacobian, torch.eye(3))
