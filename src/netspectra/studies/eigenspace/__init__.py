"""GraphSpec's eigenspace features."""
