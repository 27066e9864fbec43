"""GNNs with and without Half-Hop."""
