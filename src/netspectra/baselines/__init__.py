"""One module per baseline."""
