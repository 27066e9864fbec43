"""Label-independent node features."""
