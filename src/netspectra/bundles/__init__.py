"""A run as one zip file that others can verify."""
