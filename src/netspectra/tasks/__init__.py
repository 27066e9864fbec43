"""Splits, views and metrics for each task."""
