"""Aggregation of result records, and their rendering as HTML, CSV, Markdown, LaTeX and images."""
