"""Measurements of speed, memory and quality. See docs/results/performance.md."""
