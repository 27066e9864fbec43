"""Input definitions shared by NetFM's link model and node model."""

FEATURE_VERSION = 1
"""Increment whenever an input feature changes its meaning, so that older checkpoints are rejected."""

CHANNELS = ("local", "diffusion", "spectral", "structural", "context", "attributes")
"""Input feature groups. Pretraining applies channel dropout, so the model runs without any one of them."""
