"""Shared layers, networks, training loops, hyperparameter search, checkpoints and transformers."""
