"""What a cache contains, which runs need it, and the removal of the rest."""
