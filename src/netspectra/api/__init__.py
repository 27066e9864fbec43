"""The public functions, one per module. Each returns the table that its command writes."""
