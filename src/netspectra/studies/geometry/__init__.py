"""Euclidean, spherical and hyperbolic GNNs."""
