"""Propagated attributes and their principal components.

GraphSpec's features lie in the span of the attributes X, so a node's features do not depend on its
neighbours. These lie in the span of PX, for a graph filter P. They are the leading principal components of
PX, computed by randomised sketching without forming PX.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
import torch

from netspectra.errors import UserError
from netspectra.models.message_passing import SparseOperator
from netspectra.spectral.operators import add_self_loops, normalise_symmetric


@dataclass
class PropagationFilter:
    """The symmetric graph filter `H <- (1 - restart) A H + restart X`, starting from `H = X`.

    Parameters
    ----------
    adjacency
        The graph. A is `D^-1/2 (adjacency + I) D^-1/2`.
    hops
        The number of iterations.
    restart
        The restart probability, in [0, 1].
    device
        The torch device of the signals.
    """

    adjacency: sp.csr_array
    hops: int
    restart: float = 0.0
    device: str = "cpu"

    def __post_init__(self) -> None:
        if not (isinstance(self.hops, int | np.integer) and self.hops >= 0 and 0 <= self.restart <= 1):
            raise UserError(
                "Propagation requires an integer hops >= 0 and 0 <= restart <= 1; "
                f"got hops={self.hops}, restart={self.restart}."
            )
        self._operator = SparseOperator(normalise_symmetric(add_self_loops(self.adjacency)), self.device)

    def __call__(self, signal: torch.Tensor) -> torch.Tensor:
        """Filter a `signal` of shape (node_count, width)."""
        propagated = signal
        for _ in range(self.hops):
            propagated = (
                self._operator(propagated).lerp_(signal, self.restart)
                if self.restart
                else self._operator(propagated)
            )
        return propagated


class PrincipalComponents(NamedTuple):
    """The affine map from attributes X to features, `P X directions - offsets`."""

    directions: torch.Tensor
    offsets: torch.Tensor


def compute_principal_components(
    attributes: sp.csr_array, graph_filter: PropagationFilter, dimensions: int, seed: int
) -> tuple[PrincipalComponents, torch.Tensor]:
    """Compute the leading principal components of the propagated attributes.

    The QR and eigenvalue decompositions run on the CPU, because their signs may differ on a GPU.

    Parameters
    ----------
    attributes
        Shape (node_count, width).
    graph_filter
        The filter P.
    dimensions
        The maximum number of components. Those with negligible variance are dropped.
    seed
        The seed of the Gaussian sketch.

    Returns
    -------
    components
        The fitted map.
    features
        Shape (node_count, components), with an overall standard deviation of 1.

    Raises
    ------
    UserError
        If `dimensions` < 1, or the propagated attributes are constant.
    """
    if dimensions < 1:
        raise UserError(f"dimensions must be >= 1; got {dimensions}.")
    (node_count, width), device = attributes.shape, graph_filter.device
    attribute_operator = SparseOperator(attributes, device)
    if dimensions < width:
        sketch = torch.randn(width, dimensions, generator=torch.Generator().manual_seed(seed)).to(device)
        propagated = graph_filter(attribute_operator(sketch))
        row_space_sample = SparseOperator(attributes.T.tocsr(), device)(
            graph_filter(propagated - propagated.mean(dim=0))
        )
        basis = torch.linalg.qr(row_space_sample.cpu())[0].to(device)
    else:
        basis = torch.eye(width, device=device)
    propagated = graph_filter(attribute_operator(basis))
    means = propagated.mean(dim=0)
    propagated -= means
    covariance = (propagated.T @ propagated).cpu().double() / node_count
    variances, eigenvectors = (factor.flip(-1) for factor in torch.linalg.eigh(covariance))
    if not (has_variance := variances > 1e-6 * variances[0]).any():
        raise UserError(
            f"The propagated attributes (shape {attributes.shape}) have zero variance, so there is "
            "nothing to project. Provide attributes that differ between nodes."
        )
    eigenvectors = (eigenvectors[:, has_variance] / variances[has_variance].mean().sqrt()).float().to(device)
    return PrincipalComponents(basis @ eigenvectors, means @ eigenvectors), propagated @ eigenvectors
