"""A run's start and end, its status, and its report."""
