"""Graph partitioning."""
