"""The eigenspace study's methods: an MLP on features that are computed once from the attributes.

Each function takes a node classification view and a `Context`, and returns probabilities of shape
(query_count, classes).
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch

from netspectra.baselines.gnn import classify_from_features
from netspectra.features.attributes import get_scaled_attributes
from netspectra.models.propagation import PropagationFilter, compute_principal_components
from netspectra.spectral.eigenspace import (
    Eigenspace,
    Standardiser,
    build_projection_matrix,
    count_output_columns,
)
from netspectra.tasks.context import Context
from netspectra.tasks.views import Examples, View


def classify_standardised(view: View, context: Context) -> np.ndarray:
    """Classify from the attributes, standardised to zero mean and unit variance per column."""
    attributes = get_scaled_attributes(view.graph)
    means, scales = Standardiser.fit(attributes)
    return _classify_with_mlp(lambda nodes: (attributes[nodes].toarray() - means) * scales, view, context)


def classify_random_projection(view: View, context: Context) -> np.ndarray:
    """Classify from a Gaussian projection, the control, which preserves squared norms in expectation."""
    attributes, rng = get_scaled_attributes(view.graph), np.random.default_rng(context.seed)
    column_count = count_output_columns(context.params["ratio"], attributes.shape[1])
    projection = rng.standard_normal((attributes.shape[1], column_count), np.float32) / column_count**0.5
    standardiser = Standardiser.fit(attributes)
    return _classify_with_mlp(lambda nodes: standardiser(attributes[nodes]) @ projection, view, context)


def classify_eigenspace(view: View, context: Context) -> np.ndarray:
    """Classify from GraphSpec's projection, with `params["ratio"]` and `params["strategy"]`."""
    attributes, params = get_scaled_attributes(view.graph), context.params
    eigenspace = Eigenspace(*(context.arrays[f"eigenspace_{name}"] for name in Eigenspace._fields))
    standardiser = Standardiser.fit(attributes)
    projection = build_projection_matrix(
        eigenspace, standardiser, view.graph.node_count, params["strategy"], params["ratio"]
    )
    return _classify_with_mlp(lambda nodes: standardiser(attributes[nodes]) @ projection, view, context)


def classify_propagated(view: View, context: Context) -> np.ndarray:
    """Classify from the leading `params["dimensions"]` principal components of the propagated attributes."""
    params = context.params
    graph_filter = PropagationFilter(view.graph.adjacency, params["hops"], params["restart"], context.device)
    _, features = compute_principal_components(
        get_scaled_attributes(view.graph, params["scaling"]), graph_filter, params["dimensions"], context.seed
    )
    return _classify_with_mlp(lambda nodes: features[nodes].cpu().numpy(), view, context)


def classify_sgc(view: View, context: Context) -> np.ndarray:
    """Classify with a linear model on `A^hops X` (Wu et al., 2019)."""
    attributes = get_scaled_attributes(view.graph, context.params["scaling"]).toarray()
    graph_filter = PropagationFilter(view.graph.adjacency, context.params["hops"], device=context.device)
    features = graph_filter(torch.as_tensor(attributes, device=context.device))
    linear_context = replace(context, params={**context.params, "layers": 1, "width": 1, "dropout": 0})
    return _classify_with_mlp(lambda nodes: features[nodes].cpu().numpy(), view, linear_context)


def _classify_with_mlp(
    compute_features: Callable[[np.ndarray], np.ndarray], view: View, context: Context
) -> np.ndarray:
    """Compute features for the labelled and queried nodes only, since an MLP reads no others."""
    nodes = np.union1d(view.merge_validation().train.items, view.queries)
    train, *valid = (
        Examples(nodes.searchsorted(examples.items), examples.targets)
        for examples in (view.train, *view.valid)
    )
    reindexed_view = replace(view, train=train, valid=tuple(valid), queries=nodes.searchsorted(view.queries))
    return classify_from_features(
        compute_features(nodes).astype(np.float32, copy=False), reindexed_view, context
    )
