"""Spectral and multilevel graph partitioning."""
