"""Node and node-pair features computed from the visible graph."""
