"""Link prediction by gradient boosting on pair heuristics."""

MAX_DENSE_NODES = 11_000
"""Up to this size, the heuristics score all pairs. Defined here so that planning can read it."""
