"""The input and the convergence criterion of the Laplacian eigensolvers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from netspectra.spectral.devices import Block, DeviceMatrix

RELATIVE_TOLERANCE = 1e-3
"""Maximum residual norm relative to the eigenvalue. The eigenvalue error is quadratic in the residual."""
ABSOLUTE_TOLERANCE = 1e-11
"""Residual norm that is accepted for any eigenvalue, relative to the largest diagonal entry."""


def compute_residual_tolerances(values: np.ndarray, scale: float = 1.0) -> np.ndarray:
    """Compute the largest residual norm at which each eigenpair counts as converged.

    Parameters
    ----------
    values
        Eigenvalues, shape (k,).
    scale
        Largest diagonal entry of the Laplacian.

    Returns
    -------
    tolerances
        Shape (k,).
    """
    return RELATIVE_TOLERANCE * np.abs(values) + ABSOLUTE_TOLERANCE * scale


@dataclass(frozen=True, eq=False)
class Eigenproblem:
    """The problem of finding the k smallest eigenpairs of `matrix` orthogonal to its null space."""

    matrix: sp.csr_array
    """A Laplacian without isolated nodes, scaled so that its largest diagonal entry is 1."""
    null_space: sp.csr_array
    """Orthonormal basis of the null space, shape (node_count, component_count)."""
    k: int

    @property
    def block_width(self) -> int:
        """Column count of a block solver: k plus guard vectors, which accelerate the k-th eigenpair."""
        return self.k + max(self.k // 4, 6)

    def build_projector(self, template: Block) -> Callable[[Block], Block]:
        """Build the orthogonal projection onto the complement of the null space.

        Parameters
        ----------
        template
            Block that determines the device and precision.

        Returns
        -------
        project
            Function that projects a block in place and returns it.
        """
        to_coefficients = DeviceMatrix(self.null_space.T.tocsr(), template)
        negated_basis = DeviceMatrix(-self.null_space, template)
        return lambda block: negated_basis.multiply_into(block, to_coefficients @ block, 1)
