import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components, shortest_path

from netspectra.data.curved_graphs import (
    CURVED_GENERATORS,
    generate_euclidean_task,
    generate_hyperbolic_task,
    generate_sphere,
    generate_spherical_task,
    generate_tree,
)


def compute_attribute_rank(graph):
    singular_values = np.linalg.svd(graph.attributes.toarray(), compute_uv=False)
    return (singular_values > 1e-4 * singular_values[0]).sum()


@pytest.mark.parametrize("generator", CURVED_GENERATORS.values())
def test_seed_determines_the_attributes(generator):
    first, repeated, other = (generator(200, seed=seed).attributes.toarray() for seed in (1, 1, 2))
    assert np.array_equal(first, repeated) and not np.allclose(first, other)


def test_the_tasks_share_a_graph_and_project_points_of_two_or_three_dimensions():
    tasks = [
        task(500, seed=3)
        for task in (generate_euclidean_task, generate_spherical_task, generate_hyperbolic_task)
    ]
    assert all(np.array_equal(task.edges(), tasks[0].edges()) for task in tasks)
    assert [compute_attribute_rank(task) for task in tasks] == [2, 3, 2]
    assert all(task.attributes.shape == (500, 128) and np.bincount(task.labels).all() for task in tasks)


def test_task_labels_follow_the_geometry():
    assert generate_euclidean_task(500).labels.tolist() == np.arange(10).repeat(50).tolist()
    heights = np.cos(np.pi * np.arange(500) / 500)
    assert np.abs(generate_spherical_task(500).labels + 0.5 - 5 * (heights + 1)).max() < 1.5
    graph = generate_hyperbolic_task(2000)
    assert np.array_equal(graph.labels, shortest_path(graph.adjacency, indices=0).clip(max=8))


def test_tree_is_connected_and_acyclic():
    graph = generate_tree(121)
    assert graph.edge_count == 120 and connected_components(graph.adjacency)[0] == 1
    assert np.bincount(graph.degrees).tolist() == [0, 81, 0, 1, 39]


def test_sphere_has_the_requested_mean_degree():
    assert generate_sphere(2000, degree=10).degrees.mean() == pytest.approx(10, rel=0.05)


@pytest.mark.parametrize("generator", [generate_tree, generate_sphere])
def test_neighbours_have_similar_attributes(generator):
    graph = generator(500)
    attributes, (sources, targets) = graph.attributes.toarray(), graph.edges().T
    neighbour_differences, random_differences = (
        attributes[sources] - attributes[others] for others in (targets, np.roll(targets, 200))
    )
    assert np.square(neighbour_differences).mean() < 0.5 * np.square(random_differences).mean()
