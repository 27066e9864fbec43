"""The two eigenspace transforms as scikit-learn transformers. Both are inductive."""

from typing import Any, Self

import numpy as np
import scipy.sparse as sp
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from netspectra.errors import UserError
from netspectra.graph import Graph
from netspectra.models.message_passing import SparseOperator
from netspectra.models.propagation import PropagationFilter, compute_principal_components
from netspectra.spectral.eigenspace import Standardiser, build_projection_matrix, fit_eigenspace


class _AttributeTransformer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    n_components_: int

    def _validate_attributes(self, X: Any, is_fitting: bool) -> sp.csr_array:
        if not is_fitting:
            check_is_fitted(self)
        validated = validate_data(
            self, X, accept_sparse="csr", reset=is_fitting, ensure_min_samples=1 + is_fitting
        )
        return sp.csr_array(validated, dtype=np.float32)

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse, tags.transformer_tags.preserves_dtype = True, []
        return tags


class EigenspaceTransformer(_AttributeTransformer):
    """Project attributes on to the Laplacian's smoothest directions within their span (GraphSpec).

    Only `fit` reads edges, so transforming a new node requires only its attributes.

    Parameters
    ----------
    ratio
        The number of output columns as a fraction of the input columns, capped at the attributes' rank.
    strategy
        How the columns are scaled: a name in `netspectra.spectral.eigenspace.STRATEGIES`.

    Attributes
    ----------
    n_components_
        The number of output columns.
    eigenvalues_
        The projected Laplacian's eigenvalue for each output column, in ascending order.
    standardiser_, projection_
        The fitted map, `standardiser_(X) @ projection_`.

    Examples
    --------
    >>> X, path_graph = np.array([[1.0, 0], [2, 1], [4, 0]]), np.eye(3, k=1)
    >>> transformer = EigenspaceTransformer(ratio=0.5).fit(X, adjacency=path_graph)
    >>> transformer.transform([[3.0, 1]]).shape
    (1, 1)
    """

    def __init__(self, ratio: float = 0.25, strategy: str = "inverse_eigenvalue") -> None:
        self.ratio, self.strategy = ratio, strategy

    def fit(self, X: Any, y: Any = None, *, adjacency: Any) -> Self:
        """Fit the standardisation and the projection.

        Parameters
        ----------
        X
            Attributes of shape (node_count, width), dense or sparse.
        y
            Ignored.
        adjacency
            Non-negative edge weights of shape (node_count, node_count). Edges are treated as undirected.

        Returns
        -------
        self
            The fitted transformer.

        Raises
        ------
        UserError
            If `adjacency` has the wrong shape, or the attributes are constant.
        """
        attributes = self._validate_attributes(X, is_fitting=True)
        node_count, self.standardiser_ = attributes.shape[0], Standardiser.fit(attributes)
        eigenspace = fit_eigenspace(
            self.standardiser_(attributes), _validate_adjacency(adjacency, node_count)
        )
        self.projection_ = build_projection_matrix(
            eigenspace, self.standardiser_, node_count, self.strategy, self.ratio
        )
        self.n_components_ = self.projection_.shape[1]
        self.eigenvalues_ = eigenspace.eigenvalues[: self.n_components_]
        return self

    def transform(self, X: Any) -> np.ndarray:
        """Project attributes.

        Parameters
        ----------
        X
            Shape (rows, width), for any nodes.

        Returns
        -------
        features
            Shape (rows, n_components_).
        """
        attributes = self._validate_attributes(X, is_fitting=False)
        return np.asarray(self.standardiser_(attributes) @ self.projection_)


class PropagatedEigenspaceTransformer(_AttributeTransformer):
    """Project graph-propagated attributes on to their leading principal components.

    `transform` requires the edges among its rows. To add nodes, transform the extended graph without
    refitting.

    Parameters
    ----------
    dimensions
        The maximum number of output columns.
    hops
        The number of iterations of `H <- (1 - restart) A H + restart X`, with a GCN's normalised A.
    restart
        The restart probability, in [0, 1].
    random_state
        The seed of the randomised sketch.

    Attributes
    ----------
    n_components_
        The number of output columns.
    components_
        The fitted directions and offsets.

    Examples
    --------
    >>> X, path_graph = np.array([[1.0, 0], [2, 1], [4, 0], [3, 1]]), np.eye(4, k=1)
    >>> transformer = PropagatedEigenspaceTransformer(dimensions=1, hops=2)
    >>> transformer.fit_transform(X[:3], adjacency=path_graph[:3, :3]).shape
    (3, 1)
    >>> transformer.transform(X, adjacency=path_graph).shape
    (4, 1)
    """

    def __init__(
        self, dimensions: int = 64, hops: int = 8, restart: float = 0.1, random_state: int = 0
    ) -> None:
        self.dimensions, self.hops, self.restart = dimensions, hops, restart
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None, *, adjacency: Any) -> Self:
        """Fit the principal components.

        Parameters
        ----------
        X, y, adjacency
            See `EigenspaceTransformer.fit`.

        Returns
        -------
        self
            The fitted transformer.

        Raises
        ------
        UserError
            If a hyperparameter or the shape of `adjacency` is invalid, or the propagated attributes are
            constant.
        """
        attributes = self._validate_attributes(X, is_fitting=True)
        graph_filter = PropagationFilter(
            _validate_adjacency(adjacency, attributes.shape[0]), self.hops, self.restart
        )
        self.components_, features = compute_principal_components(
            attributes, graph_filter, self.dimensions, self.random_state
        )
        self.n_components_ = features.shape[1]
        return self

    def transform(self, X: Any, *, adjacency: Any) -> np.ndarray:
        """Propagate and project attributes.

        Parameters
        ----------
        X
            Shape (rows, width), for any nodes.
        adjacency
            The edge weights among those nodes, of shape (rows, rows).

        Returns
        -------
        features
            Shape (rows, n_components_).
        """
        attributes = self._validate_attributes(X, is_fitting=False)
        graph_filter = PropagationFilter(
            _validate_adjacency(adjacency, attributes.shape[0]), self.hops, self.restart
        )
        return (
            graph_filter(SparseOperator(attributes, "cpu")(self.components_.directions))
            - self.components_.offsets
        ).numpy()

    def fit_transform(self, X: Any, y: Any = None, *, adjacency: Any) -> np.ndarray:
        """Call `fit` and then `transform` on the same graph."""
        return self.fit(X, adjacency=adjacency).transform(X, adjacency=adjacency)


def _validate_adjacency(adjacency: Any, node_count: int) -> sp.csr_array:
    """Check the shape of `adjacency`, and return it as a symmetric CSR matrix."""
    entries = sp.coo_array(check_array(adjacency, accept_sparse=True, ensure_non_negative=True), copy=True)
    if entries.shape != (node_count, node_count):
        raise UserError(
            f"adjacency must have shape {(node_count, node_count)} for {node_count} rows of X; "
            f"got {entries.shape}."
        )
    entries.eliminate_zeros()
    return Graph.from_edges(np.column_stack(entries.coords), node_count, entries.data).adjacency
