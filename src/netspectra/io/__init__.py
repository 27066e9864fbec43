"""Read graphs, labels, pairs and attributes from files or Python objects, and write result tables."""
