"""Sparse operators, the Laplacian eigensolver and the truncated SVD."""
