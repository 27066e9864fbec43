"""Euclidean, spherical and hyperbolic space as network modules.

Points are stored on the unit sphere or the unit hyperboloid. A curvature c scales distances by 1 / sqrt(c).
"""

import math

import torch
from torch import nn

EPSILON = 1e-6
"""The lower bound on norms, which keeps their gradient finite at zero."""
MAX_RADIUS = 40
"""In units of 1 / sqrt(c). Slightly beyond it, a point's squared norm overflows float32."""
CURVATURE_RANGE = 1e-4, 1e4


class Space(nn.Module):
    """Euclidean space, and the base class of the curved spaces.

    Parameters
    ----------
    curvature
        The magnitude c, clamped to `CURVATURE_RANGE`. Euclidean space ignores it.
    learn_curvature
        Whether c receives a gradient.
    """

    extra_coordinates = 0
    """A point's number of coordinates minus the space's dimension."""

    def __init__(self, curvature: float = 1.0, learn_curvature: bool = False) -> None:
        super().__init__()
        self.log_curvature = nn.Parameter(torch.tensor(math.log(curvature)), requires_grad=learn_curvature)

    @property
    def length_scale(self) -> torch.Tensor:
        """1 / sqrt(c)."""
        return (-0.5 * self.log_curvature.clamp(*map(math.log, CURVATURE_RANGE))).exp()

    def map_to_points(self, vectors: torch.Tensor) -> torch.Tensor:
        """Map a linear layer's output vectors to points of the space, row by row."""
        return vectors

    def map_to_vectors(self, points: torch.Tensor) -> torch.Tensor:
        """Map points of the space to a linear layer's input vectors, row by row."""
        return points

    def apply_activation(self, vectors: torch.Tensor) -> torch.Tensor:
        """Apply ReLU in the space to a hidden layer's output, and return the next layer's input."""
        return self.map_to_vectors(self.map_to_points(vectors).relu())

    def compute_pair_distances(self, points: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
        """Return the geodesic distance for each row of `pairs`, which holds two indices into `points`."""
        return _compute_clamped_sqrt(_compute_pair_squared_distances(points, pairs))

    def compute_distance_matrix(self, points: torch.Tensor, other_points: torch.Tensor) -> torch.Tensor:
        """Return the (points, other_points) geodesic distances, using one matrix product.

        It is less accurate than `compute_pair_distances` for close points.
        """
        return _compute_clamped_sqrt(_compute_squared_distance_matrix(points, other_points))


class Sphere(Space):
    """The sphere of radius 1 / sqrt(c). Points are unit vectors."""

    extra_coordinates = 1

    def map_to_points(self, vectors: torch.Tensor) -> torch.Tensor:
        return vectors / _compute_norms(vectors)[:, None]

    def map_to_vectors(self, points: torch.Tensor) -> torch.Tensor:
        return points * self.length_scale

    def apply_activation(self, vectors: torch.Tensor) -> torch.Tensor:
        return self.map_to_vectors(self.map_to_points(vectors.relu()))

    def compute_pair_distances(self, points: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
        return self._convert_chords_to_arcs(super().compute_pair_distances(points, pairs))

    def compute_distance_matrix(self, points: torch.Tensor, other_points: torch.Tensor) -> torch.Tensor:
        return self._convert_chords_to_arcs(super().compute_distance_matrix(points, other_points))

    def _convert_chords_to_arcs(self, chords: torch.Tensor) -> torch.Tensor:
        return 2 * self.length_scale * (chords / 2).clamp(max=1 - EPSILON).asin()


class Hyperboloid(Space):
    """Hyperbolic space. A point is stored as the spatial part x of `(sqrt(1 + |x|^2), x)`, so any x is valid.

    The model is isometric to the Poincare ball, whose boundary float32 reaches at a radius of 8.3.
    """

    def map_to_points(self, vectors: torch.Tensor) -> torch.Tensor:
        """Apply the exponential map at the origin."""
        norms = _compute_norms(vectors)
        return vectors * ((norms / self.length_scale).clamp(max=MAX_RADIUS).sinh() / norms)[:, None]

    def map_to_vectors(self, points: torch.Tensor) -> torch.Tensor:
        """Apply the logarithmic map at the origin."""
        norms = _compute_norms(points)
        return points * (self.length_scale * norms.asinh() / norms)[:, None]

    def compute_pair_distances(self, points: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
        norms = _compute_norms(points)
        left_norms, right_norms = (norms.index_select(0, endpoints) for endpoints in pairs.T)
        return self._apply_haversine_law(
            left_norms, right_norms, _compute_pair_squared_distances(points / norms[:, None], pairs)
        )

    def compute_distance_matrix(self, points: torch.Tensor, other_points: torch.Tensor) -> torch.Tensor:
        left_norms, right_norms = _compute_norms(points)[:, None], _compute_norms(other_points)[:, None]
        return self._apply_haversine_law(
            left_norms,
            right_norms.T,
            _compute_squared_distance_matrix(points / left_norms, other_points / right_norms),
        )

    def _apply_haversine_law(
        self, left_norms: torch.Tensor, right_norms: torch.Tensor, squared_chords: torch.Tensor
    ) -> torch.Tensor:
        """Compute distances from the sinh of two radii and the squared chord between their directions.

        All terms are positive, whereas the arcosh of an inner product suffers catastrophic cancellation.
        """
        radial = ((left_norms.asinh() - right_norms.asinh()) / 2).sinh()
        return (
            2
            * self.length_scale
            * _compute_clamped_sqrt(radial.square() + left_norms * right_norms * squared_chords / 4).asinh()
        )


SPACES: dict[str, type[Space]] = {"euclidean": Space, "spherical": Sphere, "hyperbolic": Hyperboloid}


def _compute_pair_squared_distances(points: torch.Tensor, pairs: torch.Tensor) -> torch.Tensor:
    return (points.index_select(0, pairs[:, 0]) - points.index_select(0, pairs[:, 1])).square().sum(dim=1)


def _compute_squared_distance_matrix(points: torch.Tensor, other_points: torch.Tensor) -> torch.Tensor:
    squared_norms = points.square().sum(dim=1, keepdim=True) + other_points.square().sum(dim=1)
    return torch.addmm(squared_norms, points, other_points.T, alpha=-2).relu()


def _compute_norms(vectors: torch.Tensor) -> torch.Tensor:
    return _compute_clamped_sqrt(torch.linalg.vecdot(vectors, vectors))


def _compute_clamped_sqrt(squares: torch.Tensor) -> torch.Tensor:
    return squares.clamp(min=EPSILON**2).sqrt()
