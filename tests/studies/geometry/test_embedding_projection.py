import numpy as np

from netspectra.studies.geometry.embedding_projection import project_to_principal_plane


def test_projection_keeps_highest_variance_directions():
    points = np.array([[4, 0, 0], [-4, 0, 0], [0, 2, 0], [0, -2, 0], [0, 0, 1], [0, 0, -1]]) + 7.0
    assert np.allclose(
        np.abs(project_to_principal_plane(points)), [[1, 0]] * 2 + [[0, 0.5]] * 2 + [[0, 0]] * 2
    )
    assert project_to_principal_plane(np.ones((1, 1))).tolist() == [[0, 0]]
